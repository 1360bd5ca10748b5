#pragma once

// Converts agents and obstacles to the public structs by which a game reads them.

#include "crowd/agent.hpp"

namespace taut {

// These implement `World`'s `state_of`, `path_of` and `obstacle_of`.
AgentState read_state(const Agent& agent);
AgentPath read_path(const Agent& agent, std::span<Vec3> corners);
ObstacleState read_obstacle(const ProfileData& profile, const Obstacle& obstacle,
                            std::span<Vec3> points);

} // namespace taut
