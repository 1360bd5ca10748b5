#pragma once

// Path following: keeps an agent aimed at the right corner of its path, notices when the path is
// no longer usable, and limits the speed for the turns ahead.
//
// This does the job of Detour's dtPathCorridor. Detour stores the polygons along the path, and
// pulls a string through them at each update. Taut's planner returns the corners themselves, so the
// follower stores those, and tests with raycasts which of them the agent can walk straight to. An
// agent that is pushed out of sight of its next corner plans again.

#include "crowd/agent.hpp"
#include "query/route.hpp"

namespace taut {

// Gives an agent the first corners of a plan, as far as its first link. The agent must be
// able to walk straight to the first corner after the start.
void set_path(const QueryContext& context, Agent& agent, const Route& route, double now);

// Whether the agent has reached or come round its next corner. Cheap enough for every substep.
inline bool is_past_corner(const Agent& agent) {
    return agent.leg.passing_line != Vec2{} &&
           cross(agent.leg.passing_line, agent.position - agent.leg.corner) >= 0;
}

// Skips corners for as long as the following one is in sight. Returns false if the agent must plan
// again, because it has lost its way or is running out of corners. The agent must have a path.
bool update_next_corner(const QueryContext& context, Agent& agent);

// Whether `follower.link` is open to the agent, with nothing solid on its far end.
bool can_take_link(const QueryContext& context, const PathFollower& follower);

// Computes `Agent::travel_direction`. The agent must have a path.
Vec2 travel_direction_of(const Grid& grid, const Agent& agent);

// What to do about a path after obstacles or gates have changed.
enum class PathCheck : std::uint8_t {
    keep,   // Nothing is known to be wrong, or the last plan is too recent to repeat on a chance.
    replan, // The path may be cut beyond the corners held, or a cheaper one may have opened.
    cut,    // Something lies across the corners held, or the link at their end cannot be taken.
};

// Checks the path against the changes since it was last checked. The agent must have a path.
PathCheck check_path(const QueryContext& context, Agent& agent, double now);

// The highest speed from which the agent can still make its turns, and stop at its goal, when it is
// `corner_distance` from its next corner.
double max_safe_speed(const Agent& agent, double corner_distance);

} // namespace taut
