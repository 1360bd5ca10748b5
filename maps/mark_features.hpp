#pragma once

#include "maps/features.hpp"
#include "maps/marks.hpp"

namespace taut::maps {

// If a floor has a terrain.
void add_paint(Marks& marks, const Json& feature, const std::vector<Polygon>& floor);

// For a region, a door, a link or a node, whose shapes have been read. Throws InputError.
void add_mark(Marks& marks, Kind kind, const Json& feature, Obstacle shapes,
              const std::string& place);

} // namespace taut::maps
