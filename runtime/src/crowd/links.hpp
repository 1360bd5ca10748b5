#pragma once

// Takes agents over links, which Detour calls off-mesh connections.
//
// An agent that comes near its link, or up to the queue for it, takes a ticket. Whenever the link
// has room, the oldest ticket gets its turn, and the others move up and wait. The agent whose turn
// it is walks to the link's start, and raises an event, so that the game has the chance to move it
// across. Otherwise the world carries it, and puts it down at the far end once there is room.

#include "crowd/neighbour_list.hpp"

namespace taut {

// Gives the agent a ticket if it is near its link. Its current leg must end at one.
void take_ticket_if_near(Agent& agent, double now);

// Gives the agent a ticket if it has come up behind the queue for its link. It must have a path.
void join_queue_if_met(Agent& agent, const NeighbourList& neighbours, double now);

// Whether the agent is queued, and has moved up as far as it can.
bool must_stand_in_queue(const Agent& agent, const NeighbourList& neighbours);

// Whether the agent's link is open to it, with nothing solid on its far end. It must have a link.
bool can_take_link(const QueryContext& context, const PathFollower& follower);

inline bool is_default(const LinkRules& rules) {
    return rules.capacity == LinkRules{}.capacity && rules.seconds == LinkRules{}.seconds;
}

// Each link's rules, and the turns that are taken at it.
class LinkTraffic {
public:
    LinkTraffic(const MarkTable& marks, bool has_agents, Arena& arena);

    [[nodiscard]] std::span<LinkRules> rules() const { return rules_; }
    [[nodiscard]] const LinkRules& rules_for(const Agent& agent) const {
        return rules_[link_of(agent)];
    }

    // Gives out turns, and starts the crossings of those who have reached their links, or would
    // within `seconds`. `users` must be all the agents that have tickets or are on links.
    void admit(std::span<Agent* const> users, double now, double seconds);

private:
    // One link's users, as of the latest `admit`.
    struct Load {
        std::uint32_t crossing = 0;
        std::uint32_t leaving =
            0; // Those of them who are so nearly across that the next may walk up.
        std::uint32_t promised = 0; // Those who have their turns, and will take time to cross.
        Agent* next = nullptr;      // The holder of the oldest ticket that has not had its turn.
    };

    static std::uint32_t link_of(const Agent& agent) {
        return number_of(agent.path.follower->link.value_or(LinkId{}));
    }
    [[nodiscard]] bool crosses_at_once(const Agent& agent) const {
        return !agent.parameters.waits_at_links && rules_for(agent).seconds == 0;
    }
    void count_users(std::span<Agent* const> users, double now);
    void update_turn(Agent& agent, double now);

    std::span<LinkRules> rules_;
    std::span<Load> loads_;
};

// Whether the game has carried the agent across, and left it on the ground, though not on the
// landing itself.
bool is_left_on_far_ground(const Agent& agent, double now);

// Moves an agent that the world carries along its link. Returns whether its time there is up.
bool carry_along_link(Agent& agent, double link_seconds, double now);

// A place at or near one end of the agent's link where it would overlap no other agent. Gives
// nothing if all the places tried are taken.
std::optional<Location> find_room_at(Location end, const Agent& agent, const CrowdView& crowd,
                                     bool may_land_beside);

// Whether an agent that has arrived at the same target stands on the far end of the agent's link.
bool is_landing_in_gathering(const Agent& agent, const CrowdView& crowd);

// Has those who stand round the far end of the agent's link back away from it.
void clear_landing(const Agent& agent, const CrowdView& crowd);

} // namespace taut
