#pragma once

// A triangle mesh that keeps itself Delaunay by Lawson's edge flips, with exact tests. Triangles
// are related only as neighbours and never by position, so floors may lie over each other. Outlines
// are triangulated by adding to one (triangulate.hpp), and stitched tiles are simplified by taking
// from one (tiles/editable_mesh.hpp).
//
// A "side" is a half-edge, numbered by `side_of` as in the runtime's mesh. Its twin is the same
// edge in the neighbouring triangle, or `none` at a wall.

#include "bake/geometry/surface.hpp"

namespace taut::bake {

constexpr std::uint32_t next_side(std::uint32_t side) {
    return side_of(triangle_of(side), next_corner(corner_of(side)));
}

constexpr std::uint32_t previous_side(std::uint32_t side) {
    return side_of(triangle_of(side), previous_corner(corner_of(side)));
}

// A surface, and for each of its points the vertex of the `HalfEdgeMesh` that it came from.
struct CopiedSurface {
    Surface surface;
    std::vector<std::uint32_t> source_vertices;
};

class HalfEdgeMesh {
public:
    // Removed vertices and triangles stay in their lists, so that the others keep their numbers.
    struct MeshVertex {
        Point at;
        std::uint32_t outgoing = none; // A side that starts here, or `none` once it is removed.
    };

    [[nodiscard]] const std::vector<MeshVertex>& vertices() const { return vertices_; }

    // Copies the triangles out along a Hilbert curve. Every vertex must be on a wall. One at which
    // several fans touch becomes a point for each.
    [[nodiscard]] CopiedSurface to_surface() const;

protected:
    struct MeshTriangle {
        Face vertex{none, none, none}; // All `none` once the triangle is removed.
        TwinSides twin{none, none, none};
        std::array<bool, 3> is_constrained{}; // Such a side is never flipped.
    };

    // A side of a hole that is to be filled: the vertex that it starts at, and its twin outside.
    struct HoleSide {
        std::uint32_t vertex = none;
        std::uint32_t twin = none;
    };

    [[nodiscard]] std::uint32_t twin_of(std::uint32_t side) const {
        return triangles_[triangle_of(side)].twin[corner_of(side)];
    }
    [[nodiscard]] std::uint32_t start_of(std::uint32_t side) const {
        return triangles_[triangle_of(side)].vertex[corner_of(side)];
    }
    [[nodiscard]] bool is_constrained(std::uint32_t side) const {
        return triangles_[triangle_of(side)].is_constrained[corner_of(side)];
    }
    [[nodiscard]] Point start_point(std::uint32_t side) const {
        return vertices_[start_of(side)].at;
    }
    // What a side leaves behind when its triangle is removed.
    [[nodiscard]] HoleSide hole_side_of(std::uint32_t side) const {
        return {start_of(side), twin_of(side)};
    }

    // Turns clockwise round the start of a side as far as a wall, or else all the way round.
    [[nodiscard]] std::uint32_t first_of_fan(std::uint32_t outgoing) const;
    // All the sides that start at the same vertex as `outgoing`, in anticlockwise order. If the
    // vertex is on a wall, the first is the wall ahead.
    [[nodiscard]] std::vector<std::uint32_t> fan_of(std::uint32_t outgoing) const;
    // Makes two sides each other's twins. A twin of `none` makes the side a wall.
    void join(std::uint32_t side, std::uint32_t twin);
    // Overwrites a triangle so that it fills a hole of three sides. Each side is constrained if its
    // twin is.
    void set_triangle(std::uint32_t number, const std::array<HoleSide, 3>& hole);
    // Flips each of these sides that is not Delaunay, and then checks the four sides round it. The
    // list is left empty.
    void flip_towards_delaunay(std::vector<std::uint32_t>& sides);

    std::vector<MeshTriangle> triangles_;
    std::vector<MeshVertex> vertices_;
};

} // namespace taut::bake
