#pragma once

#include "mesh/grid.hpp"
#include "taut/world.hpp"

#include <span>

namespace taut {

WorldError check_numbers(const Shape& shape);

// These take a shape whose numbers are sound.
Bounds bounds_of(const Shape& shape);
bool covers(const Shape& shape, Vec2 point);
double area_of(const Shape& shape);

// The shape's points on the grid, clockwise and with no repeats, at the front of `buffer`.
WorldResult<std::span<Point>> ring_of(const Shape& shape, const Grid& grid,
                                      std::span<Point> buffer);

} // namespace taut
