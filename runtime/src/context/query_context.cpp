#include "context/query_context.hpp"

namespace taut {
namespace {

bool is_stopped_by(const QueryContext& context, BlockingRules rules, const Obstacle& obstacle) {
    return (rules.except == none || obstacle.id.slot != rules.except) &&
           (context.is_solid(obstacle) ||
            (obstacle.pass == Pass::vault ? rules.vaults : rules.pushables));
}

// Where a line first enters impassable terrain. A line that starts in some is free to leave.
std::optional<ObstacleHit> first_impassable_hit(const QueryContext& context, Location from,
                                                Point to) {
    if (context.rate_at(from) == impassable) return std::nullopt;
    const Vec2 along = to_vec(to - from.point);
    RegionRaycast raycast(context.profile.mesh, context.profile.overlay.bsp, from, to);
    Vec2 border_direction;
    while (const RaySpan* const ray_span = raycast.next()) {
        if (context.rate_of(*ray_span) != impassable) {
            border_direction = ray_span->end_line;
            continue;
        }
        // A line that starts on the border has no earlier span to give the border's direction.
        if (ray_span->first == 0)
            border_direction = span_at(context.profile.overlay.bsp, from).end_line;
        const Vec2 across = border_direction == Vec2{} ? along : left_of(border_direction);
        return ObstacleHit{ray_span->first, to_vec(from.point) + along * ray_span->first,
                           normalized(dot(across, along) > 0 ? -across : across)};
    }
    return std::nullopt;
}

} // namespace

const Obstacle* QueryContext::find(std::uint32_t key, std::uint32_t revision) const {
    const std::span<const Obstacle> props = profile.props.all;
    if (key < props.size()) return &props[key];
    const std::uint32_t extra = key - first_extra_key();
    const Obstacle* const found = key < first_extra_key() ? obstacles.in_slot(key - count_of(props))
                                  : extra < extras.size() ? &extras[extra]
                                                          : nullptr;
    return found != nullptr && found->revision == revision ? found : nullptr;
}

bool QueryContext::crosses_shut_door(Location from, Point to) const {
    if (!gates.any_is_closed()) return false;
    charge(ticks_for::raycast);
    return any_door_along(from.point, to, [&](const DoorFootprint& door) {
        return door.entry(profile.mesh, from, to).has_value();
    });
}

RaycastResult QueryContext::raycast(Location from, Point to) const {
    const RaycastResult ray = raycast_mesh(profile.mesh, from, to);
    charge(ticks_for::raycast + ray.steps);
    return ray;
}

bool QueryContext::has_line_of_sight(Location from, Location to) const {
    const RaycastResult ray = raycast(from, to.point);
    return ray.reached() && is_same_place(profile.mesh, ray.triangle, to);
}

ObstacleCrossing QueryContext::obstacle_crossing(Location from, Point to) const {
    ObstacleCrossing crossing;
    const auto is_blocking = [&](const Obstacle& obstacle) {
        crossing.vaults = true;
        crossing.vault_cost += obstacle.vault_cost;
        return is_solid(obstacle);
    };
    crossing.blocked = (has_obstacles() && any_obstacle_entered(from, to, is_blocking)) ||
                       crosses_shut_door(from, to);
    return crossing;
}

LegCost QueryContext::terrain_cost(Location from, Location to, double limit) const {
    charge(ticks_for::raycast);
    const double leg_length = distance(from.point, to.point);
    LegCost total{0};
    double last_rate = 0;
    RegionRaycast spans(profile.mesh, profile.overlay.bsp, from, to.point);
    while (const RaySpan* const ray_span = spans.next()) {
        charge(ticks_for::terrain_span);
        const double span_length = (ray_span->last - ray_span->first) * leg_length;
        const double rate = rate_of(*ray_span);
        if (span_length > negligible_span_length) {
            if (rate == impassable) return {};
            total.is_mixed = total.is_mixed || (last_rate != 0 && rate != last_rate);
            last_rate = rate;
        }
        total.cost += span_length * (rate == impassable ? filter.min_rate : rate);
        if (total.cost + (1 - ray_span->last) * leg_length * filter.min_rate > limit) return {};
    }
    const TriangleWalk& walk = spans.triangle_walk();
    return walk.reached() && is_same_place(profile.mesh, walk.triangle(), to) ? total : LegCost{};
}

LegCost QueryContext::leg_cost(Location from, Location to, double limit) const {
    const LegCost total = terrain_cost(from, to, limit);
    if (total.cost == impassable) return {};
    const ObstacleCrossing crossing = obstacle_crossing(from, to.point);
    return crossing.blocked ? LegCost{} : LegCost{total.cost + crossing.vault_cost, total.is_mixed};
}

bool QueryContext::is_in_closed_ground(Location at) const {
    return any_door_near({at.point, at.point},
                         [&](const Footprint& door) { return door.contains(profile.mesh, at); }) ||
           (filter.has_impassable() && rate_at(at) == impassable);
}

bool QueryContext::is_in_solid(Location at) const {
    return any_obstacle_near({at.point, at.point},
                             [&](const Obstacle& obstacle) {
                                 return is_solid(obstacle) && obstacle.contains(profile.mesh, at);
                             }) ||
           is_in_closed_ground(at);
}

std::optional<ObstacleHit> first_hit(const QueryContext& context, Location from, Point to,
                                     BlockingRules rules) {
    std::optional<ObstacleHit> nearest;
    if (context.filter.has_impassable()) nearest = first_impassable_hit(context, from, to);
    const auto consider = [&](const Footprint& footprint, const Obstacle* obstacle) {
        const auto entry = footprint.entry(context.profile.mesh, from, to);
        if (!entry || (nearest && entry->fraction >= nearest->fraction)) return false;
        const Vertex side = vertex_of(footprint.outline, entry->side);
        nearest = {entry->fraction, to_vec(side.at), left_of(normalized(to_vec(side.ahead))),
                   obstacle, length(to_vec(side.ahead))};
        return false;
    };
    context.any_obstacle_along(from.point, to, [&](const Obstacle& obstacle) {
        return is_stopped_by(context, rules, obstacle) && consider(obstacle, &obstacle);
    });
    context.any_door_along(from.point, to,
                           [&](const DoorFootprint& door) { return consider(door, nullptr); });
    return nearest;
}

double distance_to_stop(const QueryContext& context, Location from, Point to, BlockingRules rules) {
    double nearest = std::numeric_limits<double>::infinity();
    if (const RaycastResult line = raycast_mesh(context.profile.mesh, from, to); !line.reached()) {
        nearest = distance(to_vec(from.point),
                           contact_of(context.profile.mesh, line, from.point, to).position);
    }
    const auto hit = first_hit(context, from, to, rules);
    return hit ? std::min(nearest, hit->fraction * distance(from.point, to)) : nearest;
}

Location slide(const QueryContext& context, Location from, Point to, BlockingRules rules) {
    // Each try slides along one more side. More would get round more corners, at a raycast each.
    constexpr int max_tries = 3;
    for (int tries = 0; tries < max_tries; ++tries) {
        const Location end = slide(context.profile.mesh, from, to);
        const auto hit = first_hit(context, from, end.point, rules);
        if (!hit) return end;
        // Project the target back onto the side that was hit, and one grid unit farther out, so
        // that rounding to the grid cannot put it inside again.
        to = ray_target(from.point,
                        to_vec(end.point) +
                            hit->outward * (1 - dot(hit->outward, to_vec(end.point) - hit->point)));
    }
    return from;
}

} // namespace taut
