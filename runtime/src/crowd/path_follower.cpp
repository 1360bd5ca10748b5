#include "crowd/path_follower.hpp"

#include "crowd/journey.hpp"
#include "crowd/links.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace taut {
namespace {

bool passes_through(const Agent& agent) {
    return agent.is_en_route() && agent.journey.orders.passes_through;
}

// The square of the speed at which an agent that comes from `previous` can take corner `i`. It must
// be able to cancel its velocity across the new leg before it has swung too wide.
double squared_turning_speed(const Agent& agent, const PathFollower& follower, std::uint32_t i,
                             Point previous, double grid_step) {
    // Allowing a wider swing makes turns faster, but takes the agent farther from its path.
    constexpr double max_swing_radii = 0.5;
    // Padding rounds a wall's corner into several bends, so bends this close count as one turn.
    constexpr double same_turn_radii = 2;
    // This avoids a division by zero where the path runs straight on.
    constexpr double min_squared_sine = 1e-6;
    std::uint32_t last = i;
    while (last + 2 < follower.count &&
           distance(follower.corners[i].point, follower.corners[last + 1].point) * grid_step <
               same_turn_radii * agent.length_scale()) {
        ++last;
    }
    const Vec2 in = normalized(to_vec(follower.corners[i].point - previous));
    const Vec2 out =
        normalized(to_vec(follower.corners[last + 1].point - follower.corners[last].point));
    // In a turn of a right angle or more, the whole velocity has to be cancelled.
    const double squared_sine = dot(in, out) > 0 ? cross(in, out) * cross(in, out) : 1;
    return 2 * agent.parameters.max_acceleration * max_swing_radii * agent.length_scale() /
           std::max(squared_sine, min_squared_sine);
}

// Computes `CurrentLeg::squared_corner_speed`. Each later corner allows its own turning speed, plus
// what the agent can lose by braking on the way there. Corners beyond braking distance are ignored.
double squared_corner_speed(const Agent& agent, double grid_step) {
    const PathFollower& follower = *agent.path.follower;
    double limit = agent.parameters.max_speed * agent.parameters.max_speed;
    double braking = 0; // The squared speed that can be lost between the next corner and corner i.
    for (std::uint32_t i = follower.next; braking < limit; ++i) {
        if (i + 1 == follower.count) {
            const bool must_stop = follower.ends_at_goal
                                       ? !passes_through(agent)
                                       : follower.ends_at_link && agent.parameters.waits_at_links;
            return must_stop ? braking : limit;
        }
        const Point previous =
            i == follower.next ? agent.body.location.point : follower.corners[i - 1].point;
        limit = std::min(limit,
                         braking + squared_turning_speed(agent, follower, i, previous, grid_step));
        braking += squared_speed_lost_over(
            agent, distance(follower.corners[i].point, follower.corners[i + 1].point) * grid_step);
    }
    return limit;
}

// How far before the end of its path the agent stops. The end of a partial path is already some way
// from the target.
double stopping_distance_of(const Agent& agent) {
    const Journey& journey = agent.journey;
    const bool is_to_target =
        agent.is_en_route() || distance(journey.stop_place, journey.target) < agent.length_scale();
    if (!is_to_target || !agent.path.follower->ends_at_goal ||
        journey.orders.stopping_distance == 0)
        return 0;
    return std::max(0.0,
                    journey.orders.stopping_distance -
                        (journey.ends_short ? distance(journey.stop_place, journey.target) : 0));
}

CurrentLeg current_leg_of(const Grid& grid, const Agent& agent) {
    const PathFollower& follower = *agent.path.follower;
    const auto corners = remaining_corners(follower);
    Vec2 passing_line;
    if (!follower.on_last_leg()) {
        const Vec2 onward = to_vec(corners[1].point - corners[0].point);
        const bool turns_left =
            orientation(agent.body.location.point, corners[0].point, corners[1].point) > 0;
        passing_line = turns_left ? -onward : onward;
    }
    return {grid.to_level(corners[0].point),
            passing_line,
            squared_corner_speed(agent, grid.step),
            length_of(corners) * grid.step + follower.length_beyond,
            stopping_distance_of(agent),
            passes_through(agent),
            follower.on_last_leg() && follower.ends_at_goal,
            follower.on_last_leg() && follower.ends_at_link,
            follower.vaults_to(follower.next)};
}

// Whether the line to a corner is free of solid obstacles, shut doors, and vaults that the plan did
// not count on. Walls are not tested.
bool is_unobstructed(const QueryContext& context, const PathFollower& follower, Location from,
                     std::uint32_t corner) {
    const ObstacleCrossing crossing =
        context.obstacle_crossing(from, follower.corners[corner].point);
    return !crossing.blocked && (!crossing.vaults || follower.vaults_to(corner));
}

bool can_walk_straight_to(const QueryContext& context, const Agent& agent, std::uint32_t corner) {
    return has_line_of_sight(context.profile.mesh, agent.body.location,
                             agent.path.follower->corners[corner]) &&
           is_unobstructed(context, *agent.path.follower, agent.body.location, corner);
}

double cost_to_corner(const QueryContext& context, const Agent& agent, std::uint32_t corner) {
    return context.leg_cost(agent.body.location, agent.path.follower->corners[corner]).cost;
}

// The cost of walking so many radii over the cheapest terrain, in grid units. An agent is never
// exactly on its path, so comparisons of cost need such a tolerance.
double cost_tolerance(const QueryContext& context, const Agent& agent, double radii) {
    return radii * agent.length_scale() / context.profile.grid.step * context.filter.min_rate;
}

// Where terrains differ in cost, a corner is skipped only if the direct line costs hardly any more.
// Otherwise the agent would cut across the very terrain that its plan avoids.
bool may_skip_next_corner(const QueryContext& context, const Agent& agent) {
    constexpr double tolerance_radii = 0.25;
    const PathFollower& follower = *agent.path.follower;
    if (follower.on_last_leg() || !can_walk_straight_to(context, agent, follower.next + 1))
        return false;
    if (!context.filter.is_weighted()) return true;
    const double direct = cost_to_corner(context, agent, follower.next + 1);
    return direct != impassable && direct <= cost_to_corner(context, agent, follower.next) +
                                                 cost_tolerance(context, agent, tolerance_radii) +
                                                 context
                                                     .leg_cost(follower.corners[follower.next],
                                                               follower.corners[follower.next + 1])
                                                     .cost;
}

// Whether the agent has been pushed to where the line to its corner costs much more than planned.
bool has_left_planned_terrain(const QueryContext& context, const Agent& agent) {
    // The cost may exceed what the leg's rate predicts by this factor, and then by this distance.
    // Tighter limits keep agents closer to cheap terrain, at the price of more plans.
    constexpr double tolerance_factor = 1.02;
    constexpr double tolerance_radii = 2;
    const PathFollower& follower = *agent.path.follower;
    return context.filter.is_weighted() &&
           cost_to_corner(context, agent, follower.next) >
               cost_tolerance(context, agent, tolerance_radii) +
                   tolerance_factor * follower.leg_rate *
                       distance(agent.body.location.point, follower.corners[follower.next].point);
}

bool touches(Circle circle, Point from, Point to) {
    return distance(nearest_on_segment(to_vec(from), to_vec(to), circle.centre), circle.centre) <=
           circle.radius;
}

// Whether something that has closed may lie on the corners held, or on the link at their end.
bool may_cut_held_part(const Agent& agent, const Change& change) {
    const PathFollower& follower = *agent.path.follower;
    Point from = agent.body.location.point;
    for (const Location corner : remaining_corners(follower)) {
        if (touches(change.place, std::exchange(from, corner.point), corner.point)) return true;
    }
    return follower.ends_at_link && touches(change.place, from, follower.landing.point);
}

// Whether a change is a reason to plan again, though it does not lie on the corners held.
bool casts_doubt(const QueryContext& context, const Agent& agent, const Change& change) {
    const PathFollower& follower = *agent.path.follower;
    const auto [centre, radius] = change.place;
    if (!change.is_opening) {
        const Box box = box_round(centre, centre, radius);
        return !follower.ends_at_goal &&
               std::ranges::any_of(follower.boxes_beyond,
                                   [&](Box beyond) { return overlap(beyond, box); });
    }
    if (change.slot != none && !follower.obstacles_met.may_have(change.slot)) return false;
    // A way through the opening is at least as long as the way through its centre, less its width.
    const Vec2 here = to_vec(agent.body.location.point);
    const double least_length =
        distance(follower.plan_start, here) + distance(here, centre) +
        distance(centre, context.profile.grid.to_grid(agent.journey.target.xy)) -
        2 * (radius + context.profile.snap_radius());
    return least_length * context.filter.scales.line < follower.plan_cost;
}

// Shares the legs that the follower does not hold among its boxes, in runs of equal count.
void bound_legs_beyond(PathFollower& follower, std::span<const Location> corners) {
    const std::size_t count = follower.boxes_beyond.size();
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t first = (corners.size() - 1) * i / count;
        const std::size_t last = (corners.size() - 1) * (i + 1) / count;
        Box& box = follower.boxes_beyond[i] = {corners[first].point, corners[first].point};
        for (const Location corner : corners.subspan(first, last + 1 - first))
            box = bounding_box(std::array{box.low, box.high, corner.point});
    }
}

} // namespace

