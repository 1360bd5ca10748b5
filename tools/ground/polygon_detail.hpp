#pragma once

// Builds height detail for one convex polygon: triangles that follow the ground across it. This is
// the counterpart of one sub-mesh of Recast's rcPolyMeshDetail. The Detour and OBJ exports and the
// viewer need it because the mesh's own triangles run straight through hills.
//
// The method is greedy refinement by longest-edge bisection, starting from a triangle fan. Unlike
// Recast's Delaunay triangulation it splits each triangle on its own, so neighbours may meet in
// T-junctions.

#include "runtime/internal/mesh.hpp"

#include <vector>

namespace taut::tools {

// A triangulation of a convex polygon, with heights. Coordinates are in grid units.
struct PolygonDetail {
    struct SubTriangle {
        Face vertex; // Indices into `vertices`.
        // Bit i is set if the side from vertex i to the next lies on the polygon's outline.
        std::uint8_t outer_sides = 0;
    };

    std::vector<Place> vertices; // The polygon's corners come first.
    std::vector<SubTriangle> triangles;
};

// Splits the worst triangle until every one is within an eighth of the climb of the ground or is
// too small to split, or until there are `max_triangles`. On a flat mesh it returns the plain fan.
// `corners` must be three or more points that form a convex polygon on the mesh.
PolygonDetail build_polygon_detail(const Mesh& mesh, std::span<const Location> corners,
                                   std::size_t max_triangles);

} // namespace taut::tools
