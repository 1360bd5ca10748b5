#pragma once

// Tracks whether an agent is getting anywhere, and notices when it has arrived. It also sends a
// displaced agent back to its place.
//
// Progress means beating the shortest remaining distance so far. Two times record it.
// `PathState::own_progress_at` is the agent's own, and triggers claims to the right of way.
// `Signals::queue_progress_at` is also copied from neighbours, so that an agent at the back of a
// moving queue does not count as stuck.

#include "context/query_context.hpp"

#include "crowd/neighbour_list.hpp"

namespace taut {

// An agent that has stepped aside lets the other pass for this long before it goes back.
constexpr double pause_after_giving_way_seconds = 0.5;

// An agent arrives this near to its goal, which is well inside the displacement that would send it
// back to its place.
constexpr double arrival_radii = 0.1;

// Starts measuring progress afresh, and makes the agent's next decision due at once.
void reset_progress(Agent& agent, double now);

// Measures progress at a decision, and reports the agent if it is stuck. Stops it if it has come up
// behind those who have taken its goal, or cannot get back to its place. It must have a path.
void update_progress(const QueryContext& context, Agent& agent, const CrowdView& crowd,
                     const NeighbourList& neighbours);

// Requests a plan if the agent has been pushed off its place, or is blocked and a way may have
// opened. The agent must have no path.
void request_plan_if_needed(Agent& agent, double now);

// Whether the agent is blocked or has arrived short, and something in its way has since gone or
// opened.
bool may_be_unblocked(Agent& agent);

// Raises `stuck` if the agent's queue has made no progress for long. It does so once for each jam.
void report_if_stuck(Agent& agent, double now);

// Whether an agent that has a path has come to where it is to stop.
inline bool has_reached_end(const Agent& agent) {
    const CurrentLeg& leg = agent.path.leg;
    if (!leg.ends_at_goal && leg.stopping_distance == 0) return false;
    const double tolerance = agent.length_scale() * (leg.passes_through ? 1 : arrival_radii);
    const double reach = std::max(tolerance, leg.stopping_distance) - leg.length_after;
    const Vec2 to_corner = leg.corner - agent.body.position;
    return reach >= 0 && dot(to_corner, to_corner) <= reach * reach;
}

// Stops an agent for which `has_reached_end` holds, unless its target has moved on.
void arrive(Agent& agent);

} // namespace taut
