#pragma once

// Lists the pieces of terrain border and the border nodes that lie in each triangle, so that a
// visibility query can find those that its cones meet. One triangle of an open level may hold
// thousands, so they are also in a box tree.

#include "base/packed_lists.hpp"
#include "graph/network.hpp"

namespace taut {

// A straight piece of the boundary between two terrains.
struct TerrainBorder {
    Location from;
    Point to;
};

// The part of a border that lies in one triangle, or else a border node, which is at both ends.
struct BorderItem {
    Point from;
    Point to;
    std::uint32_t node = none; // `none` for a piece of border.
};

struct BorderIndex {
    PackedLists<BorderItem> items; // A list for each triangle. Empty if there are no borders.
    BoxTree boxes;                 // Over `items.items`.

    [[nodiscard]] bool empty() const { return items.items.empty(); }
};

// The borders must be valid. The caller must test `arena.failed()` and `scratch.failed()`.
BorderIndex build_border_index(const Mesh& mesh, const Network& network,
                               std::span<const TerrainBorder> borders, Arena& arena,
                               Arena& scratch);

} // namespace taut
