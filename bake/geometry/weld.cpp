#include "bake/geometry/weld.hpp"

#include "bake/common/parallel.hpp"
#include "bake/geometry/segment_index.hpp"

#include <algorithm>

namespace taut::bake {
namespace {

// In grid steps. Snapping moves each of two touching shapes by up to 0.71, so they part by less.
constexpr double weld_distance = 2;

struct WeldedVertices {
    std::vector<Segment> points;               // Sorted and distinct, as segments of zero length.
    std::vector<std::uint32_t> representative; // For each point, the one that it is welded to.
};

std::vector<Point> all_points(const std::vector<Ring*>& rings) {
    std::vector<Point> points;
    for (const Ring* ring : rings) points.insert(points.end(), ring->begin(), ring->end());
    return points;
}

// Each point that is still unclaimed claims the unclaimed points near it, itself included. Claims
// do not chain, so no point moves as far as the weld distance.
std::vector<std::uint32_t> choose_representatives(const std::vector<Segment>& points,
                                                  const SegmentIndex& index) {
    std::vector<std::uint32_t> representative(points.size(), none);
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        if (representative[i] != none) continue;
        for (const std::uint32_t other : index.near(points[i])) {
            if (representative[other] == none &&
                distance(points[i].from, points[other].from) < weld_distance)
                representative[other] = i;
        }
    }
    return representative;
}

// Moves each vertex to its representative, and removes the repeats that this makes.
Ring move_to_representatives(const Ring& ring, const WeldedVertices& vertices) {
    Ring moved;
    for (const Point point : ring) {
        const auto at = std::ranges::lower_bound(vertices.points, point, {}, &Segment::from);
        const std::uint32_t representative =
            vertices.representative[static_cast<std::size_t>(at - vertices.points.begin())];
        moved.push_back(vertices.points[representative].from);
    }
    moved.erase(std::unique(moved.begin(), moved.end()), moved.end());
    if (moved.size() > 1 && moved.front() == moved.back()) moved.pop_back();
    return moved;
}

// The representatives that are between a side's ends and within the weld distance of it, in order
// along the side.
Ring vertices_near_side(const Segment& side, const WeldedVertices& vertices,
                        const SegmentIndex& index) {
    const Point along = side.to - side.from;
    const auto projection = [&](Point point) { return dot(point - side.from, along); };
    const double max_cross = weld_distance * length(to_vec(along));
    Ring found;
    for (const std::uint32_t i : index.near(side)) {
        const Point point = vertices.points[i].from;
        if (vertices.representative[i] == i && projection(point) > 0 &&
            projection(point) < dot(along, along) &&
            static_cast<double>(std::abs(orientation(side.from, side.to, point))) <= max_cross) {
            found.push_back(point);
        }
    }
    std::ranges::stable_sort(found, {}, projection);
    return found;
}

} // namespace

void weld(const std::vector<Ring*>& rings) {
    WeldedVertices vertices{distinct_points(all_points(rings)), {}};
    const SegmentIndex index(vertices.points, weld_distance);
    vertices.representative = choose_representatives(vertices.points, index);
    parallel_for(rings.size(), [&](std::size_t number) {
        const Ring moved = move_to_representatives(*rings[number], vertices);
        Ring welded;
        for (std::size_t i = 0; i < moved.size(); ++i) {
            const Ring between =
                vertices_near_side({moved[i], moved[(i + 1) % moved.size()]}, vertices, index);
            welded.push_back(moved[i]);
            welded.insert(welded.end(), between.begin(), between.end());
        }
        *rings[number] = std::move(welded);
    });
}

} // namespace taut::bake
