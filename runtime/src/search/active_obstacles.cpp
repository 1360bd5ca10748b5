#include "search/active_obstacles.hpp"

namespace taut {
namespace {

// A float may round a bound up. This takes it back below the true value.
constexpr double float_margin = 1 - 1e-6;

} // namespace

ObstacleBounds bounds_for(const Obstacle& obstacle, const Heuristic& heuristic,
                          double anchor_rate) {
    ObstacleBounds bounds;
    for (std::size_t i = 0; i < obstacle.anchors.size(); ++i) {
        bounds.from_anchors[i] =
            static_cast<float>(heuristic.bound_from(obstacle.anchors[i]) * float_margin);
    }
    double least = infinite_cost;
    for (std::uint32_t corner = 0; corner < obstacle.outline.size(); ++corner)
        least =
            std::min(least, bound_from_corner(obstacle, corner, bounds, heuristic, anchor_rate));
    bounds.least = static_cast<float>(least * float_margin);
    return bounds;
}

double bound_from_corner(const Obstacle& obstacle, std::uint32_t corner,
                         const ObstacleBounds& bounds, const Heuristic& heuristic,
                         double anchor_rate) {
    const Point at = obstacle.outline[corner];
    const double by_line = heuristic.by_straight_line(at);
    for (std::size_t i = 0; i < obstacle.anchors.size(); ++i) {
        const Anchor& anchor = obstacle.anchors[i];
        if (corner >= anchor.corners.first && corner < anchor.corners.end)
            return std::max(by_line,
                            bounds.from_anchors[i] - distance(anchor.at, at) * anchor_rate);
    }
    return by_line;
}

ActiveObstacle& ActiveObstacles::add(const Obstacle& obstacle) {
    indices_[obstacle.key] = count_;
    return items_[count_++] = {.circle = {obstacle.centre, obstacle.bounding_radius},
                               .to_goal = {},
                               .to_start = {},
                               .obstacle = &obstacle,
                               .version = {obstacle.key, obstacle.revision},
                               .free_nodes = {}};
}

void ActiveObstacles::refresh(const QueryContext& context) {
    for (ActiveObstacle& active : items_.first(count_))
        active.obstacle = context.find(active.version.key, active.version.revision);
}

} // namespace taut
