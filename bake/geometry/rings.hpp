#pragma once

// Rings (closed polygons on the integer grid) and the Boolean operations on them. There is only one
// operation, `positive_part`, which applies the positive winding rule. To unite shapes, pass them
// all anticlockwise; to subtract one, pass it clockwise. Padding and the marks are built on this.

#include "runtime/internal/geometry.hpp"

#include <vector>

namespace taut::bake {

// The last point is joined to the first, and is not a repeat of it.
using Ring = std::vector<Point>;
using Rings = std::vector<Ring>;

// A directed segment between grid points. Segments sort by their start, and then by their end.
struct Segment {
    Point from;
    Point to;

    friend auto operator<=>(const Segment&, const Segment&) = default;
};

// Lists the rings' sides, except those of zero length.
std::vector<Segment> segments_of(const Rings& rings);

// Reverses each ring's direction, which swaps its inside and outside.
Rings reversed(Rings rings);
void append(Rings& rings, Rings more);

// Returns the outlines of the area whose winding number is positive: that which the rings go round
// anticlockwise more often than clockwise. The outlines have the inside on their left. They
// may touch, but no two sides cross, and they have collinear vertices only where three touch.
// `loops` may be in any order, but must form closed loops. Throws InputError if the input crosses
// itself too often.
Rings positive_part(const Rings& rings);
Rings positive_part(const std::vector<Segment>& loops);

// Cleans up a polygon as a level gives it, and returns its outlines with the inside on their left.
// The first ring, which must exist, is the outer one and the others are holes. A ring may wind
// either way or cross itself: it covers all that it goes round (the non-zero winding rule).
Rings filled(const Rings& polygon);

} // namespace taut::bake
