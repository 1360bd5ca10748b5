#pragma once

// A level's triangles in CGAL's AABB tree, each sorted by whether an agent could stand on it, and
// the few measurements that the rest of this folder takes of them. Points have z up. "In plan"
// means as seen from above, with heights ignored.

#include "runtime/internal/mesh.hpp"
#include "taut/level.hpp"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>

#include <memory>
#include <optional>
#include <vector>

namespace taut::tools {

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Point2 = Kernel::Point_2;
using Point3 = Kernel::Point_3;
using Vector2 = Kernel::Vector_2;

// A two-sided face always counts as facing up, unless it is vertical.
enum class Incline : std::uint8_t {
    gentle, // It faces up, and is no steeper than the agent's slope.
    steep,  // It faces up, and is steeper than that.
    other   // It is vertical, or faces down.
};

struct LevelFace {
    Kernel::Triangle_3 triangle;
    Incline incline = Incline::other;
};

using LevelFaceList = std::vector<const LevelFace*>;

// The heights from `low` to `high`.
struct HeightRange {
    double low = 0;
    double high = 0;
};

inline Point2 in_plan(const Point3& point) { return {point.x(), point.y()}; }

// A double holds any grid coordinate exactly.
inline Point2 in_plan(Point point) { return {point.x, point.y}; }

// Returns which way a path through three grid points turns. Repeated points are common in a mesh,
// and are answered here because CGAL would need its slow exact arithmetic to be sure of them.
inline CGAL::Orientation turn_of(Point a, Point b, Point c) {
    if (a == b || b == c || c == a) return CGAL::COLLINEAR;
    return CGAL::orientation(in_plan(a), in_plan(b), in_plan(c));
}

inline double distance_in_plan(const Point3& point, const Point2& position) {
    return std::sqrt(CGAL::squared_distance(in_plan(point), position));
}

// Returns where a vertical line meets the face, or nothing if it misses or the face is vertical.
std::optional<double> height_over(const LevelFace& face, const Point2& position);

// Returns the point of the face that is nearest to `position` in plan.
Point3 nearest_in_plan(const LevelFace& face, const Point2& position);

// The same, but of only the part of the face that is in `band`. Returns nothing if no part is.
std::optional<Point3> nearest_in_plan(const LevelFace& face, const Point2& position,
                                      HeightRange band);

// Any number of threads may query this at once.
class LevelFaces {
public:
    // Converts the faces to grid units, without rounding them, and drops those that have no area.
    // `max_gradient` is the agent's slope, as rise over run.
    LevelFaces(const maps::Model& model, const Grid& grid, double max_gradient);
    LevelFaces(const LevelFaces&) = delete;
    LevelFaces& operator=(const LevelFaces&) = delete;
    ~LevelFaces();

    // Returns the faces that come within `reach` of a position in plan, and enter `band` near it.
    [[nodiscard]] LevelFaceList near(const Point2& position, double reach, HeightRange band) const;

private:
    struct Tree;

    std::vector<LevelFace> faces_;
    std::unique_ptr<Tree> tree_;
};

} // namespace taut::tools
