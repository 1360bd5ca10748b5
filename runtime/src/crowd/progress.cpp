#include "crowd/progress.hpp"

#include "crowd/local_avoidance.hpp"
#include "crowd/right_of_way.hpp"

#include <cassert>
#include <limits>

namespace taut {
namespace {

// An agent is stuck after this long with no progress. The manual gives this figure for the event.
constexpr double stuck_seconds = 5;

void finish_journey(Agent& agent, Place place, EventLog& events) {
    if (agent.is_en_route()) {
        events.record(agent, EventKind::arrived);
        agent.activity = Activity::arrived;
    }
    agent.drop_path();
    agent.plan_request = PlanRequest::nothing;
    agent.stop_place = place;
    // A choice to go round vaults or pushable obstacles lasts for one journey.
    agent.filter->avoided_obstacle_kinds = 0;
}

// Agents that are sent to one spot cannot all stand on it. This tells whether the agent has been
// held up against one that has settled nearer to the spot, and so should count as having arrived.
bool has_joined_gathering(const QueryContext& context, const Agent& agent,
                          const NeighbourList& neighbours, double now) {
    // The agent first looks for a way in. It looks for longer the farther out it is, which keeps a
    // gathering round.
    constexpr double patience_seconds = 0.3;
    constexpr double patience_seconds_per_radius = 0.05;
    // It must then be this close to the settled neighbour. The limit grows with the wait, so that
    // an agent that cannot close the gap still arrives.
    constexpr double max_gap_radii = 0.3;
    constexpr double gap_radii_per_second = 0.5;
    const double overdue =
        now - agent.own_progress_at - patience_seconds -
        patience_seconds_per_radius * agent.remaining_distance / agent.length_scale();
    // Before its last leg the agent is only in a queue, unless that queue has stopped for good.
    if (overdue < 0 || (!agent.leg.ends_at_goal && now - agent.queue_progress_at < stuck_seconds))
        return false;
    const double max_gap = (max_gap_radii + overdue * gap_radii_per_second) * agent.radius;
    return std::ranges::any_of(neighbours.all(), [&](const Neighbour& other) {
        const Agent& rival = *other.agent;
        const bool has_settled_nearer =
            (agent.is_en_route() ? rival.activity == Activity::arrived : !rival.is_en_route()) &&
            distance(rival.current_place(), agent.target) <
                distance(agent.current_place(), agent.target);
        // Within a radius of the end, any rival will do. One behind a wall never does.
        return (has_settled_nearer || agent.remaining_distance < agent.radius) &&
               other.gap() < max_gap && share_a_target(agent, other) &&
               free_distance(context, agent, other.offset) > other.distance;
    });
}

void measure_progress(Agent& agent, const NeighbourList& neighbours, double now) {
    // A gain counts once it exceeds a radius. So that a slow or sluggish agent can still make one
    // in a fraction of a second, it is enough to gain what the agent covers in these times.
    constexpr double seconds_at_full_speed = 0.25;
    constexpr double seconds_from_rest = 0.5;
    agent.remaining_distance = distance(agent.position, agent.leg.corner) + agent.leg.length_after;
    const double min_gain =
        std::min({agent.length_scale(), agent.max_speed * seconds_at_full_speed,
                  agent.max_acceleration * (seconds_from_rest * seconds_from_rest / 2)});
    if (agent.remaining_distance < agent.min_remaining_distance - min_gain) {
        agent.min_remaining_distance = agent.remaining_distance;
        agent.own_progress_at = agent.queue_progress_at = now;
    }
    // Ground that the agent gives up by stepping aside counts as progress when it is won back.
    // Ground that it gives up during a retreat does not.
    if (agent.is_giving_way && agent.gave_way_at >= agent.retreat_until)
        agent.min_remaining_distance =
            std::max(agent.min_remaining_distance, agent.remaining_distance);

    // An agent that waits its turn is not held up, so long as others are getting through. One that
    // is only returning to its place counts as waiting whenever a neighbour is en route.
    const auto is_en_route = [](const Neighbour& other) { return other.agent->is_en_route(); };
    const bool is_waiting = agent.is_en_route()
                                ? must_wait(agent, now)
                                : std::ranges::any_of(neighbours.all(), is_en_route);
    if (!is_waiting) return;
    agent.own_progress_at = now;
    for (const Neighbour& other : neighbours.all())
        agent.queue_progress_at = std::max(agent.queue_progress_at, other.agent->queue_progress_at);
}

} // namespace

void reset_progress(Agent& agent, double now) {
    agent.min_remaining_distance = std::numeric_limits<double>::infinity();
    agent.own_progress_at = agent.queue_progress_at = agent.next_decision_at = now;
}

void update_progress(const QueryContext& context, Agent& agent, const NeighbourList& neighbours,
                     double now, EventLog& events) {
    assert(agent.has_path);
    measure_progress(agent, neighbours, now);
    const bool cannot_return = !agent.is_en_route() && now - agent.own_progress_at > stuck_seconds;
    const bool has_joined = has_joined_gathering(context, agent, neighbours, now);
    if (cannot_return || has_joined) finish_journey(agent, agent.current_place(), events);
    agent.is_gathered = agent.is_gathered || has_joined;
    if (agent.is_en_route()) report_if_stuck(agent, now, events);
}

void report_if_stuck(Agent& agent, double now, EventLog& events) {
    const bool is_stuck = now - agent.queue_progress_at > stuck_seconds;
    if (is_stuck && !agent.has_reported_stuck) events.record(agent, EventKind::stuck);
    agent.has_reported_stuck = is_stuck;
}

bool may_be_unblocked(Agent& agent) {
    PathFollower& follower = *agent.follower;
    if (agent.activity != Activity::blocked) return false;
    const ChangeLog& changes = agent.profile_state->changes;
    follower.must_retry =
        follower.must_retry ||
        changes.any_since(follower.blocked_log_place, [&](const Change& change) {
            return change.is_opening &&
                   (change.slot == none || follower.obstacles_blocking.may_have(change.slot));
        });
    follower.blocked_log_place = changes.end();
    return follower.must_retry;
}

void request_plan_if_needed(Agent& agent, double now) {
    assert(!agent.has_path);
    // It takes a long search to find that an agent is still blocked, so retries are spaced out.
    constexpr double min_retry_seconds = 0.25;
    // An agent puts up with being this far off its place. Less would cost a plan for every nudge.
    constexpr double max_displacement_radii = 0.35;
    const bool should_retry =
        now > agent.follower->planned_at + min_retry_seconds && may_be_unblocked(agent);
    const bool should_return = distance(agent.position, agent.stop_place.xy) >
                                   max_displacement_radii * agent.length_scale() &&
                               agent.return_count < Agent::max_returns &&
                               now > agent.gave_way_at + pause_after_giving_way_seconds;
    if (agent.plan_request != PlanRequest::nothing || !(should_retry || should_return)) return;
    agent.plan_request = PlanRequest::silent;
    agent.return_count += static_cast<int>(should_return);
}

void halt(Agent& agent) {
    agent.drop_path();
    agent.activity = Activity::idle;
    agent.filter->avoided_obstacle_kinds = 0;
    agent.plan_request = PlanRequest::nothing;
    // If its place were where it is now, the agent would brake past that and then turn back.
    const Grid& grid = agent.profile().grid;
    const Vec2 braking_offset =
        agent.velocity * (length(agent.velocity) / (2 * agent.max_acceleration));
    const Point aim =
        ray_target(agent.location.point, grid.to_grid(agent.position + braking_offset));
    agent.target = agent.stop_place =
        grid.on_level(place_of(agent.profile().mesh, slide(agent.context(), agent.location, aim)));
    // While it is still braking towards that place, it must not count as displaced from it.
    agent.gave_way_at = agent.next_decision_at + length(agent.velocity) / agent.max_acceleration;
}

void check_arrival(Agent& agent, EventLog& events) {
    // The agent arrives within a tenth of a radius, which is well inside the displacement that
    // would send it back to its place.
    constexpr double tolerance_divisor = 10;
    const Vec2 to_corner = agent.leg.corner - agent.position;
    const double tolerance = agent.length_scale() / tolerance_divisor;
    // A silent request may be for a new target, in which case this path ends at the old one.
    if (agent.has_path && agent.leg.ends_at_goal && agent.plan_request != PlanRequest::silent &&
        dot(to_corner, to_corner) <= tolerance * tolerance)
        finish_journey(agent, {agent.leg.corner, agent.height}, events);
}

} // namespace taut
