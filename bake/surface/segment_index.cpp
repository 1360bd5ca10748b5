#include "bake/surface/segment_index.hpp"

#include <boost/geometry/algorithms/disjoint.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/geometries/segment.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>

#include <algorithm>

namespace taut::bake {
namespace {

namespace geometry = boost::geometry;
using Corner = geometry::model::point<double, 2, geometry::cs::cartesian>;
using Entry = std::pair<geometry::model::box<Corner>, std::uint32_t>;

constexpr double rounding = 0.25; // Far more than the tests against boxes can be out by.

Corner corner_at(Point point) {
    return {static_cast<double>(point.x), static_cast<double>(point.y)};
}

geometry::model::box<Corner> box_of(const Segment& segment, double margin) {
    const auto [left, right] = std::minmax(segment.from.x, segment.to.x);
    const auto [bottom, top] = std::minmax(segment.from.y, segment.to.y);
    return {{left - margin, bottom - margin}, {right + margin, top + margin}};
}

} // namespace

struct SegmentIndex::Tree {
    geometry::index::rtree<Entry, geometry::index::linear<16>> entries;
};

std::vector<Segment> distinct_points(std::vector<Point> points) {
    std::ranges::sort(points);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    std::vector<Segment> segments(points.size());
    std::ranges::transform(points, segments.begin(), [](Point point) {
        return Segment{point, point};
    });
    return segments;
}

SegmentIndex::SegmentIndex(const std::vector<Segment>& segments, double reach) {
    std::vector<Entry> entries;
    entries.reserve(segments.size());
    for (const Segment& segment : segments)
        entries.emplace_back(box_of(segment, reach + rounding), entries.size());
    tree_ = std::make_unique<Tree>(Tree{{entries.begin(), entries.end()}});
}

SegmentIndex::~SegmentIndex() = default;

std::vector<std::uint32_t> SegmentIndex::near(const Segment& segment) const {
    std::vector<Entry> found;
    const auto search = [&](const auto& shape) {
        tree_->entries.query(geometry::index::intersects(shape), std::back_inserter(found));
    };
    // A box is quicker to test, but a long slanting segment's box holds much that is far from it.
    const Point along = segment.to - segment.from;
    if (std::min(std::abs(along.x), std::abs(along.y)) < coordinate_limit / 64) {
        search(box_of(segment, 0));
    } else {
        search(geometry::model::segment<Corner>(corner_at(segment.from), corner_at(segment.to)));
    }
    std::vector<std::uint32_t> indices(found.size());
    std::ranges::transform(found, indices.begin(), &Entry::second);
    std::ranges::sort(indices);
    return indices;
}

} // namespace taut::bake
