#pragma once

// The broad phase for doors, props and run-time obstacles: it finds those that may touch a box or
// a segment. It is a hierarchy of loose grids. An item is listed once, in the cell that holds its
// centre, on the finest grid whose cells are as wide as its radius. So a change touches one //
// cell, and a segment visits only the cells along it.

#include "base/arena.hpp"
#include "mesh/footprint.hpp"

#include <cassert>

namespace taut {

class FootprintIndex {
public:
    FootprintIndex() = default;
    // Items are numbered from 0 to `capacity` - 1. An item may lie outside `bounds`, where it
    // counts as being in the outermost cells.
    FootprintIndex(Box bounds, std::uint32_t capacity, Arena& arena);

    // Adds an item, or moves one that is already present.
    void insert(std::uint32_t item, const Footprint& footprint);
    void erase(std::uint32_t item);
    [[nodiscard]] bool contains(std::uint32_t item) const { return cells_[item] != none; }

    // These two call `accept(item)` for each item whose bounding circle may touch the box or the
    // segment. They stop and return true as soon as `accept` does.
    template <class Accept> bool any_near(Box box, Accept accept) const {
        const Vec2 low = to_vec(box.low);
        const Vec2 high = to_vec(box.high);
        const auto touches = [&](const Entry& entry) {
            return entry.x + entry.radius >= low.x && entry.x - entry.radius <= high.x &&
                   entry.y + entry.radius >= low.y && entry.y - entry.radius <= high.y;
        };
        return any_level([&](const Level& level) {
            const Vec2 first = level.in_cells(low - origin_);
            const Vec2 last = level.in_cells(high - origin_);
            const int last_row = level.clamped(last.y + level.margin);
            for (int row = level.clamped(first.y - level.margin); row <= last_row; ++row) {
                if (any_in_strip(level, {row * level.side, 1}, first.x, last.x, touches, accept))
                    return true;
            }
            return false;
        });
    }

    // Items come roughly in their order along the segment.
    template <class Accept> bool any_along(Point from, Point to, Accept accept) const {
        const Vec2 start = to_vec(from);
        const Vec2 along = to_vec(to) - start;
        const double squared_length = dot(along, along);
        const auto touches = [&](const Entry& entry) {
            const Vec2 offset = Vec2{entry.x, entry.y} - start;
            const double aside = cross(along, offset);
            return aside * aside <= double{entry.radius} * entry.radius * squared_length;
        };
        return any_level([&](const Level& level) {
            return any_along(level, level.in_cells(start - origin_),
                             level.in_cells(to_vec(to) - origin_), touches, accept);
        });
    }

private:
    // Grids have a power of two of cells a side, up to 2 to the power of one less than this.
    static constexpr std::size_t max_levels = 12;

    // An item's bounding circle, and the next item in its cell.
    struct Entry {
        float x = 0;
        float y = 0;
        float radius = 0;
        std::uint32_t next = none;
    };
    // One square grid. Its cells are listed row by row.
    struct Level {
        std::uint32_t first_cell = 0;
        int side = 0;
        double cells_per_unit = 0;
        double margin = 0; // The largest radius of an item on this grid, in cells.
        std::uint32_t item_count = 0;

        [[nodiscard]] Vec2 in_cells(Vec2 offset) const { return offset * cells_per_unit; }
        [[nodiscard]] int clamped(double cell) const {
            return static_cast<int>(std::clamp(cell, 0.0, side - 1.0));
        }
    };
    // A row or a column of a grid: its first cell, and the step from each cell to the next.
    struct Strip {
        int first;
        int stride;
    };

    template <class Test> bool any_level(Test test) const {
        for (unsigned left = levels_in_use_; left != 0; left &= left - 1) {
            if (test(levels_[static_cast<std::size_t>(std::countr_zero(left))])) return true;
        }
        return false;
    }

    // Tries the cells of a strip that can hold an item which reaches from `low` to `high`.
    bool any_in_strip(const Level& level, Strip strip, double low, double high, auto& touches,
                      auto& accept) const {
        const std::uint32_t* const heads = &heads_[level.first_cell] + strip.first;
        const int last = level.clamped(high + level.margin);
        for (std::ptrdiff_t i = level.clamped(low - level.margin); i <= last; ++i) {
            for (auto item = heads[i * strip.stride]; item != none; item = entries_[item].next) {
                if (touches(entries_[item]) && accept(item)) return true;
            }
        }
        return false;
    }

    // Walks along the segment's longer axis, one strip at a time. The ends are in cells.
    bool any_along(const Level& level, Vec2 from, Vec2 to, auto& touches, auto& accept) const {
        const bool is_steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
        if (is_steep) {
            from = {from.y, from.x};
            to = {to.y, to.x};
        }
        const double slope = to.x == from.x ? 0 : (to.y - from.y) / (to.x - from.x);
        const auto [low, high] = std::minmax({from.x, to.x});
        const int step = to.x < from.x ? -1 : 1;
        const int last = level.clamped(to.x + step * level.margin);
        for (int i = level.clamped(from.x - step * level.margin);; i += step) {
            // The outermost strips also stand for everything beyond them.
            const double enter = i == 0 ? low : std::max(low, i - level.margin);
            const double leave = i + 1 == level.side ? high : std::min(high, i + 1 + level.margin);
            const double one = from.y + slope * (enter - from.x);
            const double other = from.y + slope * (leave - from.x);
            const Strip strip = is_steep ? Strip{i * level.side, 1} : Strip{i, level.side};
            if (any_in_strip(level, strip, std::min(one, other), std::max(one, other), touches,
                             accept))
                return true;
            if (i == last) return false;
        }
    }

    Vec2 origin_;
    std::array<Level, max_levels> levels_{}; // From the finest to the one with a single cell.
    unsigned levels_in_use_ = 0;             // A bit for each level that holds an item.
    std::span<std::uint32_t> heads_;         // Each cell's first item.
    std::span<Entry> entries_;
    std::span<std::uint32_t> cells_; // Each item's cell, or `none` if it is absent.
};

} // namespace taut
