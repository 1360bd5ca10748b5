#pragma once

// Builds a profile's network, and is the entry point to this folder. The steps are the visibility
// graph ("edges"), its A* heuristic ("landmarks") and its contraction hierarchy ("ranking",
// "shortcuts").

#include "bake/common/stages.hpp"
#include "bake/graph/network.hpp"

namespace taut::bake {

// A network with a node for each of the mesh's corners, unless it is manual, and for each extra
// node. It has no edges, and its landmark distances are all 0.
BakedNetwork network_of_nodes(const Mesh& mesh, std::vector<ExtraNode> extra_nodes, bool is_manual);

// `profile` must have its marks, and the result of `network_of_nodes` as its network.
// `along_borders` is as for `build_visibility_graph`. At an effort of 0 no node is contracted, and
// the network is the plain visibility graph. Throws InputError.
BakedNetwork bake_network(const ProfileData& profile, std::span<const NumberPair> along_borders,
                          int effort, StageRunner& stages);

} // namespace taut::bake
