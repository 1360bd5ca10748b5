#pragma once

// Agents that are sent to one spot cannot all stand on it, so they gather round it. An agent has
// arrived once it is held up against one that has settled nearer, provided that the gathering is
// packed. If there is still room well inside its own distance, as in a hall behind a door, it asks
// for room instead, and those who are there step aside for it (right_of_way.hpp).
// A gathering that fills the landing of a link carries on at its start (world/crossings.cpp).

#include "crowd/neighbour_list.hpp"

namespace taut {

enum class Gathering : std::uint8_t { not_met, has_room, joined };

// Sends an agent that has made room back towards the target, once its neighbours have all settled.
void close_up_if_calm(Agent& agent, const NeighbourList& neighbours, double now);

// Ends the agent's journey where it stands, as one of those round its target.
void join_gathering(Agent& agent);

// The agent must have a path.
Gathering meet_gathering(const QueryContext& context, const Agent& agent, const CrowdView& crowd,
                         const NeighbourList& neighbours);

} // namespace taut
