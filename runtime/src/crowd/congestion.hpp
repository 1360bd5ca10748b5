#pragma once

// Spreads a crowd over routes that are nearly as short, when the shortest has a queue.
//
// Twice a second a census looks for agents that the crowd has slowed, and finds the narrow place
// ahead of them: a bottleneck. It counts the agents whose paths go through each one, by their
// distance from it, which gives the time that a newcomer would wait there. A few of those with long
// waits then plan again, with each wait as a toll on the bottleneck (planning_view.hpp). If they
// find better ways, more are sent after them, and if not, fewer. So a queue that has no way round
// costs next to no searches.
//
// A drop or a jump that has a queue is a bottleneck too, so a crowd spreads along a ledge. An
// authored link is not, since a game may gather a squad at a lift on purpose.

#include "crowd/links.hpp"

namespace taut {

struct Bottleneck {
    // Agents are counted in rings round it. Each ring is wider than the last by a fixed ratio.
    static constexpr std::size_t ring_count = 16;

    std::uint32_t profile = none; // The number of its profile's state, or `none` if it is unused.
    std::array<Point, 2> ends{};  // It is a line from wall to wall, on the profile's grid.
    std::uint32_t link = none;    // If it is the start of this link, it has no ends.
    Place centre;
    double first_ring = 0;        // The radius of the innermost ring.
    double seconds_per_agent = 0; // How long each takes to get through, when there is a queue.
    double jammed_at = 0;         // When an agent was last slowed before it.
    double progress_at = 0;       // When the queue before it last moved.
    double next_diversion_at = 0;
    std::uint32_t diversions = 1; // How many agents the next census sends to look for another way.
    std::array<std::uint32_t, ring_count> counts{}; // Of the agents within each ring.

    [[nodiscard]] std::size_t ring_at(Vec2 position) const;
    // How many seconds the agent would wait here, beyond the time that it takes to walk here.
    [[nodiscard]] double delay_for(const Agent& agent, double now) const;
};

class Congestion {
public:
    static constexpr std::uint32_t max_bottlenecks = 16;
    // A shorter delay is not worth a search, or a change of mind.
    static constexpr double min_delay_seconds = 2;

    [[nodiscard]] std::span<const Bottleneck> bottlenecks() const { return bottlenecks_; }

    // Notes whether the agent is slowed, and which bottleneck it is heading for. It has a path. If
    // agents who will not make way are holding it up, it asks for a plan that goes round them.
    void observe(Agent& agent, const NeighbourList& neighbours, double now) const;

    // Takes the census if it is due, and calls `request_plan(agent)` for each agent that it
    // diverts.
    template <class RequestPlan>
    void update(std::span<Agent> agents, const LinkTraffic& links, double now,
                RequestPlan request_plan) {
        if (!take_census(agents, links, now)) return;
        for (std::size_t i = 0, first = first_to_ask(agents, now); i < agents.size(); ++i) {
            if (Agent& agent = agents[(first + i) % agents.size()]; diverts(agent, now))
                request_plan(agent);
        }
    }

    // Learns from the new path of an agent that pays tolls.
    void note_new_path(Agent& agent, double now);

private:
    template <class Coder> friend struct PlanFormat;

    static std::size_t first_to_ask(std::span<const Agent> agents, double now);
    // Counts those who are heading for each bottleneck, and looks for new ones ahead of the slowed.
    void count_queues(std::span<Agent> agents, const LinkTraffic& links, double now);
    // Returns false if no census was due, or no agent is to be diverted.
    bool take_census(std::span<Agent> agents, const LinkTraffic& links, double now);
    bool diverts(Agent& agent, double now);
    void add_bottleneck_before(Agent& agent, double now);
    void add_link_queue(const Agent& agent, const LinkRules& rules, double now);
    // Takes a place for a new bottleneck, if one is free.
    void add(const Agent& agent, Bottleneck bottleneck, double now);
    [[nodiscard]] std::uint32_t first_on_path(const Agent& agent) const;

    std::array<Bottleneck, max_bottlenecks> bottlenecks_{};
    double next_census_at_ = 0;
    std::array<std::uint32_t, max_bottlenecks>
        quotas_{}; // Scratch: the diversions left in this census.
};

} // namespace taut
