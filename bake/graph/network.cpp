#include "bake/graph/network.hpp"

#include <cassert>

namespace taut::bake {
namespace {

// A topological order of the contracted nodes. The contraction order would be valid too, but this
// one lists each node as soon as all those below it are listed. Nodes start in spatial order, so
// those that one search visits stay close in memory, and the differences that the file stores stay
// small.
std::vector<std::uint32_t> topological_node_order(const ContractionHierarchy& hierarchy) {
    const std::uint32_t count = count_of(hierarchy.in_core);
    const auto for_each_above = [&](std::uint32_t node, auto visit) {
        for (const auto& list : ports_of(hierarchy.edge_lists, node)) {
            for (const HierarchyEdge& listed : list) visit(node_of(listed.edge.to));
        }
    };
    // Per node: how many of the nodes with an edge up to it are not listed yet.
    std::vector<std::uint32_t> unlisted_below(count);
    for (std::uint32_t node = 0; node < count; ++node) {
        if (!hierarchy.in_core[node])
            for_each_above(node, [&](std::uint32_t above) { ++unlisted_below[above]; });
    }
    std::vector<std::uint32_t> order;
    for (std::uint32_t node = 0; node < count; ++node) {
        if (hierarchy.in_core[node] || unlisted_below[node] != 0) continue;
        order.push_back(node);
        for (std::size_t next = order.size() - 1; next < order.size(); ++next) {
            for_each_above(order[next], [&](std::uint32_t above) {
                // The outer loop will reach higher numbers itself, but never returns to lower ones.
                const bool was_passed = above < node && !hierarchy.in_core[above];
                if (--unlisted_below[above] == 0 && was_passed) order.push_back(above);
            });
        }
    }
    return order;
}

} // namespace

BakedNetwork lay_out_network(const Network& nodes, const LandmarkTable& landmarks,
                             const ContractionHierarchy& hierarchy) {
    assert(landmarks.steps.size() == nodes.nodes.size());
    assert(hierarchy.in_core.size() == nodes.nodes.size());
    std::vector<std::uint32_t> order = topological_node_order(hierarchy);
    BakedNetwork network{{}, count_of(order), {landmarks.step, {}}, {}, {}};
    for (std::uint32_t node = 0; node < nodes.nodes.size(); ++node) {
        if (hierarchy.in_core[node]) order.push_back(node);
    }
    // Maps a node's number in the visibility graph to its number in the file.
    std::vector<std::uint32_t> new_numbers(order.size());
    for (std::uint32_t i = 0; i < order.size(); ++i) new_numbers[order[i]] = i;

    for (const std::uint32_t node : order) {
        network.node_vertices.push_back(nodes.nodes[node].vertex);
        network.landmarks.steps.push_back(landmarks.steps[node]);
        for (const auto& list : ports_of(hierarchy.edge_lists, node)) {
            network.edge_counts.push_back(count_of(list));
            for (const HierarchyEdge& listed : list) {
                const auto [port, first, second] = listed.stored;
                network.edges.push_back(
                    {port_of(new_numbers[node_of(port)], port % 2), first, second});
                network.labels.push_back(listed.label);
            }
        }
    }
    network.extra_nodes = {nodes.extra_nodes.begin(), nodes.extra_nodes.end()};
    network.is_manual = nodes.is_manual;
    return network;
}

} // namespace taut::bake
