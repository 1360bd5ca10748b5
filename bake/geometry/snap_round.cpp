#include "bake/geometry/snap_round.hpp"

#include "bake/common/parallel.hpp"
#include "bake/geometry/int128.hpp"
#include "bake/geometry/segment_index.hpp"
#include "maps/level/input_error.hpp"

#include <algorithm>
#include <atomic>

namespace taut::bake {
namespace {

// This limit bounds time and memory, since a few thousand long lines can cross millions of times.
constexpr std::size_t max_crossings = 4'000'000;

// Whether the ends of `other` are strictly on opposite sides of the line through `line`.
bool straddles(const Segment& line, const Segment& other) {
    const std::int64_t from = orientation(line.from, line.to, other.from);
    const std::int64_t to = orientation(line.from, line.to, other.to);
    return (from < 0 && to > 0) || (from > 0 && to < 0);
}

// The centre of the pixel that holds the crossing of two segments, computed exactly. A pixel
// includes its lower and left sides.
Point rounded_crossing(const Segment& a, const Segment& b) {
    // The crossing divides `a` in the ratio `before` to `past`.
    const Int128 before = std::abs(orientation(b.from, b.to, a.from));
    const Int128 past = std::abs(orientation(b.from, b.to, a.to));
    const auto nearest = [&](std::int32_t from, std::int32_t to) {
        // The coordinates are shifted to be positive, so that integer division rounds down.
        const Int128 sum = past * (from + coordinate_limit) + before * (to + coordinate_limit);
        return static_cast<std::int32_t>((2 * sum + before + past) / (2 * (before + past)) -
                                         coordinate_limit);
    };
    return {nearest(a.from.x, a.to.x), nearest(a.from.y, a.to.y)};
}

// An exact test. The segment's line enters the pixel if it is nearer to the centre than the
// farthest of the pixel's corners is. Of those corners, only the lower left belongs to the pixel.
bool passes_through_pixel(const Segment& segment, Point pixel) {
    const auto [left, right] = std::minmax(segment.from.x, segment.to.x);
    const auto [bottom, top] = std::minmax(segment.from.y, segment.to.y);
    if (pixel.x < left || pixel.x > right || pixel.y < bottom || pixel.y > top) return false;
    const Point along = segment.to - segment.from;
    const std::int64_t offset = 2 * orientation(segment.from, segment.to, pixel);
    const bool meets_lower_left =
        offset == cross(along, {1, 1}) && pixel.x > left && pixel.y > bottom;
    return meets_lower_left || std::abs(offset) < std::int64_t{right} - left + top - bottom;
}

// Calls `find(i, found)` for each i below `count`, in parallel. Returns all that the calls appended
// to `found`, in order of i, so that the result does not depend on the number of threads.
template <class T, class FindItems>
std::vector<T> parallel_gather(std::size_t count, FindItems find) {
    // The calls in each task. More would cut the overhead, and fewer would balance the load better.
    constexpr std::size_t chunk_size = 256;
    constexpr std::size_t usual_items_per_call = 3;
    std::vector<std::vector<T>> chunks((count + chunk_size - 1) / chunk_size);
    parallel_for(chunks.size(), [&](std::size_t chunk) {
        chunks[chunk].reserve(usual_items_per_call * std::min(count, chunk_size));
        for (std::size_t i = chunk * chunk_size; i < std::min(count, (chunk + 1) * chunk_size); ++i)
            find(i, chunks[chunk]);
    });
    std::vector<T> all;
    for (const auto& chunk : chunks) all.insert(all.end(), chunk.begin(), chunk.end());
    return all;
}

// The centres of the hot pixels, with repeats.
std::vector<Point> ends_and_crossings(const std::vector<Segment>& segments) {
    const SegmentIndex index(segments, 0);
    std::atomic<std::size_t> crossings = 0;
    return parallel_gather<Point>(segments.size(), [&](std::size_t i, std::vector<Point>& found) {
        const Segment& segment = segments[i];
        found.insert(found.end(), {segment.from, segment.to});
        index.for_each_near(segment, [&](std::uint32_t other) {
            if (other <= i || !straddles(segment, segments[other]) ||
                !straddles(segments[other], segment))
                return;
            found.push_back(rounded_crossing(segment, segments[other]));
            if (++crossings > max_crossings) {
                throw maps::InputError(
                    "the outlines cross each other more than the limit of {} times", max_crossings);
            }
        });
    });
}

} // namespace

std::vector<CountedSegment> counted_once(const std::vector<Segment>& segments) {
    std::vector<CountedSegment> counted(segments.size());
    std::ranges::transform(segments, counted.begin(),
                           [](const Segment& segment) { return CountedSegment{segment}; });
    return counted;
}

std::vector<CountedSegment> snap_round(const std::vector<CountedSegment>& counted) {
    const std::vector<Segment> segments(counted.begin(), counted.end());
    const std::vector<Segment> hot_pixels = distinct_points(ends_and_crossings(segments));
    const SegmentIndex index(hot_pixels, 1); // A reach of one grid step covers the whole pixel.
    return parallel_gather<CountedSegment>(segments.size(), [&](std::size_t i,
                                                                std::vector<CountedSegment>&
                                                                    pieces) {
        const Segment& segment = segments[i];
        // The pixels that it passes through, each with how far along it is.
        boost::container::small_vector<std::pair<std::int64_t, Point>, 32> passed;
        index.for_each_near(segment, [&](std::uint32_t pixel) {
            const Point centre = hot_pixels[pixel].from;
            if (passes_through_pixel(segment, centre))
                passed.emplace_back(dot(centre - segment.from, segment.to - segment.from), centre);
        });
        std::ranges::sort(passed);
        for (std::size_t next = 1; next < passed.size(); ++next) {
            pieces.push_back({{passed[next - 1].second, passed[next].second}, counted[i].count});
        }
    });
}

} // namespace taut::bake
