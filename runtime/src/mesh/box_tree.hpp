#pragma once

// A static bounding volume hierarchy over 2D boxes, with eight children to a node. It indexes the
// mesh's triangles, the detail triangles, the doors and the terrain borders. Like Detour's BV tree
// it quantises its boxes to 16 bits, so a query may report items that only come near. Unlike that
// tree it does not sort its items, and is fast only if neighbouring items are already close
// together in the list.

#include "base/arena.hpp"
#include "base/box.hpp"
#include "base/indices.hpp"
#include "base/lanes.hpp"
#include "base/point.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace taut {

// One node of the tree: eight boxes in one cache line. Only the top 15 of a coordinate's 30 bits
// are kept, so that the difference of two coordinates also fits a 16-bit lane.
struct alignas(64) BoxGroup {
    static constexpr int dropped_bits = 15;
    static constexpr std::int16_t coarse(std::int32_t coordinate) {
        return static_cast<std::int16_t>(coordinate >> dropped_bits);
    }

    using Values = std::array<std::int16_t, lane_count>;
    Values low_x;
    Values low_y;
    Values high_x;
    Values high_y;

    // The corners of box i, in grid units.
    [[nodiscard]] Vec2 low_of(std::size_t i) const {
        return Vec2{1.0 * low_x[i], 1.0 * low_y[i]} * (1 << dropped_bits);
    }
    [[nodiscard]] Vec2 high_of(std::size_t i) const {
        return Vec2{high_x[i] + 1.0, high_y[i] + 1.0} * (1 << dropped_bits);
    }
};

// The tree is implicit, so it is built in one pass and needs no links. On level 0, box i of group g
// bounds item 8g + i. On higher levels it bounds group 8g + i of the level below.
struct BoxTree {
    std::array<std::span<const BoxGroup>, 11> levels; // Enough for any 32-bit count of items.
    std::uint32_t top = 0; // The level of the root, which has a single group.
};

// `boxes` must not be empty. The caller must test `arena.failed()` before it uses the result.
BoxTree build_box_tree(std::span<const Box> boxes, Arena& arena);

// Calls `accept(item)` for each item whose box may overlap `box`, until a call returns true, and
// returns whether one did. `box` must be within the coordinate limit: see `clamped_to_grid`. Pass
// `tree.top` as `level`; that and `index` name the group for the recursion.
template <class Accept>
bool any_overlapping(const BoxTree& tree, Box box, Accept& accept, std::uint32_t level,
                     std::uint32_t index = 0) {
    const BoxGroup& group = tree.levels[level][index];
    const auto lanes = [](std::int32_t coordinate) {
        return all_lanes(BoxGroup::coarse(coordinate));
    };
    // Two boxes overlap if none of the four gaps between their opposite edges is positive.
    unsigned overlapping =
        lanes_not_positive(max(max(load_lanes(group.low_x.data()) - lanes(box.high.x),
                                   lanes(box.low.x) - load_lanes(group.high_x.data())),
                               max(load_lanes(group.low_y.data()) - lanes(box.high.y),
                                   lanes(box.low.y) - load_lanes(group.high_y.data()))));
    for (; overlapping != 0; overlapping &= overlapping - 1) {
        const auto child =
            lane_count * index + static_cast<unsigned>(std::countr_zero(overlapping));
        if (level == 0 ? accept(child) : any_overlapping(tree, box, accept, level - 1, child))
            return true;
    }
    return false;
}

// Whether a box on one level of a tree covers any item of a range. Each box on that level covers
// 8 to the power of `level` consecutive items.
constexpr bool covers_any_of(IndexRange range, std::uint32_t level, std::uint64_t box) {
    return box << (3 * level) < range.end && (box + 1) << (3 * level) > range.first;
}

// A nearest-neighbour search by branch and bound. Calls `visit(item)` for each item of `range`
// whose box is within the square root of `max_squared_distance` of the point. The nearer boxes of
// each group come first. The limit is passed by reference, so that `visit` can lower it as it finds
// candidates. Pass `tree.top` as `level`.
template <class Visit>
void visit_near(const BoxTree& tree, Vec2 point, IndexRange range,
                const double& max_squared_distance, Visit& visit, std::uint32_t level,
                std::uint32_t index = 0) {

    const BoxGroup& group = tree.levels[level][index];
    std::array<double, lane_count> squared_gaps{};
    unsigned pending = 0;
    for (std::uint32_t i = 0; i < lane_count; ++i) {
        const Vec2 below = group.low_of(i) - point;
        const Vec2 above = point - group.high_of(i);
        const Vec2 gap{std::max({below.x, above.x, 0.0}), std::max({below.y, above.y, 0.0})};
        squared_gaps[i] = dot(gap, gap);
        if (covers_any_of(range, level, lane_count * index + i) &&
            squared_gaps[i] <= max_squared_distance)
            pending |= 1U << i;
    }
    while (pending != 0) {
        auto nearest = static_cast<std::uint32_t>(std::countr_zero(pending));
        for (std::uint32_t i = nearest + 1; i < lane_count; ++i) {
            if ((pending >> i & 1U) != 0 && squared_gaps[i] < squared_gaps[nearest]) nearest = i;
        }
        if (squared_gaps[nearest] > max_squared_distance) return;
        pending &= ~(1U << nearest);
        if (level == 0) {
            visit(lane_count * index + nearest);
        } else {
            visit_near(tree, point, range, max_squared_distance, visit, level - 1,
                       lane_count * index + nearest);
        }
    }
}

} // namespace taut
