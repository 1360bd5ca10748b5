#include "bake/surface/segment_index.hpp"

#include <boost/geometry/algorithms/disjoint.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>

#include <algorithm>

namespace taut::bake {
namespace {

namespace geometry = boost::geometry;
using Corner = geometry::model::point<double, 2, geometry::cs::cartesian>;
using Entry = std::pair<geometry::model::box<Corner>, std::uint32_t>;

geometry::model::box<Corner> box_of(const Segment& segment, double margin) {
    const auto [left, right] = std::minmax(segment.from.x, segment.to.x);
    const auto [bottom, top] = std::minmax(segment.from.y, segment.to.y);
    return {{left - margin, bottom - margin}, {right + margin, top + margin}};
}

} // namespace

struct SegmentIndex::Tree {
    geometry::index::rtree<Entry, geometry::index::linear<16>> entries;
};

SegmentIndex::SegmentIndex(const std::vector<Segment>& segments) {
    std::vector<Entry> entries;
    entries.reserve(segments.size());
    for (const Segment& segment : segments)
        entries.emplace_back(box_of(segment, 0), entries.size());
    tree_ = std::make_unique<Tree>(Tree{{entries.begin(), entries.end()}});
}

SegmentIndex::~SegmentIndex() = default;

std::vector<std::uint32_t> SegmentIndex::near(const Segment& segment, double reach) const {
    std::vector<Entry> found;
    tree_->entries.query(geometry::index::intersects(box_of(segment, reach)),
                         std::back_inserter(found));
    std::vector<std::uint32_t> indices(found.size());
    std::ranges::transform(found, indices.begin(), &Entry::second);
    std::ranges::sort(indices);
    return indices;
}

} // namespace taut::bake
