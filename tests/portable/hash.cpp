// Usage: taut-hash THREADS MAP...
//
// Tests that the runtime gives bit-identical results everywhere. For each map, it prints a hash of
// 300 paths on each profile and of a crowd's every step, which the bindings' tests compute too. A
// second hash is of a random game's saves. The judge is hashes.txt, which holds the hashes of the
// maps in tests/fixtures. scripts/check-portable runs this program for several compilers and
// processors.
//
// Every thread computes the hash from one shared `Map`, and the program fails if they disagree.
// The threads then query one shared `World` among obstacles, for ThreadSanitizer to watch. They
// must agree on that too, but its hash is not printed.

#include <taut/world.hpp>

#include "tests/fuzz/random_game.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <thread>
#include <vector>

namespace {

// A variant of FNV-1a that takes a whole double at a time. It adds a rotation, because multiplying
// alone would never carry the high bits into the low ones.
struct Hash {
    std::uint64_t value = 0xCBF29CE484222325;

    void add(double number) {
        value = std::rotl(value ^ std::bit_cast<std::uint64_t>(number), 29) * 0x100000001B3;
    }
    void add(taut::Vec3 point) {
        for (const double number : {point.x, point.y, point.z}) add(number);
    }
};

// Hashes the costs and corners of paths between random points, with varying rates for the map's
// last terrain.
void add_paths(Hash& hash, const taut::Profile& profile) {
    taut::Pathfinder pathfinder(profile);
    std::vector<taut::Vec3> corners(profile.most_corners());
    const auto last_terrain = static_cast<taut::TerrainId>(profile.marks().terrains().size() - 1);
    for (std::uint64_t seed = 0; seed < 600; seed += 2) {
        const std::array costs{taut::TerrainCost{
            last_terrain, seed % 4 == 0 ? 1 : 0.25 + static_cast<double>(seed % 7)}};
        const taut::Path path = pathfinder.find({.from = profile.random_point(seed),
                                                 .to = profile.random_point(seed + 1),
                                                 .partial = true,
                                                 .costs = costs},
                                                corners);
        hash.add(path.cost);
        for (const taut::Vec3 corner : path.corners) hash.add(corner);
    }
}

// Hashes 20 seconds of 60 agents walking, while obstacles of each kind appear and the first gate
// opens and closes.
void add_crowd(Hash& hash, const taut::Map& map) {
    taut::World world(map);
    std::vector<taut::AgentId> agents;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const taut::Profile profile = map.profiles()[seed % map.profiles().size()];
        agents.push_back(
            *world.add_agent({.position = profile.random_point(seed), .profile = profile}));
        world.send(agents.back(), profile.random_point(seed + 100));
    }
    for (int step = 0; step < 600; ++step) {
        if (step % 100 == 50) {
            const taut::Vec3 crate = map.profile().random_point(static_cast<std::uint64_t>(step));
            hash.add(
                world.add_obstacle({{{&crate, 1}, 0.5}, static_cast<taut::Pass>(step % 3)})->slot);
            world.set_open(taut::GateId{}, step % 200 == 50);
        }
        hash.add(static_cast<double>(world.step(1.0 / 30).size()));
        for (const taut::AgentId agent : agents) hash.add(world.state_of(agent)->position);
    }
}

// Runs the pieces on threads that it starts for each job. That is slow, but shows up any race.
struct FreshThreads final : taut::JobSystem {
    explicit FreshThreads(std::uint32_t count) : thread_count(count) {}

    void run(std::uint32_t count, taut::Job job) override {
        std::vector<std::thread> threads;
        for (std::uint32_t first = 0; first < std::min(thread_count, count); ++first) {
            threads.emplace_back([=, this] {
                for (std::uint32_t piece = first; piece < count; piece += thread_count) job(piece);
            });
        }
        for (std::thread& thread : threads) thread.join();
    }

    std::uint32_t thread_count;
};

