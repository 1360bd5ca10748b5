#pragma once

// Convex polygons in 3D, their bounding boxes, and Sutherland-Hodgman clipping. The 3D stages and
// the marks use these to ask which part of a triangle lies in a box, over an outline or between two
// heights. The arithmetic is in doubles and is not exact, unlike that on rings (rings.hpp).
// Coordinates are in grid units unless a caller says otherwise.

#include "runtime/internal/mesh.hpp"

// GCC 12 warns, wrongly, that moving a small vector can read past its own buffer.
#pragma GCC diagnostic push
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wstringop-overread"
#endif
#include <boost/container/small_vector.hpp>
#pragma GCC diagnostic pop

#include <algorithm>
#include <limits>

namespace taut::bake {

// The corners in order. Clipping may leave a segment, a point or nothing.
using ConvexPolygon = boost::container::small_vector<Place, 8>;

// An axis-aligned box in 3D. The default one is empty, and `add` grows it to hold a place.
struct Cuboid {
    // The bound of a box that is open on that side.
    static constexpr double far = std::numeric_limits<double>::infinity();

    Place low{{far, far}, far};
    Place high{{-far, -far}, -far};

    void add(Place place) {
        low = {{std::min(low.xy.x, place.xy.x), std::min(low.xy.y, place.xy.y)},
               std::min(low.height, place.height)};
        high = {{std::max(high.xy.x, place.xy.x), std::max(high.xy.y, place.xy.y)},
                std::max(high.height, place.height)};
    }

    void include(const Cuboid& other) {
        if (other.is_empty()) return;
        add(other.low);
        add(other.high);
    }

    [[nodiscard]] bool is_empty() const {
        return low.xy.x > high.xy.x || low.xy.y > high.xy.y || low.height > high.height;
    }

    [[nodiscard]] Cuboid moved(Vec2 shift) const {
        return {{low.xy + shift, low.height}, {high.xy + shift, high.height}};
    }

    // A negative amount moves that face inwards.
    [[nodiscard]] Cuboid grown(double sideways, double down, double up) const {
        const Vec2 margin{sideways, sideways};
        return {{low.xy - margin, low.height - down}, {high.xy + margin, high.height + up}};
    }
};

[[gnu::always_inline]] inline Cuboid bounding_cuboid(const auto& places) {
    Cuboid cuboid;
    for (const Place place : places) cuboid.add(place);
    return cuboid;
}

constexpr bool overlap(const Cuboid& a, const Cuboid& b) {
    return a.low.xy.x <= b.high.xy.x && b.low.xy.x <= a.high.xy.x && a.low.xy.y <= b.high.xy.y &&
           b.low.xy.y <= a.high.xy.y && a.low.height <= b.high.height &&
           b.low.height <= a.high.height;
}

// The box that two have in common, which is inside out if they do not overlap.
constexpr Cuboid clip_box(const Cuboid& a, const Cuboid& b) {
    return {{{std::max(a.low.xy.x, b.low.xy.x), std::max(a.low.xy.y, b.low.xy.y)},
             std::max(a.low.height, b.low.height)},
            {{std::min(a.high.xy.x, b.high.xy.x), std::min(a.high.xy.y, b.high.xy.y)},
             std::min(a.high.height, b.high.height)}};
}

// Whether two convex, anticlockwise rings have no area in common, by the separating axis test. It
// is exact, and much quicker than clipping.
inline bool are_apart(std::span<const Point> one, std::span<const Point> other) {
    const auto has_separating_side = [](std::span<const Point> ring,
                                        std::span<const Point> points) {
        Point from = ring.back();
        for (const Point to : ring) {
            if (std::ranges::all_of(points,
                                    [&](Point point) { return orientation(from, to, point) <= 0; }))
                return true;
            from = to;
        }
        return false;
    };
    return has_separating_side(one, other) || has_separating_side(other, one);
}

// Returns the part of the polygon where `value`, a linear function of a place, is not negative.
template <class LinearFunction>
ConvexPolygon clip_to_half_space(const ConvexPolygon& polygon, LinearFunction value) {
    ConvexPolygon part;
    if (polygon.empty()) return part;
    Place from = polygon.back();
    double at_from = value(from);
    for (const Place to : polygon) {
        const double at_to = value(to);
        if ((at_from < 0 && at_to > 0) || (at_from > 0 && at_to < 0))
            part.push_back(lerp(from, to, at_from / (at_from - at_to)));
        if (at_to >= 0) part.push_back(to);
        from = to;
        at_from = at_to;
    }
    return part;
}

// Returns the part of the polygon that is inside the cuboid, or on its surface.
ConvexPolygon clip_to_cuboid(ConvexPolygon polygon, const Cuboid& cuboid);

// Returns the part of the polygon that is inside `outline` as seen from above. The outline must be
// anticlockwise and not empty. Each of its sides is first moved out by `margin`, or in if that is
// negative.
ConvexPolygon clip_to_outline(ConvexPolygon polygon, const ConvexPolygon& outline,
                              double margin = 0);

// The signed area as seen from above, which is positive if the polygon is anticlockwise.
double area_of(const ConvexPolygon& polygon);

// The mean of the polygon's corners.
Place middle_of(const ConvexPolygon& polygon);

// Converts grid points to a polygon at height 0, or a detail triangle to one at its own heights.
ConvexPolygon convex_of(std::span<const Point> corners);
ConvexPolygon convex_of(const DetailTriangle& detail_triangle);

} // namespace taut::bake