void begin_leg(const QueryContext& context, Agent& agent) {
    PathFollower& follower = *agent.path.follower;
    const bool last_leg_vaulted = agent.path.leg.vaults;
    agent.path.leg = current_leg_of(context.profile.grid, agent);
    // Run the tactics tree before the agent reaches the obstacle's edge, so that it can still
    // choose whether to vault.
    if (agent.path.leg.vaults && !last_leg_vaulted) agent.avoidance.next_decision_at = 0;
    if (!context.filter.is_weighted()) return;
    follower.leg_rate =
        std::min(cost_to_corner(context, agent, follower.next), unmeasured_distance) /
        std::max(1.0, distance(agent.body.location.point, follower.corners[follower.next].point));
}

void set_path(const QueryContext& context, Agent& agent, const Route& route, std::size_t first,
              double now) {
    // The agent plans again after a link, so the corners past one are not needed.
    const std::size_t last = last_before_link(route);
    const auto corners = route.corners().first(last + 1).subspan(first);
    PathFollower& follower = *agent.path.follower;
    follower.count = std::min(count_of(corners), PathFollower::capacity);
    follower.next = 0;
    follower.vault_legs = 0;
    Location from = agent.body.location;
    for (std::uint32_t i = 0; i < follower.count; from = corners[i++]) {
        follower.corners[i] = corners[i];
        if (context.obstacle_crossing(from, corners[i].point).vaults)
            follower.vault_legs |= std::uint64_t{1} << i;
    }
    follower.ends_at_goal = follower.count == corners.size() && route.links().empty();
    follower.ends_at_link = follower.count == corners.size() && !route.links().empty();
    const std::optional<LinkId> link =
        route.links().empty() ? std::nullopt : std::optional(route.links()[0].link);
    if (!follower.ends_at_link || link != follower.link) leave_queue(agent);
    follower.link = link;
    if (link) follower.landing = route.corners()[last + 1];
    const auto beyond = route.corners().subspan(first + follower.count - 1);
    follower.length_beyond = length_of(beyond) * context.profile.grid.step;
    bound_legs_beyond(follower, beyond);
    follower.is_in_doubt = follower.is_detour = false;
    agent.path.next_bottleneck_check_at = now;
    follower.plan_start = to_vec(route.corners().front().point);
    follower.plan_cost = route.cost;
    follower.planned_at = now;
    follower.sight_line = normalized(to_vec(corners[0].point - agent.body.location.point));
    begin_leg(context, agent);
}

