#pragma once

// Point and segment tests against the padded outline of an obstacle or a door, as seen from above.
// The tests use exact integer predicates, so a path can touch an outline's corners and run along
// its sides without being counted as inside. mesh/footprint.hpp adds the choice of floor.

#include "mesh/mesh.hpp"

#include <optional>
#include <span>

namespace taut {

// A closed ring as `offset_ring` makes it, with free space on its left. It may cross itself, but
// only inside the obstacle. The tests below need it to have at least one point.
using Outline = std::span<const Point>;

// Returns the outline's point `i` in the form of a mesh vertex, so that the tests for corners and
// tangents apply to it. Its `wall` is `none`.
inline Vertex vertex_of(Outline outline, std::size_t i) {
    const Point at = outline[i];
    return {at, outline[i + 1 < outline.size() ? i + 1 : 0] - at,
            outline[(i > 0 ? i : outline.size()) - 1] - at};
}

// Removes consecutive duplicate points in place, including a last point that repeats the first, and
// returns what is left of the ring.
inline Outline without_repeats(std::span<Point> ring) {
    ring = {ring.begin(), std::unique(ring.begin(), ring.end())};
    return ring.first(ring.size() - (ring.size() > 1 && ring.front() == ring.back() ? 1 : 0));
}

// In square grid units. It is negative if the ring runs anticlockwise, as the outside of an island
// does.
double area_inside(Outline outline);

// Whether the point is strictly inside the obstacle. A point on its boundary is outside.
bool outline_contains(Outline outline, Point point);

struct OutlineEntry {
    double fraction = 0;    // How far along the segment the entry is, from 0 to 1.
    std::uint32_t side = 0; // The side entered, as the index of the point at which it starts.
};

// Returns where a segment that starts outside first enters the outline. Touching a corner or
// running along a side is not an entry.
std::optional<OutlineEntry> entry_into(Outline outline, Point from, Point to);

// Returns the point on the outline's sides that is nearest to `position`.
Vec2 nearest_on(Outline outline, Vec2 position);

} // namespace taut
