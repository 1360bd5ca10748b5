#include "bake/surface/gaps.hpp"

#include "bake/surface/segment_index.hpp"
#include "mesh/locate.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

namespace taut::bake {
namespace {

constexpr double least_gap = 1.5;

// In grid units, from a corner to the nearest point of another wall.
struct Span {
    Vec2 from;
    Vec2 to;

    [[nodiscard]] Vec2 centre() const { return (from + to) / 2; }
    [[nodiscard]] double width() const { return distance(from, to); }
};

Vec2 nearest_on(const Segment& wall, Vec2 position) {
    return nearest_on_segment(to_vec(wall.from), to_vec(wall.to), position);
}

// A gap of over two radii may be open along a thin strip, somewhere near its middle.
bool is_open(const Span& span, const Mesh& padded, double radius) {
    constexpr int samples = 64;
    const double spare = span.width() - 2 * radius;
    for (int i = 0; spare > 0 && i <= samples; ++i) {
        const double along = radius + spare * i / samples;
        if (locate(padded, span.from + unit(span.to - span.from) * along)) return true;
    }
    return false;
}

// The narrows that start at the far end of a wall. Each is the diameter of a circle that fits in
// free space: that circle is the largest agent that passes.
std::vector<Span> narrows_after(std::uint32_t wall, const Surface& floor,
                                const std::vector<Segment>& walls, const SegmentIndex& index,
                                double radius) {
    const auto& [previous, corner] = walls[wall];
    const Point next = walls[floor.next_on_wall[wall]].to;
    if (turn(previous, corner, next) > 0) return {};
    const Vec2 outward = left_of(unit(to_vec(corner - previous)) + unit(to_vec(next - corner)));
    const auto nearby = index.near({corner, corner});
    std::vector<Span> spans;
    for (const std::uint32_t other : nearby) {
        const Span span{to_vec(corner), nearest_on(walls[other], to_vec(corner))};
        if (span.width() < least_gap * radius || span.width() >= sure_gap * radius ||
            dot(span.to - span.from, outward) < 0) {
            continue;
        }
        const auto intrudes = [&](std::uint32_t third) {
            return distance(nearest_on(walls[third], span.centre()), span.centre()) <
                   span.width() / 2 - 2;
        };
        if (std::ranges::none_of(nearby, intrudes)) spans.push_back(span);
    }
    return spans;
}

// A door has a narrow at each of its corners. The narrowest stands for them all.
std::vector<Span> one_per_place(std::vector<Span> spans, double radius) {
    std::ranges::stable_sort(spans, {}, &Span::width);
    std::vector<Segment> centres;
    centres.reserve(spans.size());
    for (const Span& span : spans)
        centres.push_back({to_point(span.centre()), to_point(span.centre())});
    const SegmentIndex index(centres, 2 * radius);
    std::vector<bool> covered(spans.size());
    std::vector<Span> kept;
    for (std::size_t i = 0; i < spans.size(); ++i) {
        if (covered[i]) continue;
        kept.push_back(spans[i]);
        for (const std::uint32_t other : index.near(centres[i])) covered[other] = true;
    }
    return kept;
}

} // namespace

std::vector<Gap> near_misses(const Surface& floor, const Mesh& padded, const Grid& grid,
                             double radius) {
    const double steps = radius / grid.step;
    std::vector<Segment> walls;
    walls.reserve(floor.points.size());
    for (std::size_t i = 0; i < floor.points.size(); ++i) {
        walls.push_back({floor.points[i], floor.points[floor.next_on_wall[i]]});
    }
    const SegmentIndex index(walls, sure_gap * steps);
    std::vector<std::vector<Span>> found(walls.size());
    tbb::parallel_for(0U, count_of(walls), [&](std::uint32_t wall) {
        found[wall] = narrows_after(wall, floor, walls, index, steps);
        std::erase_if(found[wall], [&](const Span& span) { return is_open(span, padded, steps); });
    });
    std::vector<Span> closed;
    for (const auto& spans : found) closed.insert(closed.end(), spans.begin(), spans.end());

    std::vector<Gap> gaps;
    for (const Span& span : one_per_place(std::move(closed), steps)) {
        gaps.push_back({grid.to_level(span.centre()), span.width() * grid.step});
    }
    std::ranges::reverse(gaps);
    return gaps;
}

} // namespace taut::bake
