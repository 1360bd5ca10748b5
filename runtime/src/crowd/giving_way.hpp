#pragma once

// Chooses the direction in which an agent makes room for others, for the move `give_way`. It either
// steps out of one neighbour's lane, or retreats from a deadlock. Which neighbour it must step
// aside for is decided in right_of_way.hpp.

#include "context/query_context.hpp"
#include "crowd/neighbour_list.hpp"

#include <optional>

namespace taut {

// The unit direction that takes the agent out of the mover's lane. If walls leave no room at the
// side, it is the most open direction, preferably along the lane and away from the mover.
Vec2 step_aside_direction(const QueryContext& context, const Agent& agent,
                          const NeighbourList& neighbours, const Neighbour& mover);

// Breaks the deadlocks that no rule resolves, such as a bystander pinned in a corner, by randomised
// back-off: the agents in one back away at random, for longer each time. This starts a retreat or
// joins a neighbour's if one is due, and gives the unit direction to go for as long as it lasts.
std::optional<Vec2> update_retreat(const QueryContext& context, Agent& agent,
                                   const NeighbourList& neighbours, double now);

} // namespace taut
