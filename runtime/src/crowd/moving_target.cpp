#include "crowd/moving_target.hpp"

#include "crowd/event_log.hpp"
#include "crowd/journey.hpp"
#include "crowd/path_follower.hpp"
#include "crowd/progress.hpp"

namespace taut {
namespace {

// A target that is set within this distance of the last has moved. One farther off is a new goal.
constexpr double max_move_radii = 4;

// Whether an agent that has arrived may stay where it is, though its target has moved a little.
bool is_near_enough(const Agent& agent) {
    // It lets the target get this much farther before it sets off again, or it would creep.
    constexpr double slack_radii = 1;
    const Journey& journey = agent.journey;
    const double slack = slack_radii * agent.length_scale();
    const double moved = distance(journey.target, agent.path.follower->planned_target);
    if (moved <= slack && (journey.is_gathered || journey.ends_short || moved == 0)) return true;
    return distance(journey.stop_place, journey.target) <=
               journey.orders.stopping_distance + slack &&
           (moved <= slack ||
            has_line_of_sight(agent.profile().mesh, agent.body.location, journey.target_location));
}

// Whether the agent had got as near as it meant to, and has since been moved away.
bool is_displaced(const Agent& agent) {
    const ProfileData& profile = agent.profile();
    const Journey& journey = agent.journey;
    const double tolerance = (journey.wants_the_spot() ? 1 : 2) * agent.length_scale() +
                             profile.mesh.detail_mesh.climb * profile.grid.step;
    return agent.activity() == Activity::arrived && !journey.is_gathered && !journey.ends_short &&
           distance(agent.body.place(), journey.target) >
               std::max(journey.orders.stopping_distance, agent.path.follower->shortfall) +
                   tolerance;
}

// Whether a straight line between two places will do as the last leg of a path.
bool is_open(const QueryContext& context, Location from, Location to) {
    const ObstacleCrossing crossing = context.obstacle_crossing(from, to.point);
    return !crossing.blocked && !crossing.vaults &&
           (context.filter.has_impassable() ? context.terrain_cost(from, to).cost != impassable
                                            : context.has_line_of_sight(from, to));
}

// Decides whether an agent that has arrived sets off again, now that its target has moved by
// `shift`.
void react_after_arrival(Agent& agent, double shift) {
    const Journey& journey = agent.journey;
    PathFollower& follower = *agent.path.follower;
    // A goal that is read from a physics body is never twice quite the same.
    if (distance(journey.target, follower.planned_target) <= arrival_radii * agent.length_scale() &&
        !is_displaced(agent))
        return;
    // Each new goal brings an arrival of its own. Only a goal that creeps is the same one.
    const bool creeps = journey.orders.leader != AgentId{} ||
                        (shift <= agent.length_scale() && !journey.wants_the_spot() &&
                         !journey.orders.passes_through);
    if (creeps && !is_displaced(agent) && is_near_enough(agent)) return;
    if (creeps && journey.ends_short)
        follower.must_retry = true;
    else
        start_walking(agent);
}

} // namespace

void set_target(Agent& agent, Place target, Location location, const Orders& orders) {
    Journey& journey = agent.journey;
    const Activity activity = agent.activity();
    const double shift = distance(journey.target, target);
    const bool is_same_goal =
        (agent.has_goal() || activity == Activity::arrived) && orders == journey.orders &&
        (shift <= max_move_radii * agent.length_scale() || orders.leader != AgentId{});
    // Games often send an agent at every frame, so the same target again is ignored.
    if (is_same_goal && shift == 0 && (orders.leader != AgentId{} || !is_displaced(agent))) return;
    journey.target = target;
    journey.target_location = location;
    journey.orders = orders;
    if (activity == Activity::at_link) return; // It plans afresh when it lands.
    if (is_same_goal && activity == Activity::blocked) {
        agent.path.follower->must_retry = true;
    } else if (is_same_goal && activity == Activity::arrived) {
        react_after_arrival(agent, shift);
    } else if (!agent.is_en_route() || !agent.has_path()) {
        start_walking(agent);
    } else {
        journey.has_target_moved = true;
        if (!is_same_goal && activity != Activity::vaulting)
            agent.path.plan_request = PlanRequest::silent;
    }
}

std::pair<Place, std::optional<Location>> ground_under_leader(const Agent& agent,
                                                              const Agent& leader) {
    const Body& body = leader.body;
    const ProfileData& profile = agent.profile();
    const Place ground = leader.profile().place_on_level(body.location);
    if (distance(ground.xy, body.position) > 2 * leader.length_scale())
        return {body.place(), std::nullopt};
    // On another profile's mesh, the leader may be where this agent does not fit.
    return {ground, leader.profile_state == agent.profile_state
                        ? body.location
                        : profile.snapped(profile.grid.on_grid(ground), profile.snap_radius())};
}

void follow_leader(Agent& agent, const SlotMap<Agent>& agents) {
    Journey& journey = agent.journey;
    const Agent* const leader = agents.find(journey.orders.leader);
    if (leader == nullptr) {
        // It must be on the ground to stop, and it must stay where it is while others decide.
        if (agent.activity() == Activity::at_link || agent.activity() == Activity::vaulting) return;
        raise(agent, EventKind::gave_up);
        return halt(agent);
    }
    const auto [ground, location] = ground_under_leader(agent, *leader);
    set_target(agent, ground, location.value_or(journey.target_location), journey.orders);
    if (!journey.is_facing_ordered)
        journey.wanted_facing = normalized(leader->body.position - agent.body.position);
}

void bend_path_to_target(const QueryContext& context, Agent& agent) {
    // A plan is out of date once the target has moved by this share of the way that is left.
    constexpr double max_drift_share = 0.1;
    // If the path cannot be bent, an agent this near its end needs the new plan at once.
    constexpr double urgent_radii = 8;
    Journey& journey = agent.journey;
    PathFollower& follower = *agent.path.follower;
    if (agent.activity() == Activity::vaulting) return; // It plans again once it is across.
    journey.has_target_moved = false;
    if (!agent.is_en_route()) return;
    const Location goal = journey.target_location;
    const double remaining =
        distance(agent.body.position, agent.path.leg.corner) + agent.path.leg.length_after;
    const double drift = distance(journey.target, follower.planned_target);
    const bool is_on_ground = distance(context.profile.grid.to_level(goal.point),
                                       journey.target.xy) < agent.length_scale();
    bool is_bent = false;
    if (follower.ends_at_goal && is_on_ground && !follower.vaults_to(follower.count - 1) &&
        !context.is_in_solid(goal)) {
        const Location last_bend =
            follower.on_last_leg() ? agent.body.location : follower.corners[follower.count - 2];
        const bool replaces_end = is_open(context, last_bend, goal);
        // If the target has gone round a corner, the path follows it by way of where it was.
        is_bent = replaces_end || (follower.count < PathFollower::capacity &&
                                   is_open(context, follower.corners[follower.count - 1], goal));
        if (is_bent) {
            journey.ends_short = false;
            journey.stop_place = journey.target;
            // The target's own movement is neither progress nor a loss of it.
            const double old_distance = distance_to_go(agent);
            set_path_end(context, agent, replaces_end ? follower.count - 1 : follower.count, goal);
            agent.path.min_remaining_distance += distance_to_go(agent) - old_distance;
            follower.shortfall = 0;
            follower.is_in_doubt = follower.is_in_doubt || !replaces_end;
        }
    }
    // No plan could beat a straight line over even ground.
    if (is_bent && follower.on_last_leg() && !context.filter.is_weighted() &&
        !context.profile.overlay.has_links) {
        follower.planned_target = journey.target;
    } else if (!is_bent && follower.ends_at_goal &&
               remaining < urgent_radii * agent.length_scale() + journey.orders.stopping_distance &&
               (!journey.ends_short || drift > agent.length_scale())) {
        if (agent.path.plan_request == PlanRequest::nothing)
            agent.path.plan_request = PlanRequest::silent;
    } else if (drift > max_drift_share * remaining + agent.length_scale()) {
        follower.is_in_doubt = true;
    } else if (!is_bent) {
        journey.has_target_moved = true; // It must not arrive at the old target.
    }
}

} // namespace taut
