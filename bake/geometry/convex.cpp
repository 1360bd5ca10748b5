#include "bake/geometry/convex.hpp"

#include <cassert>

namespace taut::bake {

ConvexPolygon clip_to_cuboid(ConvexPolygon polygon, const Cuboid& cuboid) {
    const Cuboid bounds = bounding_cuboid(polygon);
    const auto clip_on_axis = [&](auto coordinate) {
        const double low = coordinate(cuboid.low);
        const double high = coordinate(cuboid.high);
        if (coordinate(bounds.low) < low)
            polygon =
                clip_to_half_space(polygon, [&](Place place) { return coordinate(place) - low; });
        if (coordinate(bounds.high) > high)
            polygon =
                clip_to_half_space(polygon, [&](Place place) { return high - coordinate(place); });
    };
    clip_on_axis([](Place place) { return place.xy.x; });
    clip_on_axis([](Place place) { return place.xy.y; });
    clip_on_axis([](Place place) { return place.height; });
    return polygon;
}

ConvexPolygon clip_to_outline(ConvexPolygon polygon, const ConvexPolygon& outline, double margin) {
    assert(!outline.empty());
    Vec2 from = outline.back().xy;
    for (const auto& [to, height] : outline) {
        const Vec2 side = to - from;
        // The cross product below is the distance from the side, times the side's length.
        const double allowance = margin == 0 ? 0 : margin * length(side);
        polygon = clip_to_half_space(
            polygon, [&](Place place) { return cross(side, place.xy - from) + allowance; });
        from = to;
    }
    return polygon;
}

double area_of(const ConvexPolygon& polygon) {
    double twice_area = 0;
    for (std::size_t i = 2; i < polygon.size(); ++i)
        twice_area += cross(polygon[i - 1].xy - polygon[0].xy, polygon[i].xy - polygon[0].xy);
    return twice_area / 2;
}

Place middle_of(const ConvexPolygon& polygon) {
    Place sum;
    for (const Place place : polygon) sum = {sum.xy + place.xy, sum.height + place.height};
    const auto count = static_cast<double>(polygon.size());
    return {sum.xy / count, sum.height / count};
}

ConvexPolygon convex_of(std::span<const Point> corners) {
    ConvexPolygon polygon;
    for (const Point corner : corners) polygon.push_back({to_vec(corner)});
    return polygon;
}

ConvexPolygon convex_of(const DetailTriangle& detail_triangle) {
    ConvexPolygon polygon;
    for (std::size_t i = 0; i < 3; ++i)
        polygon.push_back({to_vec(detail_triangle.corner[i]), detail_triangle.height[i]});
    return polygon;
}

} // namespace taut::bake
