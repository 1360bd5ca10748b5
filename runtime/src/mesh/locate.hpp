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

// Uniform by area over the triangles of `run`.
Location random_location(const Mesh& mesh, Run run, std::uint64_t seed);

inline Run whole(const Mesh& mesh) { return {0, count_of(mesh.triangles)}; }

inline Run island_run(const Mesh& mesh, std::uint32_t island) {
    return {mesh.island_starts[island], mesh.island_starts[island + 1]};
}

} // namespace taut
