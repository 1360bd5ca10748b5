// A strategy game. Three squads, with a reserve behind them, cross a ridge that has two passes. The
// player builds in one pass, is refused the other, and sends workers to a farm. The game then rolls
// back and replays four seconds. Last, a bridge is built and a wall is destroyed, and the army
// takes the town beyond them. The program succeeds if the replay is exact and everyone arrives.
// docs/strategy-game.md is the guide.
//
// Usage: strategy [trace.csv [last-map.taut]]

#include "../common/changing_world.hpp"
#include "../common/example.hpp"
#include "../common/thread_pool.hpp"
#include "level.hpp"

#include <algorithm>
#include <array>

namespace {

using example::frame_seconds;
using example::frames_per_second;
using Squad = std::vector<taut::AgentId>;

constexpr taut::Vec3 west_camp{10, 20};
constexpr taut::Vec3 east_camp{54, 20};
constexpr taut::Vec3 south_pass{32, 10.5};
constexpr taut::Vec3 north_pass{32, 26.5};
constexpr taut::Vec3 farm_site{20, 5};
constexpr taut::Vec3 archers_goal{48, 34};
constexpr taut::Vec3 pikes_goal{48, 7};
constexpr taut::Vec3 town_square{91, 20};
constexpr double building_half_width = 2.5;

enum Part : taut::PartId { land_part, weak_wall_part, bridge_part, tower_part };

// Adds a block of agents, whose front rank is on the east.
Squad add_squad(taut::World& world, taut::Vec3 centre, int ranks, int files) {
    constexpr double spacing = 1.5;
    Squad squad;
    for (int rank = 0; rank < ranks; ++rank) {
        for (int file = 0; file < files; ++file) {
            const taut::Vec3 offset{(ranks - 1) / 2.0 - rank, (files - 1) / 2.0 - file};
            if (const auto agent = world.add_agent({.position = centre + offset * spacing}))
                squad.push_back(*agent);
        }
    }
    return squad;
}

// Fifteen places in five rows, with the tip on the goal.
std::vector<taut::FormationPlace> wedge() {
    std::vector<taut::FormationPlace> places;
    for (int row = 0; row < 5; ++row) {
        for (int place = 0; place <= row; ++place)
            places.push_back({.ahead = -2.0 * row, .right = 2.0 * place - row});
    }
    return places;
}

std::array<taut::Vec3, 4> building_at(taut::Vec3 site) {
    constexpr double half = building_half_width;
    return {site + taut::Vec3{-half, -half}, site + taut::Vec3{half, -half},
            site + taut::Vec3{half, half}, site + taut::Vec3{-half, half}};
}

// Places a square building, unless it would cut the two camps off from each other.
std::optional<taut::ObstacleId> build(taut::World& world, taut::Vec3 site) {
    taut::Pathfinder pathfinder(world); // It sees the world's buildings.
    const std::array corners = building_at(site);
    const taut::Shape shape{corners};
    if (pathfinder.can_reach_with(shape, {west_camp, east_camp}) != taut::Status::found)
        return std::nullopt;
    return world.add_obstacle({shape});
}

std::vector<std::byte> save(const taut::World& world) {
    // With no buffer, `save` only measures.
    std::vector<std::byte> bytes(world.save({}).value_or(0));
    if (!world.save(bytes)) bytes.clear();
    return bytes;
}

// Whether every agent of the squad has arrived, and is as near to the goal as it should be.
bool has_gathered(const taut::World& world, const Squad& squad, taut::Vec3 goal, double within) {
    return !squad.empty() && std::ranges::all_of(squad, [&](taut::AgentId agent) {
        const taut::AgentState state = *world.state_of(agent);
        return state.activity == taut::Activity::arrived && distance(state.position, goal) < within;
    });
}

bool is_between(const taut::World& world, const Squad& squad, double west, double east) {
    return std::ranges::all_of(squad, [&](taut::AgentId agent) {
        const double x = world.state_of(agent).value().position.x;
        return x > west && x < east;
    });
}

// The formation faces east, so its right is to the south.
bool is_in_formation(const taut::World& world, const Squad& squad, taut::Vec3 goal,
                     std::span<const taut::FormationPlace> places) {
    return std::ranges::equal(squad, places, [&](taut::AgentId agent, taut::FormationPlace place) {
        return has_gathered(world, {agent}, goal + taut::Vec3{place.ahead, -place.right}, 0.5);
    });
}

} // namespace

