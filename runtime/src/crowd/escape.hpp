#pragma once

// Finds the way out for a buried agent: one that is inside an obstacle, a shut door or impassable
// terrain, usually because the game has just put that there. No path can start from such a place,
// so each decision asks this first, and the move `get_out` walks the agent out.

#include "crowd/agent.hpp"
#include "query/path_planner.hpp"

#include <optional>

namespace taut {

// The offset from the agent to the first corner of its way out, in the level's units. Gives nothing
// if the agent is not buried, or if its island has no free point.
std::optional<Vec2> find_escape_offset(const Agent& agent, PathPlanner& planner);

} // namespace taut
