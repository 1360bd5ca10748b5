#include "obstacles/planner.hpp"

#include "obstacles/nearest_free.hpp"
#include "search/report.hpp"

namespace taut {
namespace {

bool meets_obstacles(const Obstacles& obstacles, std::span<const Location> corners) {
    return std::ranges::adjacent_find(corners, [&](Location from, Location to) {
               const Passage passage = obstacles.passage(from, to.point);
               return passage.blocked || passage.vaults;
           }) != corners.end();
}

} // namespace

Planner::Planner(const ProfileData& level, const WorldOptions& options, Arena& arena)
    : search_(level.mesh, level.network, arena), reroute_(level, options, arena),
      corners_(arena.take<Location>(
          level.network.nodes.size() +
          std::size_t{options.max_obstacles} * options.max_obstacle_corners + 2)) {}

Plan Planner::plan_on_bare_mesh(const ProfileData& level, Location from, Location to,
                                std::uint32_t work_limit) {
    const Route route = search_.run(from, to, work_limit);
    if (route.outcome != Outcome::found) return {route, {}};
    std::size_t count = 0;
    corners_[count++] = from;
    for (const std::uint32_t node : search_.bends())
        corners_[count++] = location_of(level.mesh.vertices[level.network.nodes[node].vertex]);
    corners_[count++] = to;
    return {route, corners_.first(count)};
}

Plan Planner::plan(Ground ground, Location from, Location to, std::uint32_t work_limit) {
    const Plan bare = plan_on_bare_mesh(ground.level, from, to, work_limit);
    if (!meets_obstacles(ground.obstacles, bare.corners)) return bare;

    Route route =
        reroute_.run(ground.obstacles, from, to, bare.route.length, work_limit - bare.route.work);
    route.work += bare.route.work;
    if (route.outcome != Outcome::found) return {route, {}, true};
    const std::size_t count = reroute_.list_bends(corners_.subspan(1));
    std::ranges::reverse(corners_.subspan(1, count));
    corners_[count + 1] = to;
    return {route, corners_.first(count + 2), true};
}

Path Planner::find(Ground ground, const Query& query, std::span<Vec3> buffer) {
    const ProfileData& level = ground.level;
    const auto island_of = [&](Location place) {
        return level.mesh.triangles[place.triangle].island;
    };
    constexpr double any_distance = std::numeric_limits<double>::infinity();
    const Place goal = level.grid.place_of(query.to);
    const auto from = nearest_free(ground, level.grid.place_of(query.from), level.snap_reach());
    if (!from) return {Status::off_mesh, {}};
    auto to = nearest_free(ground, goal, level.snap_reach());
    bool falls_short = query.partial && (!to || island_of(*to) != island_of(*from));
    if (falls_short) to = nearest_free(ground, goal, any_distance, {island_of(*from)});
    if (!to) return {Status::off_mesh, {}};

    Plan found = plan(ground, *from, *to, query.work_limit);
    if (query.partial && found.diverted && found.route.outcome == Outcome::unreachable) {
        const std::uint32_t spent = found.route.work;
        falls_short = true;
        to =
            nearest_free(ground, goal, any_distance, {island_of(*from), &reroute_}).value_or(*from);
        found = plan(ground, *from, *to, query.work_limit - spent);
        found.route.work += spent;
    }
    Path path = path_of(found.route, falls_short, level.grid.step);
    if (found.corners.empty()) return path;
    path.length = found.diverted ? length_of(found.corners) * level.grid.step : path.length;
    return with_corners(
        path, buffer, level.position_of(*from, query.from), found.corners.size() - 2,
        [&](std::size_t i) { return level.position_of(found.corners[i + 1]); },
        level.position_of(*to, query.to));
}

} // namespace taut
