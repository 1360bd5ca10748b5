#pragma once

// Builds the reduced visibility graph (or tangent graph) of a padded mesh and its marks, which is
// the first step towards the network. A shortest path bends only at corners, which are the reflex
// vertices of walls and doors, and at the free nodes that marks add. Two nodes are joined if they
// see each other along a line that is tangent at each end that is a corner.
//
// Detour has no counterpart: it searches the adjacency of polygons and straightens the path
// afterwards. A search of this graph gives the shortest path directly.
//
// The functions in this folder take a profile whose network has its nodes, but need have no edges
// or landmarks. The graph numbers its nodes as that network does.

#include "bake/common/progress.hpp"
#include "runtime/internal/map.hpp"

#include <vector>

namespace taut::bake {

// Adjacency lists in one array. Each node has two ports, which are its two wedges of tangent
// directions, and each port has its own list. A taut path enters by one and leaves by the other.
struct VisibilityGraph {
    std::vector<std::uint32_t> first_edges; // Per port: where its list starts. Then the total.
    std::vector<Edge> edges;                // Each edge is listed at both of its ends.
    std::vector<EdgeLabel> labels;          // One for each edge, or none if the level has no marks.
    std::vector<std::uint32_t> thinned_nodes; // See border_edges.hpp.

    [[nodiscard]] std::uint32_t node_count() const { return count_of(first_edges) / 2; }
    [[nodiscard]] EdgeLists lists() const { return {first_edges, edges, labels}; }
};

// `along_borders` lists pairs of extra nodes that follow each other on a border, by their places
// among the extra nodes. Throws InputError if there are too many edges.
VisibilityGraph build_visibility_graph(const ProfileData& profile,
                                       std::span<const NumberPair> along_borders,
                                       const Progress& progress);

} // namespace taut::bake
