#pragma once

// Random levels that mix every feature: walls, doors, links, terrains, run-time obstacles and, if
// asked, props. Each comes with its twin, a fresh bake in which the obstacles and the closed doors
// are walls, and the links that are closed are left out. The two must give the same answers.

#include "tests/support/marks.hpp"

namespace taut::test {

struct MixOptions {
    bool is_3d = false; // A floor with a ramp up to a deck over it, in place of a flat room.
    bool has_terrain = false;
    bool has_props = false;
};

// How many seeds a property test tries: `usual`, unless the environment's TAUT_SEEDS asks for a
// longer sweep.
std::uint64_t seed_count(std::uint64_t usual);

class MixedLevel {
public:
    MixedLevel(std::uint64_t seed, MixOptions options);

    // A random point that is free on both maps.
    [[nodiscard]] Vec3 free_point();
    // The rates that each query must give. For half of the seeds they are baked in instead.
    [[nodiscard]] Query trip(Vec3 from, Vec3 to) const {
        return {.from = from, .to = to, .costs = costs};
    }
    // Expects each leg of a path to be clear of the twin's walls, and its ends to be the query's.
    void expect_clear(const Path& path, const Query& query);

    std::optional<Map> map;
    std::optional<World> world;
    std::optional<Pathfinder> pathfinder; // For the world.
    std::optional<Map> twin;
    std::optional<Pathfinder> twin_pathfinder;
    std::vector<TerrainCost> costs;
    bool has_one_way_link = false;

private:
    Random random_;
};

} // namespace taut::test
