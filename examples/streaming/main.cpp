// Streams a valley that is 4 km wide. A player walks from its west side to its east, with a crowd
// behind, and only the nine chunks round the player are ever loaded. The program prints what each
// change of chunks cost, and succeeds if everyone gets across. docs/streaming.md is the guide.
//
// Usage: streaming [WIDTH IN CHUNKS]

#include "../common/changing_world.hpp"
#include "../common/example.hpp"
#include "valley.hpp"

#include <set>

namespace {

using Chunk = std::pair<int, int>; // Its column and its row.

constexpr double step_seconds = 0.1;
constexpr int steps_for_a_build = 20; // The game goes on for this long while a map is built.
constexpr double walking_speed = 6;
constexpr int crowd_size = 40;

class Streamer {
public:
    Streamer(taut::Builder& builder, int width) : builder_(builder), width_(width) {}

    // Puts the chunks that are round `centre`, and erases the rest.
    bool load_round(Chunk centre) {
        std::set<Chunk> wanted;
        for (int row = centre.second - 1; row <= centre.second + 1; ++row) {
            for (int column = centre.first - 1; column <= centre.first + 1; ++column) {
                if (std::min(column, row) >= 0 && std::max(column, row) < width_)
                    wanted.emplace(column, row);
            }
        }
        for (const Chunk& chunk : loaded_) {
            if (!wanted.contains(chunk)) builder_.erase(id_of(chunk));
        }
        for (const Chunk& chunk : wanted) {
            if (loaded_.contains(chunk)) continue;
            const taut::BuiltChunk built = valley::read_chunk(chunk.first, chunk.second, width_);
            if (!example::succeeded(built.status) ||
                !example::succeeded(builder_.put_chunk(id_of(chunk), built.file)))
                return false;
        }
        loaded_ = wanted;
        return true;
    }

private:
    [[nodiscard]] taut::PartId id_of(Chunk chunk) const {
        const int number = chunk.second * width_ + chunk.first;
        return static_cast<taut::PartId>(number);
    }

    taut::Builder& builder_;
    int width_;
    std::set<Chunk> loaded_;
};

taut::Vec3 on_the_ground(double x, double z) { return {x, valley::height_at(x, z), z}; }

taut::Vec3 middle_of(Chunk chunk) {
    return on_the_ground((chunk.first + 0.5) * valley::chunk_size,
                         (chunk.second + 0.5) * valley::chunk_size);
}

// Adds an agent on the ground that is nearest to a point, which may be in a tree.
taut::AgentId add_walker(example::ChangingWorld& game, taut::Vec3 near, double speed) {
    const taut::Vec3 position = game.map().profile().nearest_point(near).value_or(near);
    return game.world().add_agent({.position = position, .speed = speed}).value();
}

} // namespace

int main(int count, char** arguments) try {
    const int width = count > 1 ? std::max(2, std::stoi(arguments[1])) : 32;
    example::ChangingWorld game(valley::settings, {.max_agents = crowd_size + 1});
    Streamer streamer(game.builder, width);
    Chunk here{0, width / 2};
    if (!streamer.load_round(here)) return 1;
    game.start_build();
    if (!game.finish_build()) return 1;

    taut::World& world = game.world();
    const taut::Vec3 start = middle_of(here);
    const taut::AgentId player = add_walker(game, start, walking_speed);
    std::vector<taut::AgentId> crowd;
    for (int i = 0; i < crowd_size; ++i) {
        const int rank = i / 8;
        const taut::Vec3 place = on_the_ground(start.x - 4 - 2 * rank, start.z - 7 + 2 * (i % 8));
        crowd.push_back(add_walker(game, place, 1.2 * walking_speed));
    }
    for (const taut::AgentId follower : crowd) world.follow(follower, player);

    int lost = 0;
    const auto step = [&] {
        for (const taut::Event& event : world.step(step_seconds))
            lost += event.kind == taut::EventKind::lost_ground ? 1 : 0;
    };
    const auto player_position = [&] { return world.state_of(player).value().position; };
    std::puts("walked, m   build, ms   map, kB   world, kB");
    while (here.first + 1 < width) {
        // The player makes for the middle of the next chunk, and the chunks change at its border.
        ++here.first;
        world.send(player, middle_of(here), {.partial = true});
        const double give_up = 3 * valley::chunk_size / walking_speed / step_seconds;
        for (int i = 0; player_position().x < here.first * valley::chunk_size && i < give_up; ++i)
            step();
        if (!streamer.load_round(here)) return 1;
        game.start_build();
        for (int i = 0; i < steps_for_a_build; ++i) step();
        if (!game.finish_build()) return 1;
        std::printf("%9.0f %11.0f %9zu %11zu\n", player_position().x - start.x,
                    1000 * game.build_seconds(), game.map().memory_bytes() / 1000,
                    world.memory_bytes() / 1000);
    }
    for (int i = 0; i < 30 / step_seconds; ++i) {
        step();
        // The player stands firm, or the crowd would jostle it as they gather.
        if (world.state_of(player).value().activity == taut::Activity::arrived) world.hold(player);
    }

    example::Outcome outcome;
    outcome.check(distance(player_position(), middle_of(here)) < 3, "the player is across");
    outcome.check(std::ranges::all_of(example::states_of(world),
                                      [&](const taut::AgentState& state) {
                                          return distance(state.position, player_position()) < 15;
                                      }),
                  "the crowd is with the player");
    outcome.check(lost == 0, "no one lost the ground under them");
    return outcome.exit_code();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
