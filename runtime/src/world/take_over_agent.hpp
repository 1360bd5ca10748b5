#pragma once

// Puts one agent on a new map, for take_over.hpp. The agent keeps its path if it can still walk it.

#include "crowd/agent.hpp"

namespace taut {

// `agent` must be a copy of `old`, with the new world's profile state, a filter, and a copy of the
// follower.
void take_over_agent(Agent& agent, const Agent& old, double now);

} // namespace taut
