#pragma once

// The commands that give agents somewhere to go. None plans a path: it makes a request, which a
// later substep serves. Like those of commands.hpp, they change nothing if they fail, and the
// caller must then call `note_change`.

#include "world/simulation.hpp"

namespace taut {

// Whether a stopping distance is in range. False for NaN.
bool is_valid_distance(double distance);

// These refuse an agent that is fixed or driven. Unless the order is partial, `send_agent` also
// refuses a goal on an island that no links lead to. Obstacles and gates are not considered until
// the path is planned.
WorldError send_agent(Agent& agent, Vec3 goal, const GoalOptions& options);
WorldError follow_agent(Agent& agent, const Agent& leader, double stopping_distance);
// The obstacle must exist.
WorldError approach_obstacle(Agent& agent, ObstacleId id, double stopping_distance);

// Leaves the agent `idle` or `holding`. It refuses one that is driven.
WorldError stop_agent(Agent& agent, Activity activity);

// Implements `World::send_group`, and calls `note_change` itself.
WorldResult<std::size_t> send_agents_together(Simulation& world, std::span<const AgentId> ids,
                                              Vec3 goal, const GroupOptions& options);

} // namespace taut
