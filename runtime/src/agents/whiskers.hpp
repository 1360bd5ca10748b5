#pragma once

#include "agents/agent.hpp"
#include "agents/neighbours.hpp"
#include "base/angles.hpp"
#include "file/profile_data.hpp"

namespace taut {

// Rotations from the way to the next corner. Straight on comes first, then right before left.
constexpr std::array<Vec2, whisker_count> whisker_turns{Vec2{1, 0},
                                                        direction_at(degrees(-15)),
                                                        direction_at(degrees(15)),
                                                        direction_at(degrees(-40)),
                                                        direction_at(degrees(40)),
                                                        direction_at(degrees(-75)),
                                                        direction_at(degrees(75))};

// Feels ahead for walls, and for where the neighbours will be, and picks the best way to go.
Intent feel_ahead(const ProfileData& level, std::span<const Agent> agents,
                  const Neighbours& neighbours, const Agent& agent);

} // namespace taut
