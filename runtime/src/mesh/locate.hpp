#pragma once

#include "mesh/mesh.hpp"

#include <optional>

namespace taut {

// Positions here are in grid units. They may be anywhere, or not numbers at all.

// The grid point nearest to `position`, if that is on the mesh.
std::optional<Location> locate(const Mesh& mesh, Vec2 position);

// The nearest point on a wall of one of the triangles of `run`, if there is one within `reach`.
std::optional<Location> nearest_wall(const Mesh& mesh, Vec2 position, double reach, Run run);

// `locate`, or else the nearest point of the mesh within `reach`.
std::optional<Location> snap(const Mesh& mesh, Vec2 position, double reach);

// A grid point on the mesh beside `position`, which lies in or on `triangle` but need not be a grid
// point. It avoids vertices, since a vertex may stand for several sides of a pinch.
Location settle(const Mesh& mesh, std::uint32_t triangle, Vec2 position);

// The location, or one beside it if it is a vertex that `locate` might take for another side of a
// pinch.
inline Location off_pinches(const Mesh& mesh, Location location) {
    const Triangle& triangle = mesh.triangles[location.triangle];
    const std::uint32_t i = corner_at(triangle, location.point);
    if (i == none || is_corner(mesh.vertices[triangle.vertex[i]])) return location;
    return settle(mesh, location.triangle, to_vec(location.point));
}

// Uniform by area over the triangles of `run`.
Location random_location(const Mesh& mesh, Run run, std::uint64_t seed);

inline Run whole(const Mesh& mesh) { return {0, count_of(mesh.triangles)}; }

inline Run island_run(const Mesh& mesh, std::uint32_t island) {
    return {mesh.island_starts[island], mesh.island_starts[island + 1]};
}

} // namespace taut
