#pragma once

// The few nearest agents, which are all that an agent takes into account in a decision. The list is
// gathered from the proximity grid once for each decision, and is then shared by local avoidance,
// right of way and the tracking of progress. DetourCrowd's counterpart is dtCrowdNeighbour.

#include "base/slot_map.hpp"
#include "crowd/agent.hpp"
#include "crowd/proximity_grid.hpp"

#include <span>

namespace taut {

// How far an agent looks for neighbours, and how long its whiskers are. A longer range makes agents
// react earlier, but costs more to search.
constexpr double avoidance_range_radii = 8;

// The whole crowd, at one substep. While agents decide, each may read only the others' `body` and
// `presence`.
struct CrowdView {
    const SlotMap<Agent>& agents;
    const ProximityGrid& proximity_grid;
    double now = 0;
};

// Another agent, relative to the one that is deciding.
struct Neighbour {
    const Body* body = nullptr;
    const Presence* presence = nullptr;
    Vec2 offset;                 // From the deciding agent's centre to this one's.
    double distance = 0;         // The length of `offset`.
    double contact_distance = 0; // The distance between centres when they touch.

    // The space between the two bodies. It is negative if they overlap.
    [[nodiscard]] double gap() const { return distance - contact_distance; }
};

struct NeighbourList {
    // The limit bounds the cost of a decision. In a crowd, those farther off are hidden behind the
    // nearest anyway.
    static constexpr std::size_t capacity = 8;
    std::array<Neighbour, capacity> nearest; // Nearest first.
    std::size_t count = 0;

    [[nodiscard]] std::span<const Neighbour> all() const { return std::span(nearest).first(count); }
};

// Finds the nearest agents on the same floor as `agent`, which must be one of the crowd. An
// agent of radius 0 has no neighbours. This also updates `agent.avoidance.neighbour_search_radius`.
NeighbourList find_neighbours(const CrowdView& crowd, Agent& agent);

// Those who queue for a link never count as held up. One who is going elsewhere must not learn that
// from them, or it would wait for ever among them.
inline bool may_share_progress(const Agent& agent, const Neighbour& other) {
    return other.presence->activity != Activity::queued ||
           (other.presence->link == agent.presence.link && !agent.journey.ticket.has_turn());
}

// Whether another body keeps the agent from standing on its target.
inline bool covers_target(const Agent& agent, const Body& other) {
    return distance(other.place(), agent.journey.target) < agent.body.radius + other.radius;
}

// Whether two agents' targets are too close together for both to stand on them.
inline bool share_a_target(Place target, Place other_target, double contact_distance) {
    // This is a little under 1, so that targets at which the bodies would just touch are distinct.
    constexpr double squared_contact_fraction = 0.9;
    return squared_distance(target, other_target) <
           squared_contact_fraction * contact_distance * contact_distance;
}

inline bool share_a_target(const Agent& agent, const Neighbour& other) {
    return share_a_target(agent.journey.target, other.presence->target, other.contact_distance);
}

inline bool share_a_target(const Agent& agent, const Agent& other) {
    return share_a_target(agent.journey.target, other.journey.target,
                          agent.body.radius + other.body.radius);
}

} // namespace taut
