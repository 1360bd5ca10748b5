#pragma once

// Agents and pushable obstacles, such as crates. Paths ignore these, so an agent walks into one and
// slides it out of the way, without turning it. The simulation calls these after the agents have
// decided, and before the agents move.

#include "crowd/agent.hpp"
#include "obstacles/obstacles.hpp"

namespace taut {

// If the agent is walking into a pushable obstacle, moves that by part of the agent's travel,
// according to their masses. An obstacle that holds the agent up is marked as jammed, so that paths
// go round it.
void push_obstacle_ahead(const ProfileStates& profile_states, const Agent& agent, double now,
                         double seconds);

// Whether the agent is trying to walk, and neither it nor its queue has got anywhere for a while.
bool is_stalled(const Agent& agent, double now);

// Marks as jammed a pushable obstacle that a stalled agent touches. It may be wedged between one
// and a wall, where it cannot push. Returns whether there was one.
bool jam_obstacles_beside(const ProfileStates& profile_states, const Agent& agent, double now);

// The agent's velocity, changed if need be to carry it out of an obstacle that was pushed onto it.
Vec2 velocity_out_of_pushable(const Agent& agent, double seconds);

} // namespace taut
