#pragma once

// Collects the events that agents raise during one step, which `World::step` then returns to the
// game. An agent raises at most one event of each kind in a step, so the log has a fixed size.

#include "crowd/agent.hpp"

#include <bit>
#include <span>

namespace taut {

constexpr std::uint16_t bit_for(EventKind kind) {
    return static_cast<std::uint16_t>(1U << static_cast<unsigned>(kind));
}

// Notes an event on the agent itself, unless it has raised one of this kind in this step. It is
// safe while other agents decide. The kind must be one whose details follow from the agent's state.
inline void raise(Agent& agent, EventKind kind) {
    const std::uint16_t bit = bit_for(kind);
    if ((agent.reported_events & bit) == 0) agent.unlogged_events |= bit;
}

class EventLog {
public:
    EventLog(std::uint32_t max_agents, Arena& arena)
        : events_(arena.allocate<Event>(std::size_t{max_agents} * kind_count)) {}

    // Adds an event, unless the agent has already raised one of this kind. The `kind` and the
    // `agent` of `details` are filled in here.
    void record(Agent& agent, EventKind kind, Event details = {}) {
        const std::uint16_t bit = bit_for(kind);
        // The log can fill only if watchers replace agents over and over within one step.
        if ((agent.reported_events & bit) != 0 || count_ == events_.size()) return;
        agent.reported_events |= bit;
        details.kind = kind;
        details.agent = agent.id;
        events_[count_++] = details;
    }

    // Adds the events that the agent has noted with `raise`.
    void collect(Agent& agent) {
        for (unsigned left = std::exchange(agent.unlogged_events, 0); left != 0; left &= left - 1) {
            const auto kind = static_cast<EventKind>(std::countr_zero(left));
            record(agent, kind, kind == EventKind::link ? link_details(agent) : Event{});
        }
    }

    [[nodiscard]] std::span<const Event> events() const { return events_.first(count_); }

    // Empties the log, and lets its agents raise events again. `find_agent(id)` returns a pointer
    // to the agent, or null if it has been removed.
    template <class FindAgent> void clear(FindAgent find_agent) {
        for (const Event& event : events()) {
            if (Agent* const agent = find_agent(event.agent)) agent->reported_events = 0;
        }
        count_ = 0;
    }

private:
    static constexpr std::size_t kind_count = static_cast<std::size_t>(EventKind::lost_ground) + 1;

    static Event link_details(const Agent& agent) {
        const PathFollower& follower = *agent.path.follower;
        // An agent that others have kept from the link's start sets off from where it stands.
        const ProfileData& profile = agent.profile();
        const Vec3 link_start = profile.position_of(follower.corners[follower.next]);
        const Vec3 own_start = from_z_up(agent.journey.stop_place, profile.grid.up);
        return {.agent = {},
                .link = follower.link.value_or(LinkId{}),
                .start = distance(own_start, link_start) <= agent.length_scale() ? link_start
                                                                                 : own_start,
                .landing = profile.position_of(follower.landing)};
    }

    std::span<Event> events_;
    std::size_t count_ = 0;
};

} // namespace taut
