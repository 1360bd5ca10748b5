#include "crowd/gathering.hpp"

#include "base/angles.hpp"
#include "crowd/journey.hpp"

namespace taut {
namespace {

// Whether a body of the agent's size could stand at a place, with space to spare.
bool is_vacant(const Agent& agent, const CrowdView& crowd, Place place) {
    // The gaps in a loose pack are narrower than this.
    constexpr double spare_radii = 0.6;
    const ProfileData& profile = agent.profile();
    const double own_reach = (1 + spare_radii) * agent.body.radius;
    bool is_taken = false;
    crowd.proximity_grid.for_each_within(
        place.xy, own_reach + crowd.proximity_grid.max_agent_radius(),
        [&](std::uint32_t index, double squared) {
            const Body& other = crowd.agents.all()[index].body;
            is_taken =
                is_taken || (squared < (own_reach + other.radius) * (own_reach + other.radius) &&
                             std::abs(other.height - place.height) <=
                                 profile.mesh.detail_mesh.headroom * profile.grid.step);
        });
    return !is_taken;
}

// Whether there is no vacant place in sight of the goal that is much nearer to it than the agent.
bool is_packed(const QueryContext& context, const Agent& agent, const CrowdView& crowd) {
    // A gathering need not be round. It is packed if it fills this share of the agent's distance,
    // less one body.
    constexpr double filled_share = 0.7;
    constexpr int ray_count = 12;
    constexpr Vec2 turn = direction_at(degrees(360.0 / ray_count));
    // If those inside cannot or will not make room, the agent settles for less and less, and after
    // this long for where it is.
    constexpr double patience_seconds = 20;
    const PathFollower& follower = *agent.path.follower;
    const Grid& grid = context.profile.grid;
    const double patience = 1 - (crowd.now - agent.signals.queue_progress_at) / patience_seconds;
    const double beyond_stop =
        patience * filled_share * agent.signals.remaining_distance - 2 * agent.body.radius;
    if (beyond_stop <= 0) return true;
    const double stop = agent.path.leg.stopping_distance;
    const Location goal = follower.ends_at_goal ? follower.corners[follower.count - 1]
                                                : agent.journey.target_location;
    // The far side of a gathering fills last, so the rays start there.
    Vec2 direction = normalized(to_vec(goal.point - agent.body.location.point));
    for (int ray = 0; ray < ray_count; ++ray, direction = rotate(direction, turn)) {
        const Point tip = ray_target(
            goal.point, to_vec(goal.point) + direction * ((stop + beyond_stop) / grid.step));
        const double free = distance_to_stop(context, goal, tip, {.pushables = true});
        if (free * grid.step < stop) continue;
        const double fraction = std::min(1.0, free / std::max(1.0, distance(goal.point, tip)));
        if (is_vacant(agent, crowd,
                      grid.on_level(place_along(context.profile.mesh, goal, tip, fraction))))
            return false;
    }
    return true;
}

// Whether the straight way to the goal is hemmed in on both sides, as it is in or before a doorway.
bool is_behind_narrows(const QueryContext& context, const Agent& agent) {
    constexpr double lane_offset_radii = 3;
    const Grid& grid = context.profile.grid;
    const Location here = agent.body.location;
    const Vec2 ahead = (agent.path.leg.corner - agent.body.position) / grid.step;
    return std::ranges::none_of(std::array{1.0, -1.0}, [&](double leftward) {
        const Vec2 aside = left_of(normalized(ahead)) *
                           (leftward * lane_offset_radii * agent.body.radius / grid.step);
        const Point start = ray_target(here.point, to_vec(here.point) + aside);
        const RaycastResult ray = raycast_mesh(context.profile.mesh, here, start);
        // The lane stops a little short, in case the goal is against a wall.
        return ray.reached() &&
               raycast_mesh(context.profile.mesh, {start, ray.triangle},
                            ray_target(start, to_vec(start) + ahead -
                                                  clamp_length(ahead, length(aside) / 2)))
                   .reached();
    });
}

} // namespace

void close_up_if_calm(Agent& agent, const NeighbourList& neighbours, double now) {
    constexpr double calm_seconds = 1;
    const auto is_busy = [](const Neighbour& other) {
        return other.presence->is_under_way || other.presence->is_giving_way;
    };
    if (now < agent.avoidance.gave_way_at + calm_seconds ||
        std::ranges::any_of(neighbours.all(), is_busy))
        return;
    Journey& journey = agent.journey;
    journey.may_close_up = false;
    journey.stop_place = journey.target;
    journey.return_count = Journey::max_returns - 1;
}

void join_gathering(Agent& agent) {
    finish_journey(agent, agent.body.place());
    agent.journey.is_gathered = true;
}

Gathering meet_gathering(const QueryContext& context, const Agent& agent, const CrowdView& crowd,
                         const NeighbourList& neighbours) {
    // The agent first looks for a way in. It looks for longer the farther out it is, which keeps a
    // gathering round.
    constexpr double patience_seconds = 0.3;
    constexpr double patience_seconds_per_radius = 0.05;
    // It must then be this close to the settled neighbour. The limit grows with the wait, so that
    // an agent that cannot close the gap still arrives.
    constexpr double max_gap_radii = 0.3;
    constexpr double gap_radii_per_second = 0.5;
    // One who stands in the way of the very goal, and could step aside, gets this much longer to do
    // so.
    constexpr double occupant_seconds = 2;
    constexpr double stopped_queue_seconds = 4;
    // An agent this near is at the goal, whatever the walls are like.
    constexpr double min_queue_radii = 2.5;
    const double remaining = agent.signals.remaining_distance;
    const double overdue = crowd.now - agent.path.own_progress_at - patience_seconds -
                           patience_seconds_per_radius * remaining / agent.length_scale();
    // One that has asked for room goes on asking, or those ahead would stop halfway.
    if (overdue < 0 && !agent.signals.wants_room) return Gathering::not_met;
    const Place target = agent.journey.target;
    const double max_gap =
        (max_gap_radii + std::max(0.0, overdue) * gap_radii_per_second) * agent.body.radius;
    const auto is_rival = [&](const Neighbour& other) {
        const Presence& rival = *other.presence;
        // Short of a link, the only rivals are those of a gathering that has spread back over it.
        if (agent.path.follower->link)
            return agent.is_en_route() && rival.activity == Activity::arrived &&
                   share_a_target(agent, other);
        const double its_distance = distance(other.body->place(), target);
        const bool takes_spot =
            !rival.is_under_way && covers_target(agent, *other.body) &&
            remaining < its_distance + other.contact_distance + max_gap_radii * agent.body.radius;
        if (takes_spot && (!rival.will_yield || overdue > occupant_seconds)) return true;
        const bool has_settled =
            agent.is_en_route() ? rival.activity == Activity::arrived : !rival.is_under_way;
        // Within a radius of the end, any rival will do.
        return share_a_target(agent, other) &&
               ((has_settled && its_distance < distance(agent.body.place(), target)) ||
                remaining < agent.body.radius);
    };
    // A rival behind a wall does not count.
    const Location here = agent.body.location;
    if (std::ranges::none_of(neighbours.all(), [&](const Neighbour& other) {
            return other.gap() < max_gap && is_rival(other) &&
                   std::isinf(distance_to_stop(
                       context, here,
                       ray_target(here.point, context.profile.grid.to_grid(other.body->position)),
                       {.vaults = false}));
        }))
        return Gathering::not_met;
    // One that is not yet in the goal's room is only in a queue for it, unless that has stopped for
    // good.
    const bool is_in_queue = crowd.now - agent.signals.queue_progress_at < stopped_queue_seconds &&
                             remaining > min_queue_radii * agent.body.radius &&
                             (!agent.path.leg.ends_at_goal || is_behind_narrows(context, agent));
    if (agent.is_en_route() && (is_in_queue || !is_packed(context, agent, crowd)))
        return Gathering::has_room;
    return overdue < 0 ? Gathering::not_met : Gathering::joined;
}

} // namespace taut
