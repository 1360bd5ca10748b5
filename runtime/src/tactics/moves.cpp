// The moves of the tactics tree: the actions at its leaves, which docs/tactics.md lists. A lasting
// move sets the agent's desired direction and steering intent, and is made again at each decision
// for as long as it is active. A move that takes no time requests a plan or drops the goal.

#include "crowd/event_log.hpp"
#include "crowd/gathering.hpp"
#include "crowd/giving_way.hpp"
#include "crowd/journey.hpp"
#include "crowd/links.hpp"
#include "crowd/local_avoidance.hpp"
#include "crowd/path_follower.hpp"
#include "crowd/progress.hpp"
#include "tactics/decision_context.hpp"

#include <cassert>

namespace taut {
namespace {

// The fractions of its top speed at which an agent steps aside, and goes back to its place.
constexpr double step_aside_speed_fraction = 0.9;
constexpr double return_speed_fraction = 0.75;

// The move `wait`, which is also what other moves do when the agent has nowhere to go.
void stand(DecisionContext& decision) {
    Agent& agent = decision.agent;
    agent.signals.desired_direction = {};
    agent.avoidance.intent = {};
    if (agent.has_path()) return;
    if (agent.journey.may_close_up) close_up_if_calm(agent, decision.neighbours, decision.now);
    request_plan_if_needed(agent, decision.now);
}

void follow(DecisionContext& decision) {
    Agent& agent = decision.agent;
    if (!agent.has_path() || must_stand_in_queue(agent, decision.neighbours))
        return stand(decision);
    agent.signals.desired_direction = normalized(agent.path.leg.corner - agent.body.position);
    agent.avoidance.intent =
        choose_steering(decision.context, decision.neighbours, agent, decision.now);
    if (!agent.is_en_route())
        agent.avoidance.intent.speed = std::min(agent.avoidance.intent.speed,
                                                return_speed_fraction * agent.parameters.max_speed);
}

// If the goal is in sight, replaces the path with the straight line, whatever its terrain costs.
void go_straight(DecisionContext& decision) {
    Agent& agent = decision.agent;
    if (const auto goal = agent.path.leg.ends_at_goal ? std::nullopt : goal_in_sight(decision)) {
        std::array<Location, 2> corners;
        std::array<double, 2> leg_costs{};
        Route line(corners, leg_costs);
        line.start_at(agent.body.location);
        line.walk_to(*goal);
        line.finish(0); // At no cost, no opening can offer a cheaper way.
        set_path(decision.context, agent, line, 1, decision.now);
        agent.path.min_remaining_distance =
            std::max(agent.path.min_remaining_distance,
                     distance(agent.body.position, agent.path.leg.corner));
    }
    follow(decision);
}

// Returns the direction out of the lane of `decision.yields_to`, which must be set. For an agent at
// rest, this also settles whether it will go back to its place afterwards.
Vec2 yield_to_neighbour(DecisionContext& decision) {
    assert(decision.yields_to != nullptr);
    Agent& agent = decision.agent;
    const Neighbour& other = *decision.yields_to;
    agent.signals.ripple_started_at =
        other.presence->is_under_way ? decision.now : other.presence->ripple_started_at;
    if (agent.activity() == Activity::arrived && share_a_target(agent, other)) {
        // The agent is making room for more of its own gathering, so it stays wherever it ends up
        // until they have come.
        drop_path(agent);
        agent.journey.may_close_up =
            !agent.journey.orders.passes_through && !agent.journey.ends_short;
        agent.journey.return_count = Journey::max_returns;
    } else if (!agent.is_en_route() && agent.activity() != Activity::blocked &&
               agent.journey.wants_the_spot() && !agent.journey.orders.passes_through &&
               other.presence->is_under_way) {
        // A passer-by rearranges the crowd, so an agent that had settled for somewhere else may try
        // for its own target again.
        agent.journey.stop_place = agent.journey.target;
        agent.journey.return_count = 0;
    }
    return step_aside_direction(decision.context, agent, decision.neighbours, other);
}

void give_way(DecisionContext& decision) {
    Agent& agent = decision.agent;
    if (!is_in_the_way(decision)) return stand(decision);
    if (decision.retreat_direction) {
        // A retreating agent drops its claim, and starts a ripple so that idle agents let it out.
        agent.signals.claim = {};
        agent.signals.ripple_started_at = decision.now;
    }
    agent.signals.desired_direction =
        decision.retreat_direction ? *decision.retreat_direction : yield_to_neighbour(decision);
    agent.avoidance.intent = {.mode = SteeringMode::step_aside,
                              .drift = agent.signals.desired_direction *
                                       (step_aside_speed_fraction * agent.parameters.max_speed)};
    agent.signals.is_giving_way = true;
    agent.avoidance.gave_way_at = decision.now;
    // Neighbours take the agent's lane to end with its remaining distance, so it needs some.
    agent.signals.remaining_distance =
        std::max(agent.signals.remaining_distance, agent.body.radius);
}

// Walks a buried agent out. It counts as giving way, so that those in its lane make room in turn.
void get_out(DecisionContext& decision) {
    // Its lane runs this far past the end of the escape offset, to clear room for its body there.
    constexpr double extra_lane_radii = 2;
    Agent& agent = decision.agent;
    if (!decision.escape) return follow(decision);
    agent.signals.desired_direction = normalized(decision.escape->offset);
    agent.avoidance.intent = {
        .mode = decision.escape->crosses_obstacles ? SteeringMode::break_out : SteeringMode::escape,
        .drift = agent.signals.desired_direction * agent.parameters.max_speed};
    agent.signals.remaining_distance =
        length(decision.escape->offset) + extra_lane_radii * agent.body.radius;
    agent.signals.is_giving_way = true;
    agent.avoidance.gave_way_at = agent.signals.ripple_started_at = agent.path.own_progress_at =
        decision.now;
    if (agent.has_path())
        agent.path.plan_request =
            agent.is_en_route() ? PlanRequest::announced : PlanRequest::silent;
}

// Requests a path round whatever is in the way. If that could be vaulted or pushed, the agent
// treats all obstacles of its kind as solid for the rest of the journey.
void go_round(DecisionContext& decision) {
    Agent& agent = decision.agent;
    if (decision.blocker != nullptr) agent.filter->go_around(decision.blocker->pass);
    if (agent.has_path() && (decision.is_path_cut || decision.blocker != nullptr))
        agent.path.plan_request = PlanRequest::announced;
}

void replan(Agent& agent, double now, double min_interval_seconds) {
    if (!agent.is_en_route() || now <= agent.path.next_replan_at) return;
    agent.path.plan_request = PlanRequest::announced;
    agent.path.next_replan_at = now + min_interval_seconds;
}

void give_up(DecisionContext& decision) {
    Agent& agent = decision.agent;
    // An agent in mid-vault must land first.
    if (!agent.has_goal() || agent.activity() == Activity::vaulting) return;
    raise(agent, EventKind::gave_up);
    halt(agent);
}

} // namespace

void make_move(DecisionContext& decision, const CompiledNode& move) {
    assert(is_move(move.tactic));
    Agent& agent = decision.agent;
    if (is_lasting_move(move.tactic)) {
        agent.signals.is_giving_way = false;
        agent.avoidance.may_vault = move.tactic == Tactic::vault;
        agent.avoidance.may_push = move.tactic == Tactic::push;
    }
    switch (move.tactic) {
    case Tactic::go_round: return go_round(decision);
    case Tactic::replan: return replan(agent, decision.now, move.value);
    case Tactic::give_up: return give_up(decision);
    case Tactic::go_straight: return go_straight(decision);
    case Tactic::wait: return stand(decision);
    case Tactic::give_way: return give_way(decision);
    case Tactic::get_out: return get_out(decision);
    // The moves `vault` and `push` differ from `follow` only in the flags set above.
    default: return follow(decision);
    }
}

} // namespace taut
