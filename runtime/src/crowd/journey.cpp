#include "crowd/journey.hpp"

#include "crowd/event_log.hpp"

namespace taut {
namespace {

// Where the agent will come to rest if it brakes now. If its place were where it is, it would brake
// past that and then turn back.
Location resting_place(Agent& agent) {
    const Body& body = agent.body;
    const double braking_seconds = length(body.velocity) / agent.parameters.max_acceleration;
    // While it is still braking towards that place, it must not count as displaced from it.
    agent.avoidance.gave_way_at = agent.avoidance.next_decision_at + braking_seconds;
    const Vec2 end = body.position + body.velocity * (braking_seconds / 2);
    return slide(agent.context(), body.location,
                 ray_target(body.location.point, agent.profile().grid.to_grid(end)));
}

// The choices to go round vaults, pushable obstacles and crowds last for one journey.
void forget_detours(Agent& agent) {
    agent.filter->avoided_obstacle_kinds = 0;
    agent.path.pays_tolls = false;
}

} // namespace

void leave_queue(Agent& agent) {
    agent.journey.ticket = {};
    if (agent.activity() == Activity::queued) agent.journey.activity.become(Activity::walking);
}

void drop_path(Agent& agent) {
    leave_queue(agent);
    agent.path.is_held = false;
    agent.path.leg = {};
    agent.path.bottleneck = none;
    agent.avoidance.intent = {};
    agent.journey.vault_obstacle = {};
    agent.journey.has_target_moved = agent.journey.may_close_up = false;
    agent.signals.desired_direction = {};
    agent.signals.claim = {};
    agent.signals.wants_room = false;
    agent.signals.retreat_until = -1;
}

void start_walking(Agent& agent) {
    drop_path(agent);
    agent.journey.activity.become(Activity::walking);
    agent.journey.is_gathered = agent.journey.ends_short = false;
    agent.journey.return_count = 0;
    agent.path.plan_request = PlanRequest::silent;
}

void finish_journey(Agent& agent, Place place) {
    const bool passes_through = agent.is_en_route() && agent.journey.orders.passes_through;
    if (agent.is_en_route()) {
        raise(agent, EventKind::arrived);
        agent.journey.activity.become(Activity::arrived);
        agent.path.follower->planned_target = agent.journey.target;
    }
    drop_path(agent);
    agent.path.plan_request = PlanRequest::nothing;
    agent.journey.stop_place = place;
    forget_detours(agent);
    if (!passes_through) return;
    // It coasts until its next decision, by when the game will have given it any next goal.
    agent.avoidance.intent.drift = agent.body.velocity;
    agent.journey.stop_place = agent.profile().place_on_level(resting_place(agent));
    agent.journey.is_gathered = true;
    agent.journey.return_count = Journey::max_returns;
}

void block(Agent& agent, double now) {
    if (agent.activity() != Activity::blocked) raise(agent, EventKind::blocked);
    agent.journey.activity.become(Activity::blocked);
    drop_path(agent);
    agent.journey.stop_place = agent.body.place();
    agent.path.follower->planned_at = now;
}

void halt(Agent& agent, Activity activity) {
    if (agent.body.is_carried) {
        // One that is in the middle of a link is put down at the nearer end.
        const auto gap_to = [&](Place place) { return distance(agent.body.place(), place); };
        Location ground = agent.body.location;
        if (const Location landing = agent.path.follower->landing;
            agent.activity() == Activity::at_link &&
            gap_to(agent.profile().place_on_level(landing)) < gap_to(agent.journey.stop_place))
            ground = landing;
        put_on_ground(agent, ground);
        agent.body.velocity = {};
    }
    drop_path(agent);
    forget_detours(agent);
    Journey& journey = agent.journey;
    journey.activity.become(activity);
    journey.orders = {};
    journey.group = 0;
    journey.is_paused = journey.is_paused && activity != Activity::driven;
    if (!journey.is_facing_ordered) journey.wanted_facing = {};
    journey.ends_short = false;
    journey.target_location = resting_place(agent);
    journey.target = journey.stop_place = agent.profile().place_on_level(journey.target_location);
    agent.path.plan_request = PlanRequest::nothing;
    agent.avoidance.may_push = agent.signals.is_giving_way = false;
    agent.signals.travel_direction = {};
}

void put_on_ground(Agent& agent, Location location) {
    agent.body.position = agent.profile().grid.to_level(location.point);
    agent.body.height = agent.profile().place_on_level(location).height;
    agent.body.location = location;
    agent.body.is_carried = false;
}

} // namespace taut
