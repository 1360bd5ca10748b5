#include "obstacles/planner.hpp"

#include "obstacles/refract.hpp"

namespace taut {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

// Room for the crossings that refracting adds to a path.
std::size_t spare_bends(const ProfileData& level) {
    return level.overlay.borders.empty() ? 0 : 256;
}

bool is_as_baked(const Ground& ground) {
    const Overlay& overlay = ground.level.overlay;
    return ground.obstacles.all().empty() && !ground.gates.any_is_closed() &&
           !ground.access.is_weighted() && !overlay.has_links && !overlay.guide.is_manual;
}

bool meets_nothing(const Ground& ground, std::span<const Location> corners) {
    return std::ranges::adjacent_find(corners, [&](Location from, Location to) {
               if (ground.access.is_weighted()) {
                   return ground.fare(from, to).cost >
                          (distance(from.point, to.point) + negligible_stretch) *
                              ground.access.least_rate;
               }
               const Passage passage = ground.passage(from, to.point);
               return passage.blocked || passage.vaults;
           }) == corners.end();
}

bool may_be_the_bare_path(const Ground& ground, Location from, Location to) {
    const Overlay& overlay = ground.level.overlay;
    if (overlay.has_links || overlay.guide.is_manual) return false;
    return !ground.access.is_weighted() ||
           std::max(ground.rate_at(from), ground.rate_at(to)) == ground.access.least_rate;
}

double cost_of(std::span<const Bend> bends) {
    double cost = 0;
    for (const Bend& bend : bends.subspan(1)) cost += bend.cost;
    return cost;
}

} // namespace

std::size_t most_corners(const ProfileData& level) {
    return level.overlay.guide.nodes.size() + spare_bends(level) + 2;
}

Planner::Planner(const ProfileData& level, const WorldOptions& options, Arena& arena)
    : search_(level.mesh, level.network, arena), reroute_(level, options, arena),
      rooms_(level.overlay.rooms, arena), route_(arena.take<Bend>(reroute_.capacity() + 1)),
      refracted_(arena.take<Bend>(
          level.overlay.present.size() > 1 ? route_.size() + spare_bends(level) : 0)),
      spare_(arena.take<Bend>(refracted_.size())),
      corners_(arena.take<Location>(most_corners(level) + std::size_t{options.max_obstacles} *
                                                              options.max_obstacle_corners)),
      links_(arena.take<PathLink>(level.marks->links.size())) {}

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

Plan Planner::measure(const Ground& ground, Location from, Location to, std::uint32_t work_limit) {
    if (!is_as_baked(ground)) return plan(ground, from, to, work_limit);
    Route route = search_.run(from, to, work_limit);
    route.length *= ground.access.least_rate;
    return {route, {}};
}

Plan Planner::plan(const Ground& ground, Location from, Location to, std::uint32_t work_limit) {
    if (!rooms_.may_reach(ground, from, to)) return {};
    if (!may_be_the_bare_path(ground, from, to))
        return plan_on_guide(ground, from, to, never, work_limit);

    Plan bare = plan_on_bare_mesh(ground.level, from, to, work_limit);
    bare.route.length *= ground.access.least_rate;
    if (is_as_baked(ground) || meets_nothing(ground, bare.corners)) return bare;
    Plan plan = plan_on_guide(ground, from, to, bare.route.length, work_limit - bare.route.work);
    plan.route.work += bare.route.work;
    return plan;
}

// Most obstacles add little to a path, and knowing that spares most of the work. So it looks for a
// path that is only slightly dearer than the bare one, then for a dearer one, and only then for
// any.
Plan Planner::plan_on_guide(const Ground& ground, Location from, Location to, double bare_cost,
                            std::uint32_t work_limit) {
    Route route;
    for (const double limit : {bare_cost * 1.02, bare_cost * 1.25, never}) {
        if (limit != never && (ground.obstacles.all().empty() || ground.access.is_weighted()))
            continue;
        const std::uint32_t spent = route.work;
        route = reroute_.run(ground, from, to, limit, work_limit - spent);
        route.work += spent;
        if (route.outcome != Outcome::unreachable || limit == never) break;
    }
    if (route.outcome != Outcome::found) return {route, {}};
    return plan_of(ground, route, route_.first(reroute_.list_bends(route_)));
}

// The result has at most `room` bends.
std::span<const Bend> Planner::refracted(const Ground& ground, std::span<const Bend> walk,
                                         std::size_t room) {
    const auto bends = refracted_.first(std::min(room, refracted_.size()));
    std::ranges::copy(walk, bends.begin());
    return bends.first(refract(ground, bends, walk.size(), spare_.first(bends.size())));
}

// Appends a part of the route that has no links, less the points where it goes straight on. Gives
// the new count of corners.
std::size_t Planner::add_walk(std::span<const Bend> walk, std::size_t count) {
    corners_[count++] = walk.front().at;
    for (std::size_t i = 1; i + 1 < walk.size(); ++i) {
        if (turn(corners_[count - 1].point, walk[i].at.point, walk[i + 1].at.point) != 0)
            corners_[count++] = walk[i].at;
    }
    // A path that starts or ends at a link does not list that point twice.
    if (walk.back().at.point != corners_[count - 1].point) corners_[count++] = walk.back().at;
    return count;
}

Plan Planner::plan_of(const Ground& ground, Route route, std::span<const Bend> bends) {
    const bool refracts = ground.access.is_weighted() && !ground.level.overlay.guide.is_manual;
    double cost = 0;
    std::size_t count = 0;
    std::size_t link_count = 0;
    while (!bends.empty()) {
        const auto end = std::ranges::find_if(bends.first(bends.size() - 1),
                                              [](const Bend& bend) { return bend.link != none; });
        std::span<const Bend> walk(bends.begin(), end + 1);
        const std::uint32_t link = end->link;
        bends = bends.subspan(walk.size());
        if (refracts) walk = refracted(ground, walk, corners_.size() - count - bends.size());
        cost += cost_of(walk);
        count = add_walk(walk, count);
        if (link == none) break;
        links_[link_count++] = {LinkId{link}, count - 1};
        cost += ground.level.marks->links[link].cost / ground.level.grid.step;
    }
    if (count == 1) corners_[count++] = corners_[0];
    if (refracts) route.length = cost;
    return {route, corners_.first(count), links_.first(link_count), true};
}

Route Planner::explore(const Ground& ground, Location from, Location to, std::uint32_t work_limit) {
    return reroute_.run(ground, from, to, never, work_limit);
}

} // namespace taut
