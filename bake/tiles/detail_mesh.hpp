#pragma once

// Gives a remeshed surface its heights, as rcBuildPolyMeshDetail does for Recast's polygons. Recast
// samples its heightfield to make new triangles for each polygon. We keep the input's own
// triangles, and each face lists those that it lies on, so a hill adds nothing to a search. A face
// whose ground is planar lists none, and its three vertices give its height.

#include "bake/tiles/remesh.hpp"
#include "runtime/internal/map.hpp"

namespace taut::bake {

// Owns the arrays that a `StoredDetailMesh` points to. The first four numbers are in the level's
// units. A stored height h stands for `base + h * step`.
struct BakedDetailMesh {
    double headroom = 0; // The agent's height.
    double climb = 0;
    double base = 0;
    double step = 0;
    std::vector<std::uint32_t> vertex_heights{}; // For each point of the surface.
    // The detail triangles, as an indexed mesh.
    std::vector<Point> points{};
    std::vector<std::uint32_t> point_heights{};
    std::vector<Face> faces{};
    // For each face of the surface, how many detail triangles it lists; then the lists end to end.
    std::vector<std::uint32_t> list_sizes{};
    std::vector<std::uint32_t> lists{};

    [[nodiscard]] StoredDetailMesh stored() const {
        return {headroom, climb,         base,  step,       vertex_heights,
                points,   point_heights, faces, list_sizes, lists};
    }
};

// Both are in grid units.
struct DetailTolerance {
    double outline = 0; // How far remeshing may have taken a face outside the tile polygons.
    double height = 0;  // A face counts as planar if the ground is this near to its plane.
    double step = 0;    // If not 0, heights are stored in steps of this size.
};

// `mesh` must have been remeshed from `tile_mesh`. The agent's height and climb
// are in the level's units. Throws InputError if the level is too tall.
BakedDetailMesh build_detail_mesh(const TileMesh& tile_mesh, const RemeshedSurface& mesh,
                                  DetailTolerance tolerance, const Grid& grid, double headroom,
                                  double climb);

} // namespace taut::bake
