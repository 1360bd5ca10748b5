#pragma once

#include "bake/surface/surface.hpp"
#include "mesh/grid.hpp"

namespace taut::bake {

// In the level's units.
struct Gap {
    Vec2 centre;
    double width = 0;
};

// A gap of this many radii is always open.
constexpr double sure_gap = 2.1;

// The narrows of the bare floor that are 1.5 radii wide or more and yet closed in the padded mesh,
// widest first.
std::vector<Gap> near_misses(const Surface& floor, const Mesh& padded, const Grid& grid,
                             double radius);

} // namespace taut::bake
