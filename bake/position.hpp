#pragma once

#include "maps/level.hpp"
#include "taut/vec2.hpp"

namespace taut {

// The readers and the runtime do not know of each other, so each has its own type of point.
constexpr Vec2 to_vec(maps::Position position) { return {position.x, position.y}; }

constexpr maps::Position to_position(Vec2 v) { return {v.x, v.y}; }

} // namespace taut
