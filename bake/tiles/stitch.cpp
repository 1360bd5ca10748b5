#include "bake/tiles/stitch.hpp"

#include <algorithm>
#include <map>

namespace taut::bake {
namespace {

// Part of a line that is parallel to an axis. On such a line, comparing two points with < gives
// their order along it.
struct AxisInterval {
    Point low;
    Point high;
};

AxisInterval interval_of(const Segment& segment) {
    return {std::min(segment.from, segment.to), std::max(segment.from, segment.to)};
}

// The result is empty if its `low` is not below its `high`.
AxisInterval intersection(AxisInterval a, AxisInterval b) {
    return {std::max(a.low, b.low), std::min(a.high, b.high)};
}

// Identifies the line that a portal lies on, by its axis and its constant coordinate.
std::pair<bool, std::int32_t> line_of(const TilePortal& portal) {
    const bool is_along_y = portal.along.from.x == portal.along.to.x;
    return {is_along_y, is_along_y ? portal.along.from.x : portal.along.from.y};
}

double height_at(const TilePortal& portal, Point point) {
    const double fraction =
        distance(portal.along.from, point) / distance(portal.along.from, portal.along.to);
    return portal.heights[0] + (portal.heights[1] - portal.heights[0]) * fraction;
}

// Two portals that could be joined along the interval that they share.
struct PortalMatch {
    const TilePortal* one;
    const TilePortal* other;
    AxisInterval interval;
    double height_difference; // The smallest anywhere in the interval.
};

// The portals must be sorted by line and then by low end. The scan for each one's partners can then
// stop at the first portal that does not overlap it.
std::vector<PortalMatch> find_matches(const std::vector<TilePortal>& sorted_portals,
                                      double max_height_difference) {
    std::vector<PortalMatch> matches;
    for (auto one = sorted_portals.begin(); one != sorted_portals.end(); ++one) {
        for (auto other = one + 1;
             other != sorted_portals.end() && line_of(*other) == line_of(*one); ++other) {
            const AxisInterval both =
                intersection(interval_of(one->along), interval_of(other->along));
            if (both.low >= both.high) break;
            // Portals that face each other run in opposite directions.
            if ((one->along.from < one->along.to) == (other->along.from < other->along.to))
                continue;
            const double first = height_at(*one, both.low) - height_at(*other, both.low);
            const double last = height_at(*one, both.high) - height_at(*other, both.high);
            const double height_difference =
                first * last < 0 ? 0 : std::min(std::abs(first), std::abs(last));
            if (height_difference <= max_height_difference)
                matches.push_back({&*one, &*other, both, height_difference});
        }
    }
    return matches;
}

// The part of a polygon's side that it shares with one neighbour.
struct SharedInterval {
    AxisInterval interval;
    std::uint32_t neighbour;
};

// The key is a polygon's number and the number of one of its sides.
using SharedIntervals =
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<SharedInterval>>;

// Accepts matches greedily, nearest in height first, and skips any that overlaps an accepted one on
// the same side. So where a portal could meet two floors, the nearer floor gets it.
SharedIntervals choose_matches(std::vector<PortalMatch> matches) {
    std::ranges::stable_sort(matches, {}, &PortalMatch::height_difference);
    SharedIntervals shared_intervals;
    for (const PortalMatch& match : matches) {
        auto& ones = shared_intervals[{match.one->polygon, match.one->side}];
        auto& others = shared_intervals[{match.other->polygon, match.other->side}];
        const auto overlaps = [&](const SharedInterval& shared) {
            const AxisInterval both = intersection(shared.interval, match.interval);
            return both.low < both.high;
        };
        if (std::ranges::any_of(ones, overlaps) || std::ranges::any_of(others, overlaps)) continue;
        ones.push_back({match.interval, match.other->polygon});
        others.push_back({match.interval, match.one->polygon});
    }
    return shared_intervals;
}

// Replaces one side by a run of sides: one for each neighbour, and walls between them.
void split_side(TilePolygon& polygon, std::uint32_t side,
                std::vector<SharedInterval> shared_intervals) {
    const Point start = polygon.corners[side];
    const Point end = polygon.corners[(side + 1) % polygon.corners.size()];
    std::ranges::stable_sort(shared_intervals, {}, [&](const SharedInterval& shared) {
        return dot(shared.interval.low - start, end - start);
    });
    Ring corners{start};
    std::vector<std::uint32_t> neighbours;
    // Adds a side that ends at `point`, or lengthens the last side if it has the same neighbour.
    const auto extend_to = [&](Point point, std::uint32_t neighbour) {
        if (point == corners.back()) return;
        if (!neighbours.empty() && neighbours.back() == neighbour) {
            corners.back() = point;
            return;
        }
        corners.push_back(point);
        neighbours.push_back(neighbour);
    };
    for (const auto& [interval, neighbour] : shared_intervals) {
        extend_to(start < end ? interval.low : interval.high, none);
        extend_to(start < end ? interval.high : interval.low, neighbour);
    }
    extend_to(end, none);
    const auto after = static_cast<std::ptrdiff_t>(side) + 1;
    polygon.corners.insert(polygon.corners.begin() + after, corners.begin() + 1, corners.end() - 1);
    polygon.neighbours[side] = neighbours[0];
    polygon.neighbours.insert(polygon.neighbours.begin() + after, neighbours.begin() + 1,
                              neighbours.end());
}

} // namespace

std::vector<TilePolygon> stitch_tiles(std::vector<TilePolygon> polygons,
                                      std::vector<TilePortal> portals,
                                      double max_height_difference) {
    std::ranges::stable_sort(portals, {}, [](const TilePortal& portal) {
        return std::pair(line_of(portal), interval_of(portal.along).low);
    });
    const SharedIntervals shared_intervals =
        choose_matches(find_matches(portals, max_height_difference));
    // Splitting a side renumbers those after it, so each polygon's sides are split from last to
    // first.
    std::for_each(shared_intervals.rbegin(), shared_intervals.rend(), [&](const auto& entry) {
        split_side(polygons[entry.first.first], entry.first.second, entry.second);
    });
    return polygons;
}

} // namespace taut::bake
