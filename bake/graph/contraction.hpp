#pragma once

// Builds a contraction hierarchy over the visibility graph. Nodes are removed ("contracted") one by
// one, and a shortcut joins two of the removed node's neighbours wherever their shortest path ran
// through it. A query then needs to follow only edges that lead to nodes contracted later.
//
// Ours differs from the version for road networks in two ways. Only pairs of edges that make a taut
// turn at the node can need a shortcut, since a shortest path makes no other turn. And contraction
// may stop short, leaving a core of nodes that queries search as an ordinary graph. No
// shortcut crosses a door or leaves its terrain, so all of them hold whatever a query's gates and
// rates are.

#include "bake/graph/edge_lists.hpp"
#include "bake/graph/visibility_graph.hpp"

namespace taut::bake {

struct ContractionHierarchy {
    // A contracted node lists only the edges that lead to a node contracted later, or into the
    // core. Edges within the core are listed at both ends.
    PortEdgeLists edge_lists;
    std::vector<bool> in_core; // Per node: true if it was never contracted.
};

// Which nodes may be contracted. A shortcut must hold whatever a query's rates are, and whichever
// gates are closed. So a node stays in the core if it is free, if a door can cut one of its edges,
// or if its edges are in different terrains.
std::vector<bool> contractible_nodes(const Network& network, const VisibilityGraph& graph);

// Contracts the nodes in `order`. A node that would need too many shortcuts stays in the core, as
// do all that are left when the work budget runs out. `effort` is that budget, in percent of the
// default. Work is counted in search steps, not seconds, so every machine gives the same result.
ContractionHierarchy build_contraction_hierarchy(const Network& network,
                                                 const VisibilityGraph& graph,
                                                 const std::vector<std::uint32_t>& order,
                                                 int effort, const Progress& progress);

} // namespace taut::bake
