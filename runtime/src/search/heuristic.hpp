#pragma once

// The A* heuristic: a lower bound on the cost between a node and one end of the query. It is the
// larger of the straight line and the landmark (ALT) bound, each scaled for the query's rates.
// Obstacles and shut doors only add to a path's cost, so the bound ignores them. Costs are in grid
// units.

#include "context/query_filter.hpp"
#include "map/obstacle.hpp"

#include <optional>

namespace taut {

class Heuristic {
public:
    Heuristic() = default;
    // `add_last_leg` must then be called for every node from which a path may go on to the end.
    Heuristic(Point end, double landmark_step, HeuristicScales scales)
        : end_(end), line_scale_(scales.line), cost_per_step_(landmark_step * scales.landmarks),
          steps_per_cost_(1 / cost_per_step_) {}

    void add_last_leg(const Node& node, double cost) {
        landmarks_.add_corner(node.landmarks, cost * steps_per_cost_);
    }

    // Supplies the end's own distances to the landmarks, without which anchors give no bound.
    void set_own_steps(const LandmarkSteps& steps) { own_steps_ = steps; }

    // Multiplies the bounds, which makes the search weighted A*. It then finds a path sooner, which
    // costs at most `factor` times the best.
    void inflate(double factor) {
        line_scale_ *= factor;
        cost_per_step_ *= factor;
    }

    [[nodiscard]] double by_straight_line(Point point) const {
        return distance(point, end_) * line_scale_;
    }

    [[nodiscard]] double bound_from(const Node& node) const {
        const double by_line = by_straight_line(node.at);
        const double by_landmarks = landmarks_.steps_from(node.landmarks) * cost_per_step_;
        return by_line > by_landmarks ? by_line : by_landmarks;
    }

    // The landmarks' bound alone, from the anchor's own position. It may be negative.
    [[nodiscard]] double bound_from(const Anchor& anchor) const {
        if (!own_steps_) return 0;
        Lanes difference = all_lanes(0);
        for (std::size_t i = 0; i < landmark_count; i += lane_count) {
            const Lanes here = load_lanes(&(*own_steps_)[i]);
            const Lanes there = load_lanes(&anchor.landmarks[i]);
            difference = max(difference, max(here - there, there - here));
        }
        // Rounding leaves each distance up to two steps short, so a difference may be that much too
        // large.
        return (largest(difference) - 2) * cost_per_step_;
    }

private:
    LandmarkBound landmarks_;
    Point end_;
    double line_scale_ = 1;
    double cost_per_step_ = 1; // The least that one step of landmark distance can cost.
    double steps_per_cost_ = 1;
    std::optional<LandmarkSteps> own_steps_;
};

} // namespace taut
