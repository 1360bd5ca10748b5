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

// Gives an agent the corners of a plan from the index `first`, as far as its first link. The agent
// must be able to walk straight to that corner, which must not be past a link.
void set_path(const QueryContext& context, Agent& agent, const Route& route, std::size_t first,
              double now);

// The index of the last corner of a plan that comes before any link.
inline std::size_t last_before_link(const Route& route) {
    return route.links().empty() ? route.corners().size() - 1 : route.links()[0].from;
}

// Whether the agent has reached or come round its next corner. Cheap enough for every substep.
inline bool is_past_corner(const Agent& agent) {
    return agent.path.leg.passing_line != Vec2{} &&
           cross(agent.path.leg.passing_line, agent.body.position - agent.path.leg.corner) >= 0;
}

// Skips corners for as long as the following one is in sight. Returns false if the agent must plan
// again, because it has lost its way or is running out of corners. The agent must have a path.
bool update_next_corner(const QueryContext& context, Agent& agent);

// Makes `goal` the last corner, at an index that is either the present last or the one after it.
void set_path_end(const QueryContext& context, Agent& agent, std::uint32_t index, Location goal);

// Works out again what is cached about the current leg. Call it when the next corner changes, and
// when the agent's parameters or orders do. The agent must have a path.
void begin_leg(const QueryContext& context, Agent& agent);

// The corners that are still ahead of an agent that has a path.
inline std::span<const Location> remaining_corners(const PathFollower& follower) {
    return std::span(follower.corners).first(follower.count).subspan(follower.next);
}

// How far an agent that has a path must still walk to where it will stop.
inline double distance_to_go(const Agent& agent) {
    const CurrentLeg& leg = agent.path.leg;
    return distance(agent.body.position, leg.corner) + leg.length_after - leg.stopping_distance;
}

// Computes `Signals::travel_direction`. The agent must have a path.
Vec2 travel_direction_of(const Grid& grid, const Agent& agent);

// What to do about a path after obstacles or gates have changed.
enum class PathCheck : std::uint8_t {
    keep,   // Nothing is known to be wrong, or the last plan is too recent to repeat on a chance.
    replan, // The path may be cut beyond the corners held, or a cheaper one may have opened.
    cut,    // Something lies across the corners held, or the link at their end cannot be taken.
};

// Checks the path against the changes since it was last checked. The agent must have a path.
PathCheck check_path(const QueryContext& context, Agent& agent, double now);

// The fraction of its acceleration that an agent brakes with. The rest is left for steering.
constexpr double braking_fraction = 0.8;

// How much squared speed the agent can lose by braking over a distance, from v^2 = u^2 + 2as.
inline double squared_speed_lost_over(const Agent& agent, double distance) {
    return 2 * braking_fraction * agent.parameters.max_acceleration * distance;
}

// The square of the highest speed from which the agent can still make its turns, and stop at its
// goal, when it is `corner_distance` from its next corner.
inline double squared_safe_speed(const Agent& agent, double corner_distance) {
    const CurrentLeg& leg = agent.path.leg;
    double squared = leg.squared_corner_speed + squared_speed_lost_over(agent, corner_distance);
    if (leg.stopping_distance > 0 && !leg.passes_through) {
        // It aims this far inside the stopping distance, so that it gets there.
        constexpr double margin_radii = 0.05;
        const double to_go = corner_distance + leg.length_after - leg.stopping_distance +
                             margin_radii * agent.length_scale();
        squared = std::min(squared, squared_speed_lost_over(agent, std::max(0.0, to_go)));
    }
    return squared;
}

} // namespace taut
