#pragma once

#include "base/point.hpp"

namespace taut {

// Relates a level's units to the integer grid. The step is a power of two and the origin a
// multiple of it, so a grid point survives the round trip, and a tile map's corners stay collinear.
struct Grid {
    Vec2 origin;
    double step = 1;

    [[nodiscard]] constexpr Vec2 to_grid(Vec2 position) const { return (position - origin) / step; }
    [[nodiscard]] constexpr Vec2 to_level(Vec2 on_grid) const { return origin + on_grid * step; }
    [[nodiscard]] constexpr Vec2 to_level(Point point) const { return to_level(to_vec(point)); }
};

} // namespace taut
