#pragma once

// The triangles of stitched tiles, from which remesh.cpp removes vertices. Removing a vertex opens
// a hole, which is filled by ear clipping and then made Delaunay again.

#include "bake/geometry/half_edge_mesh.hpp"
#include "bake/tiles/tile_mesh.hpp"

namespace taut::bake {

class EditableMesh : public HalfEdgeMesh {
public:
    // Triangulates stitched polygons. Throws InputError if one of them is not simple.
    explicit EditableMesh(const std::vector<TilePolygon>& polygons);

    // One of the tile polygons that had this vertex as a corner.
    [[nodiscard]] std::uint32_t polygon_of(std::uint32_t vertex) const { return polygons_[vertex]; }

    // The next vertex along the wall, or `none` if this one is on no wall. The vertex must not have
    // been removed.
    [[nodiscard]] std::uint32_t next_on_wall(std::uint32_t vertex) const;

    // Removes a vertex that is still in the mesh. If it is on a wall, the wall then runs straight
    // from the vertex behind to the one ahead. Returns false, and changes nothing, if that would
    // cross another wall or the hole cannot be filled.
    bool remove(std::uint32_t vertex);

private:
    void triangulate_polygons(const std::vector<TilePolygon>& polygons);
    void close_slits();
    [[nodiscard]] bool can_bypass(std::uint32_t vertex, const Ring& hole_outline) const;

    std::vector<std::uint32_t> polygons_; // For each vertex.
};

} // namespace taut::bake
