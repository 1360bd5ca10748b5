#pragma once

// Picks the leaps that become links, as a greedy spanner does. It goes through the candidates,
// shortest first, and takes one only if there is no way between its ends that is nearly as short:
// on foot, or by a leap that has been taken already. So links are evenly spaced along a ledge, and
// there is none beside a stair.

#include "bake/ground/padded_ground.hpp"
#include "runtime/internal/map.hpp"

namespace taut::bake {

// Leaps are in the level's units. Those with an end off the profile's ground are left out.
std::vector<Leap> choose_leaps(std::span<const Leap> candidates, const ProfileData& profile);

} // namespace taut::bake
