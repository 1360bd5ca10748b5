#pragma once

// Local avoidance: where an agent that follows its path chooses its direction and speed among its
// neighbours. steering.hpp then turns that choice into a velocity at each substep.
//
// The method is sampled velocity obstacles, scored by time to collision, as in DetourCrowd's
// dtObstacleAvoidanceQuery. Detour samples many velocities. Here there are at most seven samples,
// called whiskers, all at full speed, and the speed is chosen afterwards from how far the best one
// is free. Three rules for crowds are added: agents keep right of oncoming ones, which forms lanes;
// they keep a little personal space; and they stop pressing on a queue that has stalled.

#include "base/angles.hpp"
#include "context/query_context.hpp"
#include "crowd/agent.hpp"
#include "crowd/neighbour_list.hpp"

namespace taut {

// Each whisker's rotation from the direction of the next corner, as (cosine, sine). Straight on
// comes first, then right before left, and the earlier whisker wins a tie.
constexpr std::array<Vec2, whisker_count> whisker_turns{Vec2{1, 0},
                                                        direction_at(degrees(-15)),
                                                        direction_at(degrees(15)),
                                                        direction_at(degrees(-40)),
                                                        direction_at(degrees(40)),
                                                        direction_at(degrees(-75)),
                                                        direction_at(degrees(75))};

// Chooses how the agent will follow its path until its next decision. The agent must have a path,
// with `desired_direction` pointing at the next corner and `whisker_lengths` cleared. This fills
// those lengths in, and updates `keep_right_until` and `queue_progress_at` from the agents ahead.
SteeringIntent choose_steering(const QueryContext& context, const NeighbourList& neighbours,
                               Agent& agent, double now);

// How far the agent can go along `offset` before a wall or an obstacle stops it, in the level's
// units, or infinity if it can go all the way. Vaults do not stop an agent whose leg crosses one.
double free_distance(const QueryContext& context, const Agent& agent, Vec2 offset);

} // namespace taut
