#pragma once

// A profile's ground as triangles that follow its hills and steps, for pictures, the viewer and
// exports. Those from `paint_level` are the mesh's own, which run straight through hills.

#include "runtime/internal/map.hpp"

#include <vector>

namespace taut::tools {

struct GroundFace {
    std::array<Place, 3> corners; // In the level's units, and anticlockwise from above.
    std::uint32_t island = 0;
    std::uint8_t wall_sides = 0; // Bit i is set if the side from corner i is on the boundary.
};

// Props are cut out. The faces are in the order of their islands, and each triangle of the mesh
// gives at most `max_faces_each`.
std::vector<GroundFace> ground_faces_of(const ProfileData& profile, std::size_t max_faces_each);

} // namespace taut::tools