void set_path_end(const QueryContext& context, Agent& agent, std::uint32_t index, Location goal) {
    PathFollower& follower = *agent.path.follower;
    assert(follower.ends_at_goal && index < PathFollower::capacity);
    follower.corners[index] = goal;
    follower.count = index + 1;
    if (follower.on_last_leg())
        follower.sight_line = normalized(to_vec(goal.point - agent.body.location.point));
    begin_leg(context, agent);
}

bool update_next_corner(const QueryContext& context, Agent& agent) {
    assert(agent.has_path());
    // Raycasts are the slowest part of a decision, so they are made only when their answer may have
    // changed: when the agent is this near its corner, or this far off the line last seen clear.
    constexpr double at_corner_radii = 0.5;
    constexpr double off_line_radii = 0.125;
    // A path that did not fit is planned again at this corner, before the agent runs out of them.
    constexpr std::uint32_t refill_corner = PathFollower::capacity * 3 / 4;
    PathFollower& follower = *agent.path.follower;
    const Vec2 ahead = agent.path.leg.corner - agent.body.position;
    const bool is_at_corner = length(ahead) < agent.length_scale() * at_corner_radii;
    const bool is_past = is_past_corner(agent);
    const bool is_on_sight_line =
        dot(follower.sight_line, ahead) > 0 &&
        std::abs(cross(follower.sight_line, ahead)) < agent.length_scale() * off_line_radii;
    if (is_on_sight_line && !is_past && !is_at_corner) return true;

    const std::uint32_t old_next = follower.next;
    if (!follower.is_detour) {
        while (may_skip_next_corner(context, agent)) ++follower.next;
    } else if ((is_past || is_at_corner) && may_skip_next_corner(context, agent)) {
        ++follower.next;
    }
    if (follower.next != old_next) {
        begin_leg(context, agent);
    } else if ((is_past && is_at_corner) || !can_walk_straight_to(context, agent, old_next) ||
               has_left_planned_terrain(context, agent)) {
        // The first case is an agent that has reached its corner, yet cannot go on. The following
        // leg may be tangent to a wall, which then hides its end from just beside its start.
        return false;
    }
    follower.sight_line = normalized(agent.path.leg.corner - agent.body.position);
    return follower.ends_at_goal || follower.ends_at_link || follower.next < refill_corner;
}