int main(int count, char** arguments) try {
    example::ChangingWorld game("radius = 0.5", {});
    game.builder.put_flat_level(land_part, level::land());
    game.builder.put_flat_level(weak_wall_part, level::weak_wall());
    game.start_build();
    if (!game.finish_build()) return 1;
    taut::World& world = game.world();
    const Squad archers = add_squad(world, {10, 31}, 3, 5);
    const Squad knights = add_squad(world, {16, 22}, 3, 5);
    const Squad pikes = add_squad(world, {8, 14}, 3, 5);
    const Squad workers = add_squad(world, {4, 5}, 1, 3);

    // A step shares out its work only above 128 agents, so the reserve brings the army past that.
    const Squad reserve = add_squad(world, {9, 50}, 9, 10);

    example::Outcome outcome;
    example::ThreadPool threads(1);
    example::Trace trace(count > 1 ? arguments[1] : nullptr);
    trace.record(world);
    const auto play = [&](int seconds) {
        for (int frame = 0; frame < seconds * frames_per_second; ++frame) {
            world.step(frame_seconds, threads);
            trace.record(world);
        }
    };

    // Two squads keep the shape that they have, and the knights form a wedge.
    const std::vector<taut::FormationPlace> formation = wedge();
    world.send_group(archers, archers_goal);
    world.send_group(pikes, pikes_goal);
    world.send_group(reserve, {10, 28});
    world.send_group(knights, east_camp, {.formation = formation, .facing = {1, 0}});
    play(2);

    // The pikes were making for the south pass, and find the other way by themselves.
    const auto tower = build(world, south_pass);
    outcome.check(tower.has_value(), "a tower may close one pass");
    outcome.check(!build(world, north_pass), "a tower may not close the last pass");
    const auto farm = build(world, farm_site);
    outcome.check(farm.has_value(), "a farm may stand in the open");
    if (!tower || !farm) return outcome.exit_code();
    for (const taut::AgentId worker : workers) world.approach(worker, *farm);
    play(3);

    // Play ahead on one thread, roll back, and play the same frames again on two.
    const std::vector<std::byte> saved = save(world);
    for (int frame = 0; frame < 4 * frames_per_second; ++frame) world.step(frame_seconds);
    const std::vector<taut::AgentState> first_time = example::states_of(world);
    outcome.check(world.restore(saved) == taut::WorldError::no_error, "the save is restored");
    play(4);
    outcome.check(std::ranges::equal(first_time, example::states_of(world), {},
                                     &taut::AgentState::position, &taut::AgentState::position),
                  "the replay puts everyone in exactly the same place");

    play(45);
    outcome.check(has_gathered(world, archers, archers_goal, 4.5), "the archers have arrived");
    outcome.check(has_gathered(world, pikes, pikes_goal, 4.5), "the pikes have arrived");
    outcome.check(is_in_formation(world, knights, east_camp, formation),
                  "the knights are in a wedge");
    outcome.check(has_gathered(world, workers, farm_site, 2 * building_half_width),
                  "the workers are at the farm");

    // The army is sent to the town, and gets as near as it can. It tries again on each new map.
    Squad army = archers;
    army.insert(army.end(), knights.begin(), knights.end());
    army.insert(army.end(), pikes.begin(), pikes.end());
    for (const taut::AgentId soldier : army) world.send(soldier, town_square, {.partial = true});
    const auto rebuild = [&] {
        game.start_build();
        play(1);
        return game.finish_build();
    };
    play(15);
    outcome.check(is_between(world, army, 40, 64), "the river stops the army");

    // The tower has come to stay, so it goes into the same map as the bridge.
    game.builder.put_flat_level(bridge_part, level::bridge());
    const std::array tower_corners = building_at(south_pass);
    game.builder.put_obstacle(tower_part, {tower_corners});
    outcome.check(rebuild(), "a bridge is built");
    world.remove_obstacle(*tower);
    play(30);
    outcome.check(is_between(world, army, 64, 80), "the army crosses it, and the wall stops it");

    game.builder.erase(weak_wall_part);
    outcome.check(rebuild(), "the wall is destroyed");
    play(30);
    outcome.check(has_gathered(world, army, town_square, 8), "the army is in the town");

    if (count > 2) {
        std::ofstream(arguments[2], std::ios::binary)
            .write(reinterpret_cast<const char*>(game.map_file().data()),
                   std::ssize(game.map_file()));
    }
    return outcome.exit_code();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
