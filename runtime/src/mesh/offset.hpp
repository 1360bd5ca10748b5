#pragma once

#include "base/point.hpp"

#include <cstddef>
#include <span>

namespace taut {

// How far an outline moves out, in grid units, and how finely its corners are rounded.
struct Offset {
    double distance = 0;
    double largest_turn = 0; // In radians, at one vertex.
};

// What an agent of `radius` needs round a shape that is itself `thickness` fatter than its outline.
// Rounded corners lie outside the true arc, by 3.53% of the radius at most.
Offset offset_for(double radius, double thickness);

// A path overlooks a very short stretch of impassable terrain, so it would slip past a door or an
// obstacle that touches some at a point. Where there is terrain they grow, by this much at most.
constexpr double terrain_overlap = 128;
Offset overlapping_terrain(Offset offset, double radius);

// Moves a ring to its left, where free space is. A ring may be a line there and back, or one point;
// neighbouring points differ. The result may cross itself: all that is too near the ring is on its
// right, at least once. Returns the number of points, of which `out` gets as many as fit.
std::size_t offset_ring(std::span<const Point> ring, Offset offset, std::span<Point> out);

} // namespace taut
