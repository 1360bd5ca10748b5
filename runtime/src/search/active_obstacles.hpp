#pragma once

// The obstacles that have joined one search, because a leg hit them. For each, this keeps the
// bounds by which most expansions can skip it without looking at its corners.

#include "context/query_context.hpp"
#include "search/heuristic.hpp"

namespace taut {

// Names an obstacle as it was at some moment. `QueryContext::find` tells whether it still is so.
struct ObstacleVersion {
    std::uint32_t key = 0;
    std::uint32_t revision = 0;
};

// The heuristic between one end of the query and an obstacle's points.
struct ObstacleBounds {
    std::array<float, max_anchors> from_anchors{};
    float least = 0; // Over all of its points.
};

struct ActiveObstacle {
    Circle circle;
    ObstacleBounds to_goal;
    ObstacleBounds to_start;
    const Obstacle* obstacle = nullptr; // Null if it has changed since it joined.
    ObstacleVersion version;
    // The search's nodes at those of its corners that a path has reached, as a linked list.
    std::uint32_t first_corner = none;
    IndexRange free_nodes;       // The search's nodes on the terrain borders beside it.
    bool has_two_floors = false; // See `may_hold_two_floors`.
};

// Bounds the cost from an obstacle's points to the end that `heuristic` is for. `anchor_rate` is
// the most that the bound can fall over a unit of length.
ObstacleBounds bounds_for(const Obstacle& obstacle, const Heuristic& heuristic, double anchor_rate);
// The bound from one point of the obstacle's outline.
double bound_from_corner(const Obstacle& obstacle, std::uint32_t corner,
                         const ObstacleBounds& bounds, const Heuristic& heuristic,
                         double anchor_rate);

class ActiveObstacles {
public:
    ActiveObstacles(std::size_t key_count, std::size_t capacity, Arena& arena)
        : items_(arena.allocate<ActiveObstacle>(capacity)),
          indices_(arena.allocate<std::uint32_t>(key_count)) {}

    [[nodiscard]] std::span<ActiveObstacle> all() const { return items_.first(count_); }
    [[nodiscard]] std::size_t capacity() const { return items_.size(); }
    [[nodiscard]] bool full() const { return count_ == items_.size(); }
    [[nodiscard]] bool has(const Obstacle& obstacle) const {
        // An entry of `indices_` may be left from an earlier search, so it is checked.
        return indices_[obstacle.key] < count_ &&
               items_[indices_[obstacle.key]].obstacle == &obstacle;
    }

    void clear() { count_ = 0; }
    // The list must not be full.
    ActiveObstacle& add(const Obstacle& obstacle);
    // Finds each obstacle again, after the game may have changed them.
    void refresh(const QueryContext& context);

private:
    std::span<ActiveObstacle> items_;
    std::span<std::uint32_t> indices_; // For each `Obstacle::key`, its place in `items_`.
    std::uint32_t count_ = 0;
};

} // namespace taut
