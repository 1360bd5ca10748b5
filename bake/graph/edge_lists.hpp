#pragma once

// The editable adjacency lists that contraction works on. Each node has two ports, which are its
// two wedges of tangent directions, and each port has its own list of edges.

#include "runtime/internal/graph.hpp"

#include <vector>

namespace taut::bake {

// A plain edge or a shortcut, as listed at one of its two ends.
struct HierarchyEdge {
    Edge edge;         // What a search needs: the length, the far port and the pseudo-angles.
    StoredEdge stored; // What the file holds: the far port, or the halves of a shortcut.
    EdgeLabel label;
};

// Whether an edge with the label `one` is open to every query that one with `other` is, and at the
// same rate. Only then can it stand in for the other.
constexpr bool can_replace(EdgeLabel one, EdgeLabel other) {
    return one.gate == none && one.serves(other.use) &&
           (one.terrain == other.terrain || !other.serves(EdgeUse::weighted));
}

// One list for each port, sorted by increasing departure pseudo-angle.
using PortEdgeLists = std::vector<std::vector<HierarchyEdge>>;

// The lists of a node's two ports, from any container that is indexed by port.
auto ports_of(auto& lists, std::uint32_t node) {
    return std::span(lists).subspan(port_of(node, 0), 2);
}

// Adding the same lengths in another order gives a slightly different sum. Lengths within this
// relative tolerance count as equal, so that rounding does not decide which path is shorter.
constexpr double length_tolerance = 1e-13;

// Whether `length` is at most `other`, within that tolerance.
constexpr bool is_at_most(double length, double other) {
    return length <= other * (1 + length_tolerance);
}

} // namespace taut::bake
