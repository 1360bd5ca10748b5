#pragma once

// Finds the way out for a buried agent: one that is inside an obstacle, a shut door or impassable
// terrain, usually because the game has just put that there. No path can start from such a place,
// so each decision asks this first, and the move `get_out` walks the agent out.

#include "crowd/agent.hpp"
#include "query/path_planner.hpp"

namespace taut {

struct Escape {
    Vec2 offset; // To the first corner of the way out, in the level's units. It is zero if there is
                 // none.
    bool crosses_obstacles = false; // Whether every way out leads through further obstacles.
};

// The agent must be buried.
Escape find_escape(const Agent& agent, PathPlanner& planner);

} // namespace taut
