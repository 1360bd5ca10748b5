#pragma once

// One agent's plan, from the choice of its end to the search's answer. It runs in slices of a fixed
// size, in a view that does not change (planning_view.hpp), so the number of slices says all there
// is to know about a search that is under way. A save holds that number, and not the search.

#include "crowd/planning_view.hpp"
#include "query/partial_goal.hpp"

namespace taut {

// What a plan is for, and how far it has got. Places are on the grid.
struct PlanTask {
    std::uint32_t profile = 0; // The number of the agent's profile state.
    Location from;
    std::optional<Location> to; // Empty if no free ground is near enough to plan to.
    bool is_partial = false;    // Whether to try other ends if that one is refused.
    bool ends_short = false;    // Whether `to` is such another end.
    Place partial_goal;         // What those ends are to be near.
    Refusals refusals{};
    // The obstacles that may have moved or covered the goal, or that earlier ends were refused for.
    ObstacleMask obstacles_met{};
    std::uint32_t slices = 0; // How many the search for `to` has had.
};

class AgentPlan {
public:
    AgentPlan(const ProfileStates& profile_states, bool has_agents, Arena& arena);

    // Starts a plan to the agent's target, or else back to its stop place. These two add their work
    // to `meter`.
    void begin(const Agent& agent, bool is_to_target, const CrowdView& crowd,
               const Congestion& congestion, Ticks& meter);
    // Plans until there is an answer, or the meter reaches `until`. It may go past that by a slice.
    PlanOutcome advance(Ticks& meter, Ticks until);

    [[nodiscard]] PlanningView& view() { return *view_; }
    [[nodiscard]] const PlanTask& task() const { return task_; }
    // These describe the answer.
    [[nodiscard]] const Route& route() const { return planners_[task_.profile].route(); }
    [[nodiscard]] ObstacleMask obstacles_met() const;

private:
    template <class Coder> friend struct PlanFormat;

    [[nodiscard]] QueryContext context(Ticks& meter) const {
        return view_->context(states_[task_.profile], meter);
    }
    void begin_search(Ticks& meter);
    void run_slice(Ticks& meter);
    void aim_at_next_partial_end(Ticks& meter);

    std::span<const ProfileState> states_;
    std::span<PathPlanner> planners_; // One for each profile.
    PlanningView* view_ = nullptr;    // Null if the world can have no agents.
    PlanTask task_;
    PlanOutcome outcome_ = PlanOutcome::unreachable;
    bool must_replay_ = false; // Whether the planner has yet to catch up with a restored task.
};

} // namespace taut
