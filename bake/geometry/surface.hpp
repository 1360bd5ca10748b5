#pragma once

// The baker's triangle mesh of free space, which becomes the runtime's navmesh.

#include "bake/geometry/rings.hpp"
#include "runtime/internal/mesh.hpp"

#include <vector>

namespace taut::bake {

// Free space as triangles. Two faces are neighbours where they share two vertices. Every vertex is
// on a wall (a boundary edge), and where free space pinches to a point, each side of the pinch has
// a vertex of its own. Points and faces that are near in space are near in these lists.
struct Surface {
    std::vector<Point> points;
    std::vector<Face> faces;
    // For each point, the next one along its wall, going with free space on the left.
    std::vector<std::uint32_t> next_on_wall;
};

} // namespace taut::bake
