#pragma once

// Tracks whether an agent is getting anywhere, and ends its journey: at its goal, at the back of a
// crowd that has taken the goal, or on command. It also sends a displaced agent back to its place.
//
// Progress means beating the shortest remaining distance so far. Two times record it.
// `Agent::own_progress_at` is the agent's own, and triggers claims to the right of way.
// `Agent::queue_progress_at` is also copied from neighbours, so that an agent at the back of a
// moving queue does not count as stuck.

#include "context/query_context.hpp"
#include "crowd/event_log.hpp"
#include "crowd/neighbour_list.hpp"

namespace taut {

// An agent that has stepped aside lets the other pass for this long before it goes back.
constexpr double pause_after_giving_way_seconds = 0.5;

// Starts measuring progress afresh, and makes the agent's next decision due at once.
void reset_progress(Agent& agent, double now);

// Measures progress at a decision, and reports the agent if it is stuck. Stops it if it has come up
// behind those who have taken its goal, or cannot get back to its place. It must have a path.
void update_progress(const QueryContext& context, Agent& agent, const NeighbourList& neighbours,
                     double now, EventLog& events);

// Requests a plan if the agent has been pushed off its place, or is blocked and a way may have
// opened. The agent must have no path.
void request_plan_if_needed(Agent& agent, double now);

// Whether the agent is blocked, and something that blocked it has since gone or opened.
bool may_be_unblocked(Agent& agent);

// Raises `stuck` if the agent's queue has made no progress for long. It does so once for each jam.
void report_if_stuck(Agent& agent, double now, EventLog& events);

// Makes the agent idle. Its target becomes the place where it will come to rest.
void halt(Agent& agent);

// Stops an agent that has reached the end of its path, and raises `arrived` if it was en route.
void check_arrival(Agent& agent, EventLog& events);

} // namespace taut
