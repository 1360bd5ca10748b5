#pragma once

#include "maps/marks.hpp"

namespace taut::maps {

// A flat level in its own units, whatever format it came in.
struct Level {
    std::vector<Polygon> floors;
    std::vector<Obstacle> obstacles;
    Marks marks{};
};

struct Extent {
    Position low;
    Position high;

    [[nodiscard]] double longer_side() const;
};

// Holds every floor and obstacle, thickness included. The level must have a position.
Extent extent_of(const Level& level);

} // namespace taut::maps
