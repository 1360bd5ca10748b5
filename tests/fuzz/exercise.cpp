#include "tests/fuzz/exercise.hpp"

#include "taut/world.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace taut::fuzz {
namespace {

bool are_finite(std::span<const Vec3> points) {
    return std::ranges::all_of(points, [](Vec3 point) { return is_finite(point); });
}

// Stands in for all of a game's callbacks. Its requirement holds for every other agent, so that a
// tactics tree can take either branch.
struct StubCallbacks final : Painter, Watcher, Requirement {
    bool holds(AgentId agent, const TacticsNode& /*node*/) override { return agent.slot % 2 == 0; }
    void triangle(Vec3 /*a*/, Vec3 /*b*/, Vec3 /*c*/, Ink /*ink*/) override {}
    void line(Vec3 /*a*/, Vec3 /*b*/, Ink /*ink*/) override {}
    void disc(Vec3 /*centre*/, double /*radius*/, Ink /*ink*/) override {}
};

bool gives_finite_answers(const Profile& profile, Pathfinder& pathfinder, World& world,
                          const Query& query) {
    std::array<Vec3, 16> corners{};
    std::array<Vec3, 16> projected{};
    std::array<PathLink, 4> links{};
    std::array<RegionId, 4> regions{};
    const Path path = pathfinder.find(query, corners, links);
    std::ignore = profile.regions_along(path, regions);
    std::ignore = profile.marks().contains(profile.region_at(query.to * 2), query.from);
    // A position that is off the ground has to be snapped, past walls, doors and obstacles.
    const Vec3 aside = Vec3{0.6, 0.3, 0.2} * profile.snap_distance();
    std::ignore = world.find_path(profile, {query.from + aside, query.to - aside}, projected);
    const auto ray = profile.raycast(query.from, query.to);
    return are_finite(path.corners) &&
           are_finite(profile.follow_ground(path.corners, projected).value_or(Polyline{}).points) &&
           ray && is_finite(ray->end) &&
           is_finite(profile.move(query.from, query.to).value_or(ray->end)) &&
           are_finite(world.find_path(profile, query, corners).corners);
}

// Runs the queries that only a `Pathfinder` has. On a damaged map, any of them may have no answer.
bool gives_finite_places(Pathfinder& pathfinder, Query query, double radius) {
    const Filter filter{query.costs};
    const Reach reach{query.from, 2 * distance(query.from, query.to), filter};
    const std::array goals{query.to, (query.from + query.to) / 2};
    std::array<Distance, 2> distances{};
    std::ignore = pathfinder.distances(reach, goals, distances);
    std::ignore = pathfinder.nearest(reach, goals);
    std::ignore = pathfinder.can_reach(query);
    std::ignore = pathfinder.can_reach_with({std::span(goals).last(1), radius}, query);

    std::array<Vec3, 16> corners{};
    query.slack = 0.01;
    pathfinder.begin(query, corners);
    std::ignore = pathfinder.advance(1);
    std::ignore = pathfinder.advance(10);
    const Path path = pathfinder.finish();

    const Ray ray = pathfinder.raycast(query.from, query.to, filter).value_or(Ray{});
    const Wall wall = pathfinder.nearest_wall(query.from, reach.within, filter).value_or(Wall{});
    return path.status != Status::in_progress && are_finite(path.corners) &&
           are_finite(std::array{ray.end, wall.position,
                                 pathfinder.move(query.from, query.to, filter).value_or(Vec3{}),
                                 pathfinder.random_point(reach, 1).value_or(Vec3{}),
                                 pathfinder.point_away_from(reach, query.to).value_or(Vec3{})});
}

} // namespace

bool exercise(const Map& map) {
    StubCallbacks stubs;
    World world(map, {.max_agents = 4, .max_obstacles = 1, .max_watches = 1});
    const Vec3 crate = map.profile().random_point(9);
    std::ignore = world.add_obstacle({{{&crate, 1}, map.profile().radius()}});
    std::ignore = world.watch(RegionId::world, stubs);
    const std::array costs{TerrainCost{TerrainId::ground, 0.5},
                           TerrainCost{TerrainId{1}, impassable}};
    // A world's pathfinder is large and slow to make, so only the first profile gets one.
    Pathfinder among_obstacles(world);
    for (const Profile& profile : map.profiles()) {
        for (const TacticsNode& node : profile.tactics()) world.provide(node.what, stubs);
        Pathfinder pathfinder(profile);
        Pathfinder& for_places = profile == map.profile() ? among_obstacles : pathfinder;
        for (std::uint64_t seed = 0; seed < 3; ++seed) {
            // The three queries override the rates of none, one and two terrains, if the map has so
            // many.
            const Query query{.from = profile.random_point(2 * seed),
                              .to = profile.random_point(2 * seed + 1),
                              .partial = true,
                              .costs = std::span(costs).first(
                                  std::min<std::size_t>(seed, map.marks().terrains().size()))};
            if (!gives_finite_answers(profile, pathfinder, world, query) ||
                (seed == 2 && !gives_finite_places(for_places, query, profile.radius())))
                return false;
            const auto agent =
                world.add_agent({.position = query.from, .profile = profile, .costs = query.costs});
            if (agent) world.send(*agent, query.to);
        }
        paint_level(profile, stubs);
    }
    // A step is split until no agent moves far for its size. A damaged radius may be tiny, so the
    // step is shortened with it, or there would be a great many substeps.
    const double seconds = std::clamp(map.profile().radius(), 1e-3, 0.1);
    return world.step(seconds).error == WorldError::no_error;
}

} // namespace taut::fuzz
