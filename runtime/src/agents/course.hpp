#pragma once

#include "agents/agent.hpp"
#include "file/profile_data.hpp"
#include "search/search.hpp"

#include <optional>

namespace taut {

// Nothing if the goal cannot be reached.
std::optional<Course> plan_course(const ProfileData& level, Search& search, const Agent& agent,
                                  Location goal);

// Moves on to the next corner, if the agent has just come round this one. Cheap enough for every
// step.
void pass_corner(const ProfileData& level, Agent& agent);

// Skips to the farthest corner in sight. False if the agent has lost its way and must plan again.
bool look_ahead(const ProfileData& level, Agent& agent);

// The most speed from which the agent can still make its turns, and stop at its goal.
double safe_speed(const Agent& agent, double corner_distance);

} // namespace taut
