#pragma once

// Serves agents' requests for paths, which is the job of DetourCrowd's dtPathQueue. Other code sets
// `PathState::plan_request`, and the world then lists the agent here. One plan runs at a time
// (agent_plan.hpp), and one that outlasts a step's budget goes on in the next step. The request
// stays set until its plan is done. A plan for one of a group is then offered to the rest.

#include "crowd/agent_plan.hpp"
#include "crowd/event_log.hpp"

namespace taut {

class PathQueue {
public:
    PathQueue(const ProfileStates& profile_states, std::uint32_t max_agents, Arena& arena);

    // Adds a step's budget. Work that went past the last budget is taken from this one.
    void add_budget(std::uint32_t work);

    [[nodiscard]] bool is_listed(const Agent& agent) const { return listed_.has(agent.id.slot); }
    void list(const Agent& agent) { listed_.add(agent.id.slot); }
    // This must come before the changes to the obstacles are committed.
    void note_edits(const Obstacles& obstacles);

    // Serves requests round robin, so that no agent waits for ever, until the budget is spent.
    void serve(const CrowdView& crowd, Congestion& congestion, EventLog& events);

private:
    template <class Coder> friend struct PlanFormat;

    // The plan that is running, and what it took for granted.
    struct Job {
        AgentId agent;
        Place target;
        Orders orders;
        bool is_to_target = false;   // If not, the agent is going back to its stop place.
        std::uint32_t log_place = 0; // The end of the change log when it began.
        bool must_restart = false;   // Whether an obstacle that it sees has changed.
        bool has_restarted = false;
        // Once its own agent has the path, the group that it is being offered to, and the next slot
        // to try.
        std::uint32_t group = 0;
        std::uint32_t next_member = 0;
    };

    Agent* next_in_turn(const CrowdView& crowd, std::uint32_t& slots_left);
    void begin(Agent& agent, const CrowdView& crowd, const Congestion& congestion, bool is_restart);
    [[nodiscard]] bool is_still_wanted(const Agent& agent, PlanOutcome outcome);
    void finish(Agent& agent, PlanOutcome outcome, double now);
    void follow(Agent& agent, std::size_t first_corner, double now);
    void note_refusal(Agent& agent, PlanOutcome outcome);
    void offer_to_next_member(const CrowdView& crowd);
    void serve_group(const CrowdView& crowd);
    void advance_job(Agent& agent, double now, Congestion& congestion, EventLog& events);
    [[nodiscard]] QueryContext metered(const Agent& agent);

    AgentPlan plan_;
    BitSet listed_; // The slots of the agents that may have requests.
    std::optional<Job> job_;
    Ticks ticks_ = 0;
    Ticks until_ = 0;
    std::uint32_t cursor_ = 0; // The slot after that of the last agent to have had its turn.
};

} // namespace taut
