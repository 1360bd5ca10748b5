#pragma once

// Makes triangles of a shape that stands on a 3D level's floor, so that a run-time obstacle can be
// baked into the map. The result is a wall round the outline, under a ceiling that is too low to
// stand beneath. Nothing faces up, so no one can walk on top, and it stops short of the next floor.

#include "bake/ground3d/agent_shape.hpp"
#include "taut/level.hpp"

namespace taut::bake {

// The heights of the shape's positions pick its floor. Throws InputError if one has none.
maps::Model obstacle_triangles(const maps::Obstacle& obstacle, const Settings& settings, Up up);

} // namespace taut::bake
