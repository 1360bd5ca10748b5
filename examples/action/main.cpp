// An action game. A player runs through a fort, jumps a pit and climbs a ladder, with thirty
// chasers behind. The program succeeds if they end packed round the player, and never pushed the
// player. docs/action-game.md is the guide.
//
// Usage: action [fort.taut [trace.csv]]

#include "../common/example.hpp"

#include <algorithm>
#include <array>

namespace {

using example::frame_seconds;
using example::frames_per_second;

enum class Move { run, jump, climb };

// One straight part of the player's route. The route stands in for a gamepad.
struct Leg {
    Move move;
    taut::Vec3 to;
    int frames;
};

constexpr taut::Vec3 player_start{11, 12};
constexpr std::array route{
    Leg{Move::run, {13, 5}, 100},   // Across the yard.
    Leg{Move::run, {17, 5}, 55},    // Through the south doorway.
    Leg{Move::run, {20, 12}, 105},  // To the edge of the pit.
    Leg{Move::jump, {24, 12}, 40},  // Over the pit, which the chasers must go round.
    Leg{Move::run, {30, 16}, 100},  // To the foot of the ladder.
    Leg{Move::climb, {33, 16}, 60}, // Over the rampart.
    Leg{Move::run, {40, 11}, 120},  // Out onto the terrace.
    Leg{Move::run, {40, 11}, 2700}, // The player stands still for 45 seconds.
};

// The chasers stop this far from the player, centre to centre. Bodies touch at 1.
constexpr double sword_reach = 1.5;
// Thirty bodies fit well within this distance of the player, even if all are on one side.
constexpr double pack_radius = 6;

std::vector<taut::AgentId> add_chasers(taut::World& world, taut::AgentId player) {
    std::vector<taut::AgentId> chasers;
    for (int rank = 0; rank < 3; ++rank) {
        for (int file = 0; file < 10; ++file) {
            // A pack whose speeds differ a little strings out, as people do.
            const auto chaser = world.add_agent(
                {.position = {5 - 1.5 * rank, 5 + 1.5 * file}, .speed = 3.2 + 0.2 * (file % 4)});
            if (!chaser) continue;
            // One order is enough. The world keeps each chaser's path up to date as the player
            // moves.
            world.follow(*chaser, player, sword_reach);
            chasers.push_back(*chaser);
        }
    }
    return chasers;
}

void move_player(taut::World& world, taut::AgentId player, Move move, taut::Vec3 next) {
    const taut::Vec3 velocity = (next - world.state_of(player)->position) / frame_seconds;
    if (move == Move::run) {
        // On the ground, the world moves the player, and would slide the player along any wall.
        world.drive(player, velocity);
    } else {
        // Off the ground, the game's physics or animation decides. The velocity lets the chasers
        // see where the player is heading.
        world.set_position(player, next, velocity);
    }
}

// One chaser is stunned for two seconds, and then sprints to catch up. It keeps its order
// throughout.
void play_stun(taut::World& world, taut::AgentId chaser, int frame) {
    if (frame == 2 * frames_per_second) world.pause(chaser);
    if (frame == 4 * frames_per_second) {
        world.resume(chaser);
        world.change(chaser, {.speed = 5.5});
    }
}

} // namespace

int main(int count, char** arguments) {
    const auto map = example::load_map(count > 1 ? arguments[1] : "fort.taut");
    if (!map) return 1;
    taut::World world(*map);
    // The ladder is the level's only link. It takes three at a time, and the rest queue.
    world.set_link_rules(taut::LinkId{0}, {.capacity = 3, .seconds = 1});
    const auto player = world.add_agent({.position = player_start, .driven = true});
    if (!player) {
        std::fprintf(stderr, "the player: %s\n", taut::describe(player.error()));
        return 1;
    }
    const std::vector<taut::AgentId> chasers = add_chasers(world, *player);

    example::Trace trace(count > 2 ? arguments[2] : nullptr);
    trace.record(world);
    int frame = 0;
    double farthest_off_route = 0;
    taut::Vec3 from = player_start;
    for (const Leg& leg : route) {
        for (int done = 1; done <= leg.frames; ++done, ++frame) {
            const taut::Vec3 next = from + (leg.to - from) * done / leg.frames;
            move_player(world, *player, leg.move, next);
            if (!chasers.empty()) play_stun(world, chasers.front(), frame);
            world.step(frame_seconds);
            trace.record(world);
            farthest_off_route =
                std::max(farthest_off_route, distance(world.state_of(*player)->position, next));
        }
        from = leg.to;
    }

    const auto packed = std::ranges::count_if(chasers, [&](taut::AgentId chaser) {
        const taut::AgentState state = *world.state_of(chaser);
        return state.activity == taut::Activity::arrived &&
               distance(state.position, route.back().to) < pack_radius;
    });
    std::printf("%td chasers caught up, and the player was at most %g off the route\n", packed,
                farthest_off_route);
    example::Outcome outcome;
    outcome.check(packed == 30, "all thirty chasers are packed round the player");
    outcome.check(farthest_off_route < 1e-3, "the player was never pushed");
    return outcome.exit_code();
}
