#pragma once

// The bounding box of a flat level. The baker fits its integer grid to this box, and the GeoJSON
// reader makes a floor from it when a level has none.

#include "taut/level.hpp"

#include <algorithm>
#include <functional>

namespace taut::maps {

// An axis-aligned box, in the level's units.
struct Extent {
    Position low;
    Position high;

    [[nodiscard]] double longer_side() const;
};

// Calls `visit(position)` for each position of an obstacle's shapes, which may be const.
template <class Shapes, class Visit> void for_each_position(Shapes& obstacle, Visit visit) {
    for (auto& polygon : obstacle.polygons) {
        for (auto& ring : polygon) std::ranges::for_each(ring, std::ref(visit));
    }
    for (auto& line : obstacle.lines) std::ranges::for_each(line, std::ref(visit));
}

// The box round every floor and obstacle, including the obstacles' thickness. A level with no
// vertex has no box, and gives one whose `low` is above its `high`.
Extent extent_of(const Level& level);

} // namespace taut::maps
