#include "tactics/decision.hpp"

#include "base/prefetch.hpp"
#include "base/random.hpp"
#include "crowd/escape.hpp"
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
    return std::min(nominal_seconds, nominal_radii * agent.length_scale() / agent.max_speed) *
           (max_factor - factor_range * Random(agent.id.slot).fraction());
}

// Updates the path, the progress and the right of way, which the tree's requirements then read. A
// path that is lost or in doubt is planned again whatever the tree says. What to do about a path
// that is cut is left to the tree.
void update_before_tree(DecisionContext& decision) {
    Agent& agent = decision.agent;
    if (agent.has_path) {
        const PathCheck check = check_path(decision.context, agent, decision.now);
        const bool is_lost = !update_next_corner(decision.context, agent);
        decision.is_path_cut = check == PathCheck::cut;
        if (agent.plan_request == PlanRequest::nothing && !decision.is_path_cut &&
            (is_lost || check == PathCheck::replan))
            agent.plan_request = PlanRequest::silent;
        update_progress(decision.context, agent, decision.neighbours, decision.now,
                        decision.events);
    }
    agent.travel_direction =
        agent.has_path ? travel_direction_of(decision.context.profile.grid, agent) : Vec2{};
    agent.claim = next_claim(decision.context, agent, decision.neighbours, decision.now);
}

// Goes down the tree from its root, and returns the lasting move that it comes to, if any. A move
// that takes no time is made on the way, and the descent goes on by the other branch of the test
// that led to it. Either kind counts only if its branch's priority is above `priority_to_beat`.
std::optional<ActiveMove> descend_tree(DecisionContext& decision, int priority_to_beat) {
    const std::span<const CompiledNode> nodes = decision.context.profile.tactics.compiled_nodes;
    std::uint64_t& reached = decision.agent.reached_nodes = 0;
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
    const bool is_committed = decision.now < agent.active_move.committed_until ||
                              (agent.may_vault && agent.activity == Activity::vaulting);
    const std::optional<ActiveMove> chosen =
        descend_tree(decision, is_committed ? agent.active_move.priority : -1);
    if (chosen) agent.active_move = *chosen;
    make_move(decision, chosen || is_committed ? nodes[agent.active_move.node]
                                               : CompiledNode{0, Tactic::follow});
}

} // namespace

void make_decision(const CrowdView& crowd, Agent& agent, EventLog& events) {
    const auto& [agents, proximity_grid, now, is_in_requirement, query_scratch] = crowd;
    const QueryContext context = agent.context();
    // A decision waits for the start of a substep, so it is usually late. Up to this much of the
    // delay is taken off the next interval, so that the rate depends little on the substep.
    constexpr double max_catch_up_seconds = 0.02;
    agent.next_decision_at =
        std::max(agent.next_decision_at, now - max_catch_up_seconds) + decision_interval(agent);
    if (agent.is_fixed()) return;
    // These reach the cache while the neighbours are being found.
    prefetch(*agent.follower);
    prefetch(context.profile.mesh.triangles[agent.location.triangle]);
    const std::optional<Vec2> escape_offset =
        find_escape_offset(agent, query_scratch[agent.profile_state->number].planner);
    const NeighbourList neighbours =
        escape_offset ? NeighbourList{} : find_neighbours(agents, proximity_grid, agent);
    DecisionContext decision{agent,        events, context, neighbours, now, is_in_requirement,
                             escape_offset};
    if (!escape_offset) update_before_tree(decision);
    agent.whisker_lengths = {};
    run_tree(decision);
}

} // namespace taut
