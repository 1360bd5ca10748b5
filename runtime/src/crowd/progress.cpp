#include "crowd/progress.hpp"

#include "crowd/event_log.hpp"
#include "crowd/gathering.hpp"
#include "crowd/journey.hpp"
#include "crowd/moving_target.hpp"
#include "crowd/path_follower.hpp"
#include "crowd/right_of_way.hpp"

#include <cassert>

namespace taut {
namespace {

// An agent is stuck after this long with no progress. The manual gives this figure for the event.
constexpr double stuck_seconds = 5;

void measure_progress(Agent& agent, const NeighbourList& neighbours, double now) {
    // A gain counts once it exceeds a radius. So that a slow or sluggish agent can still make one
    // in a fraction of a second, it is enough to gain what the agent covers in these times.
    constexpr double seconds_at_full_speed = 0.25;
    constexpr double seconds_from_rest = 0.5;
    agent.signals.remaining_distance = std::max(0.0, distance_to_go(agent));
    const double min_gain =
        std::min({agent.length_scale(), agent.parameters.max_speed * seconds_at_full_speed,
                  agent.parameters.max_acceleration * (seconds_from_rest * seconds_from_rest / 2)});
    if (agent.signals.remaining_distance < agent.path.min_remaining_distance - min_gain) {
        agent.path.min_remaining_distance = agent.signals.remaining_distance;
        agent.path.own_progress_at = agent.signals.queue_progress_at = now;
    }
    // Ground that the agent gives up by stepping aside counts as progress when it is won back.
    // Ground that it gives up during a retreat does not.
    if (agent.signals.is_giving_way && agent.avoidance.gave_way_at >= agent.signals.retreat_until)
        agent.path.min_remaining_distance =
            std::max(agent.path.min_remaining_distance, agent.signals.remaining_distance);

    // An agent that waits its turn is not held up, so long as others are getting through. One that
    // is only returning to its place counts as waiting whenever a neighbour is en route.
    const auto is_en_route = [](const Neighbour& other) { return other.presence->is_under_way; };
    const bool is_waiting =
        agent.is_en_route() ? must_wait(agent.signals, now) || agent.activity() == Activity::queued
                            : std::ranges::any_of(neighbours.all(), is_en_route);
    if (!is_waiting) return;
    agent.path.own_progress_at = now;
    for (const Neighbour& other : neighbours.all()) {
        if (may_share_progress(agent, other))
            agent.signals.queue_progress_at =
                std::max(agent.signals.queue_progress_at, other.presence->queue_progress_at);
    }
}

} // namespace

void reset_progress(Agent& agent, double now) {
    agent.path.min_remaining_distance = unmeasured_distance;
    agent.path.own_progress_at = agent.path.unhindered_at = agent.signals.queue_progress_at =
        agent.avoidance.next_decision_at = now;
}

void update_progress(const QueryContext& context, Agent& agent, const CrowdView& crowd,
                     const NeighbourList& neighbours) {
    assert(agent.has_path());
    measure_progress(agent, neighbours, crowd.now);
    const bool cannot_return =
        !agent.is_en_route() && crowd.now - agent.path.own_progress_at > stuck_seconds;
    const Gathering gathering = meet_gathering(context, agent, crowd, neighbours);
    agent.signals.wants_room = gathering == Gathering::has_room;
    if (gathering == Gathering::joined)
        join_gathering(agent);
    else if (cannot_return)
        finish_journey(agent, agent.body.place());
    if (agent.is_en_route()) report_if_stuck(agent, crowd.now);
}

void report_if_stuck(Agent& agent, double now) {
    const bool is_stuck = now - agent.signals.queue_progress_at > stuck_seconds;
    if (is_stuck && !agent.path.has_reported_stuck) raise(agent, EventKind::stuck);
    agent.path.has_reported_stuck = is_stuck;
}

bool may_be_unblocked(Agent& agent) {
    if (!agent.is_cut_off()) return false;
    PathFollower& follower = *agent.path.follower;
    const ChangeLog& changes = agent.profile_state->changes;
    follower.must_retry =
        follower.must_retry ||
        changes.any_since(follower.blocked_log_place, [&](const Change& change) {
            return change.is_opening && matters_to(*agent.filter, change) &&
                   (change.slot == none || follower.obstacles_blocking.may_have(change.slot));
        });
    follower.blocked_log_place = changes.end();
    return follower.must_retry;
}

void request_plan_if_needed(Agent& agent, double now) {
    assert(!agent.has_path());
    // It takes a long search to find that an agent is still blocked, so retries are spaced out.
    constexpr double min_retry_seconds = 0.25;
    // An agent puts up with being this far off its place. Less would cost a plan for every nudge.
    constexpr double max_displacement_radii = 0.35;
    const bool should_retry =
        now > agent.path.follower->planned_at + min_retry_seconds && may_be_unblocked(agent);
    const bool should_return = distance(agent.body.position, agent.journey.stop_place.xy) >
                                   max_displacement_radii * agent.length_scale() &&
                               agent.journey.return_count < Journey::max_returns &&
                               !agent.stands_firm() &&
                               now > agent.avoidance.gave_way_at + pause_after_giving_way_seconds;
    if (agent.path.plan_request != PlanRequest::nothing || !(should_retry || should_return)) return;
    agent.path.plan_request = PlanRequest::silent;
    agent.journey.return_count += static_cast<int>(should_return);
}

void arrive(Agent& agent) {
    if (agent.journey.has_target_moved) bend_path_to_target(agent.context(), agent);
    if (agent.journey.has_target_moved && agent.activity() == Activity::vaulting)
        agent.path.plan_request = PlanRequest::silent;
    // A silent request may be for a new target, in which case this path ends at the old one.
    if (agent.path.plan_request == PlanRequest::silent || !has_reached_end(agent) ||
        (agent.activity() == Activity::vaulting && agent.path.leg.stopping_distance > 0))
        return;
    const Body& body = agent.body;
    const bool is_on_the_spot = agent.path.leg.stopping_distance == 0;
    finish_journey(agent, {is_on_the_spot ? agent.path.leg.corner : body.position, body.height});
}

} // namespace taut
