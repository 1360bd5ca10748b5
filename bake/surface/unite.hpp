#pragma once

#include "bake/surface/outline.hpp"

namespace taut::bake {

// The sides of the area that closed loops of segments wind round positively, with it on their left.
// Crossings are snapped to the grid.
std::vector<Segment> unite(const std::vector<Segment>& segments);

} // namespace taut::bake
