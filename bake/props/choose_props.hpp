#pragma once

// Chooses which of a mesh's holes become props (runtime/src/map/props.hpp). A query pays for each
// prop that its path meets, whereas the network pays for each pair of holes that see each other. So
// props win where small holes are far apart, as trees are in a valley, and lose in a dense lattice
// or among buildings. The choice is made by sampling how far one can see from each hole.

#include "runtime/internal/map.hpp"

#include <vector>

namespace taut::bake {

// The mesh vertices round a hole, in the order of its walls, which is clockwise.
using Hole = std::vector<std::uint32_t>;

// `profile` must have its snap walls.
std::vector<Hole> choose_props(const ProfileData& profile);

} // namespace taut::bake