// Hashes the saves of a random game that is stepped on several threads, and restored now and then.
std::uint64_t hash_of_game(const taut::Map& map, std::uint32_t thread_count) {
    Hash hash;
    taut::World world(map, {.max_agents = 400, .planning_budget = 1000});
    FreshThreads jobs(thread_count);
    // A save begins with a header of 16 bytes, a count of 4, and a fingerprint of 8 for each
    // profile. Upgrading the map changes the fingerprints and the header's checksum, so these are
    // left out.
    const std::size_t state_at = 20 + 8 * map.profiles().size();
    taut::fuzz::add_random_agents(world, map, 1, 300);
    for (std::uint64_t frame = 0; frame < 120; ++frame) {
        if (thread_count > 1)
            world.step(1.0 / 30, jobs);
        else
            world.step(1.0 / 30);
        taut::fuzz::give_random_commands(world, map, frame);
        if (frame % 20 != 19) continue;
        const std::vector<std::byte> bytes = taut::fuzz::save_of(world);
        for (const std::byte byte : std::span(bytes).subspan(state_at))
            hash.add(std::to_integer<int>(byte));
        if (world.restore(bytes) != taut::WorldError::no_error) std::abort();
    }
    return hash.value;
}

std::uint64_t hash_of(const taut::Map& map) {
    Hash hash;
    for (const taut::Profile& profile : map.profiles()) add_paths(hash, profile);
    add_crowd(hash, map);
    return hash.value;
}

taut::World world_with_crates(const taut::Map& map) {
    taut::World world(map);
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const taut::Vec3 crate = map.profile().random_point(1000 + seed);
        if (!world.add_obstacle(
                {{{&crate, 1}, 0.5}, seed % 4 == 0 ? taut::Pass::vault : taut::Pass::around}))
            std::abort();
    }
    return world;
}

// Hashes the answers to every kind of query that a world's pathfinder has.
std::uint64_t hash_of(const taut::World& world, const taut::Profile& profile) {
    Hash hash;
    taut::Pathfinder pathfinder(world, profile);
    std::vector<taut::Vec3> corners(pathfinder.most_corners());
    for (std::uint64_t seed = 0; seed < 60; seed += 3) {
        const taut::Vec3 from = profile.random_point(seed);
        const std::array goals{profile.random_point(seed + 1), profile.random_point(seed + 2)};
        const taut::Reach reach{from, 10};
        hash.add(pathfinder.find({from, goals[0], true}, corners).cost);
        pathfinder.begin({.from = from, .to = goals[1], .slack = 0.01}, corners);
        hash.add(pathfinder.advance(5).work);
        hash.add(pathfinder.finish().cost);
        hash.add(
            static_cast<double>(pathfinder.can_reach_with({{&goals[1], 1}, 1}, {from, goals[0]})));
        hash.add(pathfinder.nearest({from}, goals).value_or(taut::NearestGoal{}).cost);
        hash.add(pathfinder.random_point(reach, seed).value_or(from));
        hash.add(pathfinder.point_away_from(reach, goals[0]).value_or(from));
        hash.add(pathfinder.raycast(from, goals[0]).value_or(taut::Ray{}).end);
        hash.add(pathfinder.move(from, goals[0]).value_or(from));
        hash.add(pathfinder.nearest_wall(from).value_or(taut::Wall{}).position);
    }
    return hash.value;
}

// Computes a hash on several threads at once. Gives nothing if they disagree.
template <class Compute>
std::optional<std::uint64_t> agreed_hash(std::size_t thread_count, Compute compute) {
    std::vector<std::uint64_t> hashes(thread_count);
    std::vector<std::thread> threads;
    threads.reserve(thread_count);
    for (std::uint64_t& hash : hashes) threads.emplace_back([&] { hash = compute(); });
    for (std::thread& thread : threads) thread.join();
    if (std::ranges::count(hashes, hashes[0]) != std::ssize(hashes)) return std::nullopt;
    return hashes[0];
}

} // namespace

int main(int count, char** arguments) {
    if (count < 3 || std::atoi(arguments[1]) < 1) return 2;
    for (const char* const name : std::span(arguments + 2, arguments + count)) {
        std::ifstream file(name, std::ios::binary);
        const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
        const auto map = taut::Map::load(std::as_bytes(std::span(bytes)));
        if (!map) {
            std::fprintf(stderr, "%s: %s\n", name, taut::describe(map.error()));
            return 1;
        }
        const auto thread_count = static_cast<std::size_t>(std::atoi(arguments[1]));
        const auto hash = agreed_hash(thread_count, [&] { return hash_of(*map); });
        const taut::World world = world_with_crates(*map);
        if (!hash || !agreed_hash(thread_count, [&] { return hash_of(world, map->profile()); })) {
            std::fprintf(stderr, "%s: the threads disagree\n", name);
            return 1;
        }
        std::printf("%016" PRIx64 " %016" PRIx64 "\n", *hash,
                    hash_of_game(*map, static_cast<std::uint32_t>(thread_count)));
    }
}
