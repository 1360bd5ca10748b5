#include "map/border_index.hpp"

#include "mesh/raycast.hpp"

namespace taut {
namespace {

// Whether `a` comes before `b` along the Z-order (Morton) curve, which keeps near points together.
// The coordinate whose bits differ in the higher place decides.
bool is_before_in_z_order(Point a, Point b) {
    const auto bits = [](std::int32_t value) {
        return static_cast<std::uint32_t>(value + coordinate_limit);
    };
    const std::uint32_t x = bits(a.x) ^ bits(b.x);
    const std::uint32_t y = bits(a.y) ^ bits(b.y);
    return x < y && x < (x ^ y) ? a.y < b.y : a.x < b.x;
}

// Calls `add(triangle, piece)` for each triangle that a border passes through.
void for_each_piece(const Mesh& mesh, const TerrainBorder& border, auto add) {
    TriangleWalk walk(mesh, border.from, border.to);
    Point from = border.from.point;
    do {
        const Point to = to_point(to_vec(border.from.point) +
                                  to_vec(border.to - border.from.point) * walk.exit_fraction());
        if (to != from) add(walk.triangle(), BorderItem{from, to});
        from = to;
    } while (walk.advance());
}

} // namespace

BorderIndex build_border_index(const Mesh& mesh, const Network& network,
                               std::span<const TerrainBorder> borders, Arena& arena,
                               Arena& scratch) {
    if (borders.empty()) return {};
    const auto for_each_item = [&](auto add) {
        for (const TerrainBorder& border : borders) for_each_piece(mesh, border, add);
        for (std::uint32_t node = 0; node < network.nodes.size(); ++node) {
            if (network.nodes[node].kind != NodeKind::border) continue;
            const Location at = network.extra_node(node).at;
            for_each_triangle_at(mesh, at, [&](std::uint32_t triangle) {
                add(triangle, BorderItem{at.point, at.point, node});
            });
        }
    };
    const auto items = pack_lists<BorderItem>(mesh.triangles.size(), for_each_item, arena);
    if (items.items.empty()) return {};
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        std::ranges::sort(items[triangle], [](const BorderItem& one, const BorderItem& other) {
            if (one.from != other.from) return is_before_in_z_order(one.from, other.from);
            return std::pair(one.to, one.node) < std::pair(other.to, other.node);
        });
    }
    const auto boxes = scratch.make<Box>(items.items.size(), [&](std::size_t i) {
        return bounding_box(items.items[i].from, items.items[i].to);
    });
    return scratch.failed() ? BorderIndex{} : BorderIndex{items, build_box_tree(boxes, arena)};
}

} // namespace taut
