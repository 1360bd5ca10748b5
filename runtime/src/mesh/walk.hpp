#pragma once

#include "mesh/mesh.hpp"

namespace taut {

// How a straight walk ended.
struct Walk {
    std::uint32_t triangle =
        none;                    // The last one entered. It holds the target, if that was reached.
    std::uint32_t wall = none;   // The side that stopped it, or
    std::uint32_t vertex = none; // the vertex that did, met exactly.

    [[nodiscard]] constexpr bool reached() const { return wall == none && vertex == none; }
};

// Exact: it may run along walls and graze corners, and never slips through a pinch.
Walk walk(const Mesh& mesh, Location from, Point to);

// Whether a walk gets there, and, if `to` is a pinch, on the same side of it.
bool is_in_sight(const Mesh& mesh, Location from, Location to);

// A grid point that lies the way of a finite `target`, pulled in if that is too far out for `walk`.
Point aim_at(Point from, Vec2 target);

struct Contact {
    Vec2 position; // On the wall, and seldom a grid point.
    Vec2 normal;   // Into free space.
};

// Where a walk that did not reach `to` met its wall.
Contact contact_of(const Mesh& mesh, const Walk& stopped, Point from, Point to);

// Walks towards `to`, and along walls for as long as that leads nearer to it.
Location slide(const Mesh& mesh, Location from, Point to);

} // namespace taut
