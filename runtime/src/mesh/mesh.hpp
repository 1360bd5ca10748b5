#pragma once

// The navmesh: a triangulation of the ground on which an agent's centre can be, with its vertices
// on the integer grid. The walls are already padded by the agent's radius, so queries treat the
// agent as a point. Detour's counterpart is dtNavMesh, but this mesh has only triangles, has no
// tiles and never changes. Paths are searched for on the network (graph/network.hpp). The mesh
// serves to locate points, cast rays and find what is visible.
//
// A "side" is a half-edge: one edge of one triangle, directed anticlockwise, so that the triangle
// is on its left. Its "twin" is the same edge in the neighbouring triangle. A "wall" is a side with
// no twin.
//
//                corner 2
//                   +
//                  / ^
//         side 2  /   \  side 1
//                v     \                 Side i runs from corner i to the next corner.
//     corner 0  +------>+  corner 1
//                 side 0
//
// An "island" is a connected part of the mesh. A "pinch" is a point at which free space narrows to
// nothing, as between two obstacles that touch. Each side of a pinch has a vertex of its own there,
// so that nothing can pass through.

#include "base/arena.hpp"
#include "base/indices.hpp"
#include "base/place.hpp"
#include "base/point.hpp"
#include "mesh/box_tree.hpp"
#include "mesh/detail_mesh.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace taut {

// A triangle as the baker makes it and the file stores it: three vertex indices, anticlockwise.
using Face = std::array<std::uint32_t, 3>;

// A side's number is 4 * triangle + i, where i is the corner at which it starts. `triangle_of` and
// `corner_of` take the number apart again.
constexpr std::uint32_t side_of(std::uint32_t triangle, std::uint32_t i) {
    return 4 * triangle + i;
}
constexpr std::uint32_t triangle_of(std::uint32_t side) { return side / 4; }
constexpr std::uint32_t corner_of(std::uint32_t side) { return side % 4; }
// These compute (i + 1) % 3 and (i + 2) % 3, from tables of two bits an entry.
constexpr std::uint32_t next_corner(std::uint32_t i) { return (0b00'10'01U >> (2 * i)) & 3U; }
constexpr std::uint32_t previous_corner(std::uint32_t i) { return (0b01'00'10U >> (2 * i)) & 3U; }

// Holds all that one step of a raycast or a visibility query reads, in one cache line.
struct alignas(64) Triangle {
    std::array<Point, 3> corner; // Copies of the vertices' positions.
    Face vertex{};
    // For each side, the number of its twin, or `none` at a wall.
    std::array<std::uint32_t, 3> twin{};
    // A dead end is a part of the mesh that has no obstacle inside it, and is entered through a
    // single side. Its triangles are numbered consecutively, starting with the one behind that
    // side. For a side that leads into a dead end, this is the number of triangles after that first
    // one. It is `none` for other sides that have a twin, and 0 for walls.
    std::array<std::uint32_t, 3> dead_end{};
    std::uint32_t island = 0;
};

// Every vertex lies on exactly two walls; the mesh has no interior vertices. Where free space
// pinches, several vertices share one position. Free space is the angle swept anticlockwise from
// `ahead` to `behind`. graph/ports.hpp has a drawing.
struct Vertex {
    Point at;
    Point ahead;  // The vector along the wall to the next vertex. Free space is on its left.
    Point behind; // The vector along the other wall, back to the previous vertex.
    // The side that starts here and runs along `ahead`.
    std::uint32_t wall = none;
};

// Whether the vertex is a "corner" in the network's sense: a reflex vertex, at which free space
// spans at least a half turn. Only at such a vertex can a shortest path touch a wall and carry on.
constexpr bool is_corner(const Vertex& vertex) { return cross(vertex.ahead, vertex.behind) <= 0; }

// In square grid units.
constexpr double triangle_area(const Triangle& triangle) {
    const auto& [a, b, c] = triangle.corner;
    return static_cast<double>(orientation(a, b, c)) / 2;
}

// The running total of area is kept for one triangle in this many. More would save little memory,
// and each look-up adds up the triangles in between.
constexpr std::uint32_t area_stride = 8;

// Floors may lie over each other, so a point alone does not identify a position: see `Location`.
struct Mesh {
    std::span<const Vertex> vertices;
    std::span<const Triangle> triangles; // Grouped by island.
    // The first triangle of each island, and then the number of triangles.
    std::span<const std::uint32_t> island_starts;
    // `area_before` for every triangle whose number is a multiple of `area_stride`.
    std::span<const double> area_sums;
    BoxTree boxes;            // The triangles' bounding boxes.
    DetailMesh detail_mesh{}; // The heights of the ground.

