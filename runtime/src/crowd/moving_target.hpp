#pragma once

// Keeps an agent on its way to a target that moves, without a search for each move. Setting the
// target only stores it. The agent's next decision moves the end of its path, as
// dtPathCorridor::moveTargetPosition does, and asks for a new plan only when the old one may have
// gone out of date.

#include "base/slot_map.hpp"
#include "crowd/agent.hpp"

namespace taut {

// Gives an agent orders, and a target whose nearest ground is `location`. It goes on with a vault
// or a link, and keeps its path until a new one is ready. It must be neither fixed nor driven.
void set_target(Agent& agent, Place target, Location location, const Orders& orders);

// The ground that a leader is on or over, and where that is on its follower's mesh. If there is
// none, the place is the leader's own.
std::pair<Place, std::optional<Location>> ground_under_leader(const Agent& agent,
                                                              const Agent& leader);

// Moves the target of an agent that follows another, or has it give up if its leader has gone.
// Of the leader, this reads only the body.
void follow_leader(Agent& agent, const SlotMap<Agent>& agents);

// Brings the path up to date, for an agent whose `has_target_moved` is set. It must have a path.
void bend_path_to_target(const QueryContext& context, Agent& agent);

} // namespace taut
