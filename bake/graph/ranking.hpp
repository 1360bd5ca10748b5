#pragma once

// Chooses the node order for the contraction hierarchy. The common method keeps a priority queue
// keyed on how many edges each contraction would add. Ours fixes the whole order beforehand, from a
// sample of shortest paths: the more of them pass through a node, the later it is contracted.

#include "bake/graph/shortest_path_tree.hpp"

namespace taut::bake {

// Returns the nodes that can be contracted, in the order in which to contract them.
std::vector<std::uint32_t> rank_nodes(const CostedGraph& costed,
                                      const std::vector<bool>& is_contractible,
                                      const Progress& progress);

} // namespace taut::bake
