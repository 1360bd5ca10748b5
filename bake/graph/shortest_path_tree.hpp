#pragma once

// Dijkstra's algorithm on the visibility graph, restricted to taut paths: a path that enters a
// corner by one port leaves by the other, and only along edges that bend round the corner.
// Landmarks, node ranking, the test for open ground and `taut check` all use it.

#include "bake/graph/parallel_visibility.hpp"
#include "bake/graph/visibility_graph.hpp"

#include <optional>
#include <vector>

namespace taut::bake {

struct LinkCrossing {
    std::uint32_t far_end = none; // A node.
    double cost = 0;              // In grid units.
};

// A visibility graph, with what it costs to go along its edges. Every gate counts as open.
struct CostedGraph {
    const ProfileData& profile;
    const VisibilityGraph& graph;
    // Whether costs are at `MarkOverlay::landmark_rates`, with every link two-way. If not, they
    // are plain lengths, and no link is taken.
    bool is_at_landmark_rates = false;
    std::vector<double> edge_costs{}; // One for each edge, or none if they are the lengths.

    [[nodiscard]] double cost_of(std::uint32_t edge) const {
        return edge_costs.empty() ? graph.edges[edge].length : edge_costs[edge];
    }
    // The link that can be taken from a node, if there is one.
    [[nodiscard]] std::optional<LinkCrossing> link_from(std::uint32_t node) const;
};

CostedGraph at_landmark_rates(const ProfileData& profile, const VisibilityGraph& graph);

// Calls `visit(node, cost)` for each node that a straight leg from a place leads to.
void for_each_leg_from(const CostedGraph& costed, Location from, VisibilityScratch& visibility,
                       const std::function<void(std::uint32_t, double)>& visit);

// The shortest taut paths from a set of roots, arriving at each node along a tangent. A node's
// distance is its true distance wherever some shortest path continues past the node. Elsewhere it
// may be too long, or infinite, because the true last leg is not tangent there.
struct ShortestPathTree {
    std::vector<double> distance; // Per node, in grid units.
    // Per node. It is `none` if the node is reached straight from a root, or not at all.
    std::vector<std::uint32_t> parent;
    std::vector<std::uint32_t> reached; // Nearest first, so parents come before their children.
};

// Searches from all of `roots` at once. `upper_bounds` is either empty or has a distance for each
// node. The search then reaches only the nodes that it can bring below their bounds, and the others
// keep their bounds as their distances.
ShortestPathTree build_shortest_path_tree(const CostedGraph& costed,
                                          std::span<const Location> roots,
                                          VisibilityScratch& visibility,
                                          std::vector<double> upper_bounds = {});

} // namespace taut::bake
