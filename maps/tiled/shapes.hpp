#pragma once

#include "maps/tiled/document.hpp"

#include <Eigen/Geometry>

namespace taut::maps::tiled {

using Transform = Eigen::Affine2d;
using Pair = Eigen::Vector2d;

inline Transform shift(const Pair& by) { return Transform(Eigen::Translation2d(by)); }

// From Tiled's object coordinates, in which an isometric cell is a square as wide as it is high,
// to the picture. The top corner of an isometric grid is the picture's origin.
Transform projection(bool is_isometric, const Pair& cell);

// Throws InputError if a coordinate goes out of range.
Obstacle transformed(Obstacle shapes, const Transform& transform);

// From the picture of an object at the origin, to the picture of it in its place. Tiled turns
// objects in the picture, even an isometric one.
Transform placement_of(const Json& object, const Transform& to_picture);

// In the picture. A curve's polygon lies just outside it, or else just inside.
Obstacle outline_of(const Json& object, const Transform& to_picture, bool is_outside = true);

std::size_t vertices_in(const Obstacle& shapes);

} // namespace taut::maps::tiled
