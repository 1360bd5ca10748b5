#pragma once

// Takes agents over obstacles that can be vaulted, such as fences. Such an obstacle stops an agent
// like any other unless its activity is `vaulting`, so all that this file does is to switch that
// activity on and off, and tell the game. The agent crosses by following its path as usual.

#include "context/query_context.hpp"
#include "crowd/event_log.hpp"

namespace taut {

// Starts a vault, and raises `vault`, as the agent gets to the obstacle's padded edge. Ends it once
// the agent is across. The agent must be en route, with a path. `seconds` is the substep's length.
void update_vault(const QueryContext& context, Agent& agent, double seconds, EventLog& events);

} // namespace taut