    [[nodiscard]] bool is_flat() const { return detail_mesh.vertex_heights.empty(); }
    [[nodiscard]] std::uint32_t island_count() const { return count_of(island_starts) - 1; }
    [[nodiscard]] std::uint32_t island_of(const Vertex& vertex) const {
        return triangles[triangle_of(vertex.wall)].island;
    }
    // The area of all the triangles before `end`, in square grid units.
    [[nodiscard]] double area_before(std::uint32_t end) const {
        double area = area_sums[end / area_stride];
        for (std::uint32_t number = end - end % area_stride; number < end; ++number)
            area += triangle_area(triangles[number]);
        return area;
    }
};

// A position on the mesh: a grid point, and a triangle that contains it, perhaps on a side or a
// corner. The triangle tells floors apart, as a dtPolyRef does in Detour.
//
// A public `Vec3` and a `Place` (base/place.hpp) are only coordinates, and may be off the mesh.
// They become a `Location` by point location (mesh/locate.hpp). A `Location` stores no height:
// `place_of` looks that up, and gives a `Place` in grid units.
struct Location {
    Point point;
    std::uint32_t triangle = none;
};

constexpr Location location_of(const Vertex& vertex) {
    return {vertex.at, triangle_of(vertex.wall)};
}

constexpr bool contains(const Triangle& triangle, Point point) {
    return contains(triangle.corner, point);
}

// Returns the ground's height in grid units, which is 0 on a flat level. The point may be a little
// outside its triangle.
inline double height_at(const Mesh& mesh, Location location) {
    if (mesh.is_flat()) return 0;
    if (mesh.detail_mesh.has_detail(location.triangle))
        return detail_height_at(mesh.detail_mesh, location.triangle, location.point);
    const Triangle& triangle = mesh.triangles[location.triangle];
    const auto& [a, b, c] = triangle.vertex;
    const auto height = [&](std::uint32_t vertex) {
        return mesh.detail_mesh.vertex_height(vertex);
    };
    return height_on({triangle.corner, {height(a), height(b), height(c)}}, location.point);
}

inline Place place_of(const Mesh& mesh, Location location) {
    return {to_vec(location.point), height_at(mesh, location)};
}

inline Place place_of_vertex(const Mesh& mesh, std::uint32_t vertex) {
    return {to_vec(mesh.vertices[vertex].at),
            mesh.is_flat() ? 0 : mesh.detail_mesh.vertex_height(vertex)};
}

// Returns which of the triangle's corners (0, 1 or 2) is at the point, or `none`.
constexpr std::uint32_t corner_at(const Triangle& triangle, Point point) {
    for (std::uint32_t i = 0; i < 3; ++i) {
        if (triangle.corner[i] == point) return i;
    }
    return none;
}

// Returns the next side, going anticlockwise, that starts at the same vertex, or `none` after the
// last. Starting from `Vertex::wall`, this visits the vertex's whole fan of triangles.
inline std::uint32_t next_side_around_vertex(const Mesh& mesh, std::uint32_t side) {
    return mesh.triangles[triangle_of(side)].twin[previous_corner(corner_of(side))];
}

// The vertex at the far end of a vertex's wall ahead.
inline std::uint32_t next_on_wall(const Mesh& mesh, std::uint32_t vertex) {
    const std::uint32_t wall = mesh.vertices[vertex].wall;
    return mesh.triangles[triangle_of(wall)].vertex[next_corner(corner_of(wall))];
}

// Calls `visit(triangle)` for every triangle that contains a location: the whole fan if it is on a
// vertex, both triangles if it is on a shared side, and otherwise just its own.
template <class Visit> void for_each_triangle_at(const Mesh& mesh, Location at, Visit visit) {
    const Triangle& start_triangle = mesh.triangles[at.triangle];
    if (const std::uint32_t i = corner_at(start_triangle, at.point); i != none) {
        for (auto side = mesh.vertices[start_triangle.vertex[i]].wall; side != none;
             side = next_side_around_vertex(mesh, side))
            visit(triangle_of(side));
        return;
    }
    visit(at.triangle);
    for (const std::uint32_t twin : start_triangle.twin) {
        if (twin != none && contains(mesh.triangles[triangle_of(twin)], at.point))
            visit(triangle_of(twin));
    }
}

// Whether there is at least one face, every face is anticlockwise and has valid indices, and every
// point is within the coordinate limit.
bool faces_are_valid(std::span<const Point> points, std::span<const Face> faces);

// Builds a mesh, deriving its neighbours, walls, islands and dead ends. The detail mesh is left
// empty. Vertices keep their numbers, but faces are reordered: `triangle_of_face` receives each
// face's number as a triangle, for as many faces as it has room for.
//
// Returns nothing if the faces do not form a mesh as described above, or if memory runs out. The
// input may come from a damaged file: every query on a mesh that is returned still terminates and
// stays in bounds.
std::optional<Mesh> build_mesh(std::span<const Point> points, std::span<const Face> faces,
                               Arena& arena, Arena& scratch,
                               std::span<std::uint32_t> triangle_of_face = {});

} // namespace taut
