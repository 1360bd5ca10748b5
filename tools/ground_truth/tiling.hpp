#pragma once

// Judges whether a mesh is a proper triangulation, by CGAL's exact predicates. The loader tests
// only how each triangle meets its neighbours, so it accepts a mesh that lies over itself.

#include "runtime/internal/mesh.hpp"

#include <optional>

namespace taut::tools {

// A place at which a mesh's triangles do not tile its ground.
struct TilingFault {
    enum class Kind : std::uint8_t {
        inverted, // A triangle is clockwise, or has no area.
        unjoined, // A side is neither shared whole with its twin, nor a link in a ring of walls.
        overlap   // Two triangles cover the same ground.
    };

    Kind kind = Kind::overlap;
    Location at;
};

// Returns a fault, which is the same one on every run, or nothing if the triangles cover the ground
// inside the mesh's walls exactly once.
//
// On a 3D map, two triangles may overlap as seen from above if they are on different floors. That
// is so if, at the middle of the overlap, they are more than half of the agent's height apart.
std::optional<TilingFault> find_tiling_fault(const Mesh& mesh);

} // namespace taut::tools
