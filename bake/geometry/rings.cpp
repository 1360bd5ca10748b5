#include "bake/geometry/rings.hpp"

#include "bake/geometry/grid_sort.hpp"
#include "bake/geometry/unite.hpp"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <stdexcept>

namespace taut::bake {
namespace {

// Where three outlines touch, two may run straight through the point. Without a vertex there, their
// sides would cross.
bool is_junction(Point point, const std::vector<Segment>& sorted_segments) {
    return std::ranges::equal_range(sorted_segments, point, {}, &Segment::from).size() >= 3;
}

Ring without_straight_vertices(const Ring& ring, const std::vector<Segment>& sorted_segments) {
    Ring result;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point previous = ring[(i + ring.size() - 1) % ring.size()];
        if (orientation(previous, ring[i], ring[(i + 1) % ring.size()]) != 0 ||
            is_junction(ring[i], sorted_segments))
            result.push_back(ring[i]);
    }
    return result;
}

// Chains segments end to start into rings. Where outlines touch, several segments start at one
// point. Any of them will do, since every way of joining them up bounds the same area.
Rings link_into_rings(std::vector<Segment> segments) {
    sort_on_grid(segments);
    std::vector<bool> used(segments.size());
    Rings rings;
    for (std::size_t first = 0; first < segments.size(); ++first) {
        if (used[first]) continue;
        Ring ring;
        for (std::size_t i = first;;) {
            used[i] = true;
            ring.push_back(segments[i].from);
            const Point end = segments[i].to;
            if (end == ring.front()) break;
            i = static_cast<std::size_t>(
                std::ranges::lower_bound(segments, end, {}, &Segment::from) - segments.begin());
            while (i < segments.size() && used[i]) ++i;
            if (i == segments.size() || segments[i].from != end) {
                throw std::logic_error("a united outline does not close");
            }
        }
        if (ring = without_straight_vertices(ring, segments); ring.size() >= 3)
            rings.push_back(std::move(ring));
    }
    return rings;
}

// Whether the ring is convex and anticlockwise: it turns left or goes straight on everywhere, and
// goes round once. A star also turns only left, but has more than one locally leftmost vertex.
bool is_convex(const Ring& ring) {
    std::size_t leftmost_count = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point a = ring[i];
        const Point b = ring[(i + 1) % ring.size()];
        const Point c = ring[(i + 2) % ring.size()];
        if (orientation(a, b, c) < 0 || (orientation(a, b, c) == 0 && dot(b - a, c - b) <= 0))
            return false;
        leftmost_count += static_cast<std::size_t>(b < a && b < c);
    }
    return leftmost_count == 1;
}

// The outlines of all that one ring goes round, either way. A convex ring needs no union.
Rings filled_ring(const Ring& ring) {
    Rings forward{ring};
    if (is_convex(ring)) return forward;
    Rings backward = reversed(forward);
    if (is_convex(backward[0])) return backward;
    Rings parts = positive_part(forward);
    append(parts, positive_part(backward));
    return parts;
}

} // namespace

std::vector<Segment> segments_of(const Rings& rings) {
    std::vector<Segment> segments;
    for (const Ring& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Point next = ring[(i + 1) % ring.size()];
            if (ring[i] != next) segments.push_back({ring[i], next});
        }
    }
    return segments;
}

Rings reversed(Rings rings) {
    for (Ring& ring : rings) std::ranges::reverse(ring);
    return rings;
}

void append(Rings& rings, Rings more) { std::ranges::move(more, std::back_inserter(rings)); }

Rings positive_part(const Rings& rings) { return positive_part(segments_of(rings)); }

Rings positive_part(const std::vector<Segment>& loops) { return link_into_rings(unite(loops)); }

Rings filled(const Rings& polygon) {
    assert(!polygon.empty());
    Rings parts = filled_ring(polygon[0]);
    if (polygon.size() == 1) return parts;
    for (std::size_t hole = 1; hole < polygon.size(); ++hole) {
        append(parts, reversed(filled_ring(polygon[hole])));
    }
    return positive_part(parts);
}

} // namespace taut::bake
