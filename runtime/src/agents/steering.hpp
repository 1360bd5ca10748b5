#pragma once

#include "agents/agent.hpp"
#include "agents/neighbours.hpp"
#include "file/profile_data.hpp"
#include "search/search.hpp"

namespace taut {

// Whiskers and the course are looked at this often, and between times the last intent holds.
double thinking_interval(const Agent& agent);

// Updates an agent's course and intent, and changes nothing that another agent reads.
void think(const ProfileData& level, Search& search, std::span<const Agent> agents,
           const Neighbours& neighbours, Agent& agent);

// The velocity for the next moment: as near to what the agent wants as its acceleration allows.
Vec2 steered_velocity(const ProfileData& level, const Agent& agent, double seconds);

bool is_at_goal(const ProfileData& level, const Agent& agent);

} // namespace taut
