#pragma once

// The last step in building the network, which is the visibility graph with its contraction
// hierarchy. It renumbers the nodes and flattens the edge lists into the arrays that the file
// holds.

#include "bake/graph/contraction.hpp"
#include "bake/graph/landmarks.hpp"

namespace taut::bake {

// Owns the arrays that a `StoredNetwork` points to.
struct BakedNetwork {
    std::vector<std::uint32_t> node_vertices; // Per node: its vertex in the mesh.
    std::uint32_t first_core_node = 0;
    LandmarkTable landmarks;
    std::vector<std::uint32_t> edge_counts; // Per port.
    std::vector<StoredEdge> edges;          // Port by port.
    bool is_open_ground = false;            // See open_ground.hpp.
    std::vector<EdgeLabel> labels{};
    std::vector<ExtraNode> extra_nodes{};
    bool is_manual = false;

    [[nodiscard]] StoredNetwork stored() const {
        return {node_vertices, first_core_node, landmarks.step, landmarks.steps, edge_counts,
                edges,         is_open_ground,  labels,         extra_nodes,     is_manual};
    }
};

// Numbers the nodes as the runtime needs them: every edge of a contracted node leads to a higher
// number, and the core comes last. The three arguments must describe the same nodes.
BakedNetwork lay_out_network(const Network& nodes, const LandmarkTable& landmarks,
                             const ContractionHierarchy& hierarchy);

} // namespace taut::bake
