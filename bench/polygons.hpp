#pragma once

#include "mesh/mesh.hpp"

#include <vector>

namespace taut::bench {

// Convex and anticlockwise. Neighbour i is across the side that starts at vertex i, or `none`.
struct Polygon {
    std::vector<std::uint32_t> vertices;
    std::vector<std::uint32_t> neighbours;
};

// Merges triangles as Recast does, across the longest sides first.
std::vector<Polygon> merge_triangles(const Mesh& mesh, std::size_t most_sides);

} // namespace taut::bench
