#include "tactics/decision.hpp"

#include "base/prefetch.hpp"
#include "base/random.hpp"

#include "crowd/links.hpp"
#include "crowd/moving_target.hpp"
#include "crowd/path_follower.hpp"
#include "crowd/progress.hpp"
#include "crowd/right_of_way.hpp"
#include "tactics/decision_context.hpp"

namespace taut {
namespace {

// The time between two of the agent's decisions, in seconds.
double decision_interval(const Agent& agent) {
    // An agent decides after this much time or this much travel, whichever is less. Shorter
    // intervals give quicker reactions, for more work.
    constexpr double nominal_seconds = 0.1;
    constexpr double nominal_radii = 0.7;
    // Each slot has its own factor, from 0.9 to 1.1, which spreads the work over the steps.
    constexpr double max_factor = 1.1;
    constexpr double factor_range = 0.2;
    return std::min(nominal_seconds,
                    nominal_radii * agent.length_scale() / agent.parameters.max_speed) *
           (max_factor - factor_range * Random(agent.id.slot).fraction());
}

// Updates the path, the progress and the right of way, which the tree's requirements then read. A
// path that is lost or in doubt is planned again whatever the tree says. What to do about a path
// that is cut is left to the tree.
void update_before_tree(DecisionContext& decision, const CrowdView& crowd,
                        const Congestion& congestion) {
    Agent& agent = decision.agent;
    if (agent.journey.has_target_moved && agent.has_path())
        bend_path_to_target(decision.context, agent);
    if (agent.has_path()) {
        const PathCheck check = check_path(decision.context, agent, decision.now);
        const bool is_lost = !update_next_corner(decision.context, agent);
        decision.is_path_cut = check == PathCheck::cut;
        if (agent.path.plan_request == PlanRequest::nothing && !decision.is_path_cut &&
            (is_lost || check == PathCheck::replan))
            agent.path.plan_request = PlanRequest::silent;
        join_queue_if_met(agent, decision.neighbours, decision.now);
        congestion.observe(agent, decision.neighbours, decision.now);
        update_progress(decision.context, agent, crowd, decision.neighbours);
    }
    agent.signals.travel_direction =
        agent.has_path() ? travel_direction_of(decision.context.profile.grid, agent) : Vec2{};
    agent.signals.claim = next_claim(decision.context, agent, decision.neighbours, decision.now);
}

// Goes down the tree from its root, and returns the lasting move that it comes to, if any. A move
// that takes no time is made on the way, and the descent goes on by the other branch of the test
// that led to it. Either kind counts only if its branch's priority is above `priority_to_beat`.
std::optional<ActiveMove> descend_tree(DecisionContext& decision, int priority_to_beat) {
    const std::span<const CompiledNode> nodes = decision.context.profile.tactics.compiled_nodes;
    std::uint64_t& reached = decision.agent.avoidance.reached_nodes = 0;
    std::uint8_t branch_priority = 0; // The highest among the requirements tested so far.
    // The branch that the last requirement did not take. No branch leads to the root, so 0 is none.
    std::uint8_t other_branch = 0;
    for (std::uint8_t index = 0;;) {
        const CompiledNode& node = nodes[index];
        const std::uint8_t priority = std::max(branch_priority, node.priority);
        reached |= std::uint64_t{1} << index;
        if (!is_move(node.tactic)) {
            branch_priority = priority;
            const bool is_met = test_requirement(decision, index);
            index = is_met ? node.yes : node.no;
            other_branch = is_met ? node.no : node.yes;
        } else if (is_lasting_move(node.tactic)) {
            // The value of a lasting move is its attribute `seconds`.
            return priority > priority_to_beat
                       ? std::optional(ActiveMove{decision.now + node.value, index, priority})
                       : std::nullopt;
        } else {
            if (priority > priority_to_beat) make_move(decision, node);
            if (other_branch == 0) return std::nullopt;
            index = std::exchange(other_branch, 0);
        }
    }
}

// Makes the lasting move that the tree chooses. If it chooses none, the agent carries on with the
// move that it is committed to, or else follows its path.
void run_tree(DecisionContext& decision) {
    Agent& agent = decision.agent;
    const std::span<const CompiledNode> nodes = decision.context.profile.tactics.compiled_nodes;
    const bool is_committed = decision.now < agent.avoidance.active_move.committed_until ||
                              (agent.avoidance.may_vault && agent.activity() == Activity::vaulting);
    const std::optional<ActiveMove> chosen =
        descend_tree(decision, is_committed ? agent.avoidance.active_move.priority : -1);
    if (chosen) agent.avoidance.active_move = *chosen;
    make_move(decision, chosen || is_committed ? nodes[agent.avoidance.active_move.node]
                                               : CompiledNode{0, Tactic::follow});
}

// A paused agent stands, and the time does not count against its progress.
void rest(Agent& agent, double now) {
    agent.avoidance.intent = {};
    agent.avoidance.may_push = agent.avoidance.may_vault = false;
    agent.signals = {
        .desired_direction = {}, .travel_direction = {}, .claim = {}, .queue_progress_at = now};
    agent.path.own_progress_at = agent.path.unhindered_at = now;
}

} // namespace

bool make_decision(const CrowdView& crowd, const Congestion& congestion, Agent& agent,
                   const SerialResources* serial) {
    // A decision waits for the start of a substep, so it is usually late. Up to this much of the
    // delay is taken off the next interval, so that the rate depends little on the substep.
    constexpr double max_catch_up_seconds = 0.02;
    const QueryContext context = agent.context();
    const double now = crowd.now;
    const bool has_choice = !agent.is_fixed() && !agent.is_driven() && !agent.body.is_carried;
    const bool is_buried =
        has_choice && !context.has_only_walls() && context.is_in_solid(agent.body.location);
    if (serial == nullptr && has_choice && (is_buried || context.profile.tactics.asks_the_game))
        return false;
    Avoidance& avoidance = agent.avoidance;
    avoidance.next_decision_at =
        std::max(avoidance.next_decision_at, now - max_catch_up_seconds) + decision_interval(agent);
    if (!has_choice) return true;
    // These reach the cache while the neighbours are being found.
    prefetch(*agent.path.follower);
    prefetch(context.profile.mesh.triangles[agent.body.location.triangle]);
    avoidance.whisker_lengths = {};
    avoidance.buried_at = !is_buried ? -1 : avoidance.buried_at < 0 ? now : avoidance.buried_at;
    if (agent.journey.is_paused && !is_buried) {
        rest(agent, now);
        return true;
    }
    if (agent.journey.orders.leader != AgentId{}) follow_leader(agent, crowd.agents);
    const NeighbourList neighbours = is_buried ? NeighbourList{} : find_neighbours(crowd, agent);
    DecisionContext decision{agent, context, neighbours, now, serial};
    if (is_buried)
        decision.escape =
            find_escape(agent, serial->query_scratch[agent.profile_state->number].planner);
    else
        update_before_tree(decision, crowd, congestion);
    run_tree(decision);
    // Whatever its tree has made of it, an agent that cannot get out must not stay in silence.
    if (is_buried) {
        agent.signals.queue_progress_at = avoidance.buried_at;
        report_if_stuck(agent, now);
    }
    return true;
}

} // namespace taut
