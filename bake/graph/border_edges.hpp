#pragma once

// Chooses the edges between the nodes on terrain borders. Sight stops at borders, so each node has
// only the nodes round its own patches to choose from. If those are few, it takes them all.
//
// Otherwise they are thinned to the nearest in each narrow cone of directions, as in a Yao graph. A
// path to a farther node is hardly longer for going by way of the nearest, once it is refracted.
// The number of edges then grows only in proportion to the borders' length. Thinning must never cut
// a node off, so it keeps every edge that has a corner or a door in its cone: the way round by the
// nearest node might then be blocked, or not be taut.

#include "bake/graph/edge_labels.hpp"

#include <vector>

namespace taut::bake {

struct BorderNeighbours {
    std::vector<std::pair<std::uint32_t, EdgeLabels>> kept; // Nodes, with the edges' labels.
    bool is_thinned = false;
};

// `visible` must be the nodes that the border node `origin` sees, up to the borders.
BorderNeighbours choose_border_neighbours(const ProfileData& profile, std::uint32_t origin,
                                          std::span<const std::uint32_t> visible);

} // namespace taut::bake
