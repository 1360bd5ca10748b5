#pragma once

// Finds the agents near a point, as seen from above. It is a spatial hash of square cells, like
// DetourCrowd's dtProximityGrid, and is rebuilt by a counting sort whenever agents have moved.
//
// The hash is unusual in that it keeps rows together: a cell's bucket is `row * stride + column`,
// wrapped round a ring of buckets. A search therefore reads each row of cells as one run of memory,
// and the size of the ring depends on the crowd rather than on the level.

#include "base/arena.hpp"
#include "crowd/agent.hpp"
#include "mesh/grid.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace taut {

class ProximityGrid {
public:
    ProximityGrid(std::uint32_t max_agents, Arena& arena);

    // Notes where the agent at an index is, for the next `rebuild`, and returns whether that is a
    // change.
    bool set(std::size_t index, const Agent& agent) {
        const double radius = agent.is_intangible() ? 0 : agent.body.radius;
        const bool is_resized = std::exchange(radii_[index], radius) != radius;
        const bool has_moved = unsorted_[index].position != agent.body.position;
        must_fit_cells_ = must_fit_cells_ || is_resized;
        move(index, agent.body.position);
        return is_resized || has_moved;
    }
    // The same, for an agent whose size is as it was. Several threads may call this at once, for
    // different agents, which leaves less for `rebuild` to do on one.
    void move(std::size_t index, Vec2 position) {
        const CellCoordinates cell = cell_at(position);
        unsorted_[index] = {position, bucket_of(cell), cell.row};
    }
    // Sorts the first `count` agents into cells. The level's integer `grid` gives the origin of the
    // cells, and their size if the agents have next to no radius.
    void rebuild(std::uint32_t count, const Grid& grid);

    // The radius of the agent at an index, or 0 if it is in the middle of a link.
    [[nodiscard]] double tangible_radius(std::uint32_t index) const { return radii_[index]; }
    [[nodiscard]] double max_agent_radius() const { return max_agent_radius_; }

    // Calls `visit(index, squared_distance)` once for each agent whose centre was within `reach` at
    // the last rebuild. The index is into the agents that were given then.
    template <class Visit> void for_each_within(Vec2 centre, double reach, Visit visit) const {
        for_each_near(centre, reach, [&](std::uint32_t index, double squared, bool is_within) {
            if (is_within) visit(index, squared);
        });
    }

    // Calls `visit(index, squared_distance, is_within)` for the same agents, and for some others,
    // for which `is_within` is false. Whether it is cannot be predicted, so a caller can gain by
    // not branching on it.
    template <class Visit> void for_each_near(Vec2 centre, double reach, Visit visit) const {
        const CellCoordinates low = cell_at(centre - Vec2{reach, reach});
        const CellCoordinates high = cell_at(centre + Vec2{reach, reach});
        const auto scan_buckets = [&](std::uint32_t first, std::uint32_t end, auto is_wanted) {
            for (const AgentEntry& entry : entries_.subspan(
                     bucket_starts_[first], bucket_starts_[end] - bucket_starts_[first])) {
                const double squared = dot(entry.position - centre, entry.position - centre);
                visit(entry.index, squared,
                      (static_cast<int>(squared <= reach * reach) &
                       static_cast<int>(is_wanted(entry))) != 0);
            }
        };
        const std::uint32_t width = high.column - low.column + 1;
        // If the search covers as many cells as there are buckets, read every bucket just once.
        if (std::uint64_t{width} * (high.row - low.row + 1) >= bucket_count_) {
            return scan_buckets(0, bucket_count_, [](const AgentEntry&) { return true; });
        }
        for (std::uint32_t row = low.row; row <= high.row; ++row) {
            const auto in_row = [row](const AgentEntry& entry) { return entry.row == row; };
            const std::uint32_t first = bucket_of({low.column, row});
            scan_buckets(first, std::min(first + width, bucket_count_), in_row);
            // The row may wrap round the end of the ring.
            if (first + width > bucket_count_)
                scan_buckets(0, first + width - bucket_count_, in_row);
        }
    }

private:
    struct CellCoordinates {
        std::uint32_t column;
        std::uint32_t row;
    };
    struct AgentEntry {
        Vec2 position;
        std::uint32_t index = none; // The agent's index. In `unsorted_` it is the bucket instead.
        // Rows can share a bucket. Without this, a search of both would visit the agent twice.
        std::uint32_t row = 0;
    };

    // The origin's cell has these coordinates, so that cells on either side of it are unsigned.
    static constexpr double origin_cell = 0x1p30;

    // Positions that are too far out, even infinite ones, are clamped to the outermost cells.
    [[nodiscard]] CellCoordinates cell_at(Vec2 position) const {
        const auto coordinate = [&](double offset) {
            return static_cast<std::uint32_t>(
                std::clamp(offset * cells_per_unit_ + origin_cell, 0.0, 2 * origin_cell));
        };
        return {coordinate(position.x - origin_.x), coordinate(position.y - origin_.y)};
    }

    [[nodiscard]] std::uint32_t bucket_of(CellCoordinates cell) const {
        return (cell.row * row_stride_ + cell.column) & (bucket_count_ - 1);
    }

    void fit_cells(std::uint32_t count, const Grid& grid);

    std::span<AgentEntry> entries_; // Sorted by bucket.
    // In the agents' order. A large crowd does not fit in the cache, but these do.
    std::span<AgentEntry> unsorted_;
    std::span<double> radii_;
    std::span<std::uint32_t> bucket_starts_; // Each bucket's first entry, and then the total.
    std::uint32_t count_ = 0;
    bool must_fit_cells_ = true; // Whether a radius has changed since the cells were sized.
    Vec2 origin_;
    double max_agent_radius_ = 0;
    double cells_per_unit_ = 1;
    std::uint32_t bucket_count_ = 1; // A power of two.
    std::uint32_t row_stride_ = 1;   // In buckets.
};

} // namespace taut
