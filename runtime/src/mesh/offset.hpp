#pragma once

// Polygon offsetting, which pads an outline by the agent's radius. It does the job of Recast's
// erosion, but on polygons instead of voxels. The baker pads walls and doors with this code, and
// the runtime pads obstacles with it, so both leave the same clearance.
//
// The result is the raw offset curve, with rounded corners. Its self-intersections are not removed
// here: the baker resolves them by winding number, and mesh/outline.hpp tolerates them.

#include "base/point.hpp"

#include <cstddef>
#include <span>

namespace taut {

// How far an outline moves out, and how finely its corners are rounded.
struct Offset {
    double distance = 0; // In grid units.
    double max_turn = 0; // The most that a rounded corner turns at one vertex, in radians.
};

// Returns the offset that keeps an agent of `radius` clear of a shape that itself extends
// `thickness` beyond its outline, as a disc or a thick line does. Both are in grid units. Rounded
// corners lie outside the true arc, by at most 3.53% of the radius if that is not 0.
Offset offset_for(double radius, double thickness);

// A path may cross up to 32 grid units of impassable terrain, because so short a span is put down
// to rounding (`negligible_span_length` in context/query_context.hpp). It could therefore slip
// between such terrain and a door or an obstacle that only touches it. On levels with terrain,
// doors and obstacles are padded further, by at most this many grid units, so that they overlap the
// terrain. The value is four times that span, to exceed it with room to spare. More would only
// narrow gaps.
constexpr double terrain_overlap = 128;
// Adds that extra padding to an offset, for an agent of `radius` grid units.
Offset with_terrain_overlap(Offset offset, double radius);

// Offsets a ring to its left, where free space is. The ring may be a polygon, a line traced there
// and back, or a single point. Consecutive points must differ. The result may cross itself and so
// form several loops. Every point that is too near the ring is to the right of at least one of
// them.
//
// Returns the number of points in the result, and writes as many of them as fit to `out`. Call it
// with an empty `out` to learn the size.
std::size_t offset_ring(std::span<const Point> ring, Offset offset, std::span<Point> out);

} // namespace taut
