#pragma once

// Turns an agent's steering intent into its velocity, at every substep. The intent changes only at
// a decision (see local_avoidance.hpp), but it is relative to the direction of the next corner, so
// the agent keeps tracking its path in between.

#include "crowd/agent.hpp"

namespace taut {

// The velocity that the agent wants for a substep of this length.
Vec2 desired_velocity(const Agent& agent, double seconds);

// The way that the agent faces after turning for this long.
Vec2 turned_facing(const Agent& agent, double seconds);

// The velocity for the next substep: as near to the desired one as the agent's acceleration allows.
Vec2 steered_velocity(const Agent& agent, double seconds);

} // namespace taut
