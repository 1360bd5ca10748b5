#pragma once

// Serves agents' requests for paths, which is the job of DetourCrowd's dtPathQueue. Other code only
// sets `Agent::plan_request`. One plan runs at a time, and one that outlasts a step's budget goes
// on in the next step. The request stays set until its plan is done.

#include "base/slot_map.hpp"
#include "crowd/event_log.hpp"
#include "query/path_planner.hpp"

namespace taut {

class PathQueue {
public:
    PathQueue(const ProfileStates& profile_states, bool has_agents, Arena& arena);

    // Adds a step's budget. Work that went past the last budget is taken from this one.
    void add_budget(std::uint32_t work);
    // Serves requests round robin, so that no agent waits for ever, until the budget is spent.
    // Returns whether any may be left.
    bool serve(const SlotMap<Agent>& agents, double now, EventLog& events);

private:
    // The plan that is running, and what it took for granted.
    struct Job {
        AgentId agent;
        Place target;
        Activity activity = Activity::idle;
        bool is_to_target = false;        // If not, the agent is going back to its stop place.
        bool has_goal = false;            // False if no free ground is near enough to plan to.
        std::uint32_t log_place = 0;      // The end of the change log when it began.
        std::uint32_t last_log_place = 0; // The same at its latest slice.
        ObstacleMask near_goal{};         // The obstacles that may have moved or covered the goal.
    };

    [[nodiscard]] QueryContext context_for(const Agent& agent);
    void begin(const Agent& agent, bool is_to_target);
    void finish(Agent& agent, PlanOutcome outcome, double now, EventLog& events);
    void follow(Agent& agent, const Route& route, double now);

    std::span<PathPlanner> planners_; // One for each profile.
    QueryFilter* filter_;             // A copy of the agent's, which the game may change meanwhile.
    std::optional<Job> job_;
    Ticks ticks_ = 0;
    Ticks until_ = 0;
    std::uint32_t cursor_ = 0; // The index of the last agent to have had its turn.
};

} // namespace taut
