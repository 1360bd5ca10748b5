#pragma once

// What a level's marks add to the network: nodes that are not corners of the mesh, and a label on
// each edge that says which queries may use it and what it costs them.

#include "mesh/mesh.hpp"

namespace taut {

// A path bends round a wall's corner or a door's, and must be taut there. The other kinds are
// "free" nodes, at which it may turn any way: an end of a link, a named node of a manual network,
// and a sample point on a border between terrains.
enum class NodeKind : std::uint8_t { door_corner, link_end, named_node, border, wall_corner };

constexpr bool is_free(NodeKind kind) {
    return kind != NodeKind::wall_corner && kind != NodeKind::door_corner;
}

// A node of any kind but `wall_corner`.
struct ExtraNode {
    Location at;
    // At a door's corner, these are the vectors along the door's two sides, as in `Vertex`. On a
    // border, they reach as far as the border runs straight in each direction.
    Point ahead{};
    Point behind{};
    NodeKind kind = NodeKind::border;
    // The meaning depends on the kind:
    //   door corner   the door's gate
    //   link end      2 * the link's index, plus 1 at the link's far end
    //   named node    2 * the node's index, plus 1 if it is not joined to the rest of the graph
    //   border        1 if it has edges to only some of the border nodes that it sees
    std::uint32_t mark_ref = 0;
};

// The terrain of an edge that passes over several. It takes a raycast to price such an edge.
constexpr std::uint8_t mixed_terrain = 0xFF;
// The gate of an edge that passes through the doors of several gates.
constexpr std::uint32_t several_gates = none - 1;

// A query is "uniform" if all the terrains cost it the same, and "weighted" otherwise. A uniform
// query crosses borders in a straight line, and has no use for the nodes on them. A weighted query
// crosses a border only at a node, and has no use for edges that cross one elsewhere.
enum class EdgeUse : std::uint8_t { never = 0, uniform = 1, weighted = 2, always = 3 };

constexpr EdgeUse operator&(EdgeUse one, EdgeUse other) {
    return static_cast<EdgeUse>(static_cast<unsigned>(one) & static_cast<unsigned>(other));
}

// A shortcut lies in one terrain and passes through no door, so it holds for every query, whatever
// its rates and whichever gates are closed.
struct EdgeLabel {
    std::uint32_t gate = none; // The gate whose door the edge passes through, if any.
    std::uint8_t terrain = 0;
    EdgeUse use = EdgeUse::always;

    friend constexpr auto operator<=>(EdgeLabel, EdgeLabel) = default;

    [[nodiscard]] constexpr bool serves(EdgeUse wanted) const { return (use & wanted) == wanted; }
};

} // namespace taut