Vec2 travel_direction_of(const Grid& grid, const Agent& agent) {
    assert(agent.has_path());
    // This reaches well through a door, from anywhere in the crowd in front of it.
    constexpr double look_ahead_radii = 14;
    double ahead = look_ahead_radii * agent.length_scale();
    Vec2 point = agent.body.position;
    if (agent.path.leg.ends_at_goal || distance(point, agent.path.leg.corner) >= ahead)
        return normalized(agent.path.leg.corner - point);
    for (const Location corner : remaining_corners(*agent.path.follower)) {
        const Vec2 leg = grid.to_level(corner.point) - point;
        point = point + clamp_length(leg, ahead);
        ahead -= length(leg);
        if (ahead <= 0) break;
    }
    return normalized(point - agent.body.position);
}

PathCheck check_path(const QueryContext& context, Agent& agent, double now) {
    assert(agent.has_path());
    // A moving obstacle counts as a change at every step. The mere chance that it matters is not
    // worth that many plans, so such plans are at least this far apart.
    constexpr double min_replan_seconds = 1;
    PathFollower& follower = *agent.path.follower;
    const ChangeLog& changes = agent.profile_state->changes;
    if (changes.any_since(follower.log_place, [&](const Change& change) {
            return matters_to(context.filter, change) && !change.is_opening &&
                   may_cut_held_part(agent, change);
        })) {
        Location from = agent.body.location;
        for (std::uint32_t i = follower.next; i < follower.count; from = follower.corners[i++]) {
            if (!is_unobstructed(context, follower, from, i)) return PathCheck::cut;
        }
        if (follower.ends_at_link && !can_take_link(context, follower)) return PathCheck::cut;
    }
    follower.is_in_doubt =
        follower.is_in_doubt || changes.any_since(follower.log_place, [&](const Change& change) {
            return matters_to(context.filter, change) && casts_doubt(context, agent, change);
        });
    follower.log_place = changes.end();
    return follower.is_in_doubt && now >= follower.planned_at + min_replan_seconds
               ? PathCheck::replan
               : PathCheck::keep;
}

} // namespace taut
