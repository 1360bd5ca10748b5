#pragma once

#include "agents/journal.hpp"
#include "obstacles/ground.hpp"

namespace taut {

// Starts a vault as the agent gets to the obstacle's edge, and ends it once the agent is across.
void check_vault(const Ground& ground, Agent& agent, double seconds, Journal& journal);

} // namespace taut
