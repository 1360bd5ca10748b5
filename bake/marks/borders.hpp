#pragma once

// Finds the borders between terrains, and places extra nodes of the network along them. The
// cheapest path across weighted regions may bend anywhere on a border, so the border is sampled
// with Steiner points. These only have to let the search pick the right route: the runtime then
// slides each crossing to its best position.

#include "bake/marks/cell_decomposition.hpp"
#include "runtime/internal/map.hpp"

namespace taut::bake {

struct BakedBorders {
    std::vector<TerrainBorder> lines; // Straight pieces of border, with near ones listed together.
    std::vector<ExtraNode> extra_nodes;
    // The nodes that are next to each other on a line, as indices into `extra_nodes`.
    std::vector<NumberPair> consecutive_nodes;
};

// `terrains` must give the terrain of each cell. Nodes are densest near the corners of walls and
// borders, where the position of a crossing matters most. Throws InputError if there are too many.
BakedBorders build_borders(const CellDecomposition& decomposition,
                           const std::vector<std::uint32_t>& terrains, const ProfileData& profile);

} // namespace taut::bake
