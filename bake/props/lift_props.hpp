#pragma once

// Lifts props out of a profile's ground: it fills their holes, and triangulates the ground again
// without their vertices. runtime/src/map/props.hpp says why.

#include "bake/ground/padded_ground.hpp"

namespace taut::bake {

// `profile` must be `ground`, loaded with its snap walls. Returns whether there were any props. If
// so, the ground has a new surface and detail mesh, and `profile` no longer matches it.
bool lift_props(const ProfileData& profile, PaddedGround& ground);

} // namespace taut::bake
