#include "mesh/floor_band.hpp"

namespace taut {
namespace {

// A range of heights above a floor's plane. It starts empty.
struct RiseRange {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    void add(double rise) {
        low = std::min(low, rise);
        high = std::max(high, rise);
    }
    [[nodiscard]] RiseRange widened(double margin) const { return {low - margin, high + margin}; }
    [[nodiscard]] bool meets(RiseRange other) const {
        return low <= other.high && other.low <= high;
    }
    [[nodiscard]] bool holds(RiseRange other) const {
        return low <= other.low && other.high <= high;
    }
};

double rise_at(const FloorPlane& floor_plane, const DetailTriangle& ground, Point point) {
    return height_on(ground, point) - floor_plane.height_at(to_vec(point));
}

// The rises of the part of a triangle that is inside an outline. Both surfaces are planes, so the
// extremes are at that part's corners. Clipping each side of the outline to the triangle finds all
// but the triangle's own.
RiseRange rises_inside(const FloorPlane& floor_plane, const DetailTriangle& ground,
                       Outline outline) {
    RiseRange rises;
    for (const Point corner : ground.corner) {
        if (outline_contains(outline, corner)) rises.add(rise_at(floor_plane, ground, corner));
    }
    for (std::size_t side = 0; side < outline.size(); ++side) {
        const Vertex start = vertex_of(outline, side);
        double first = 0;
        double last = 1;
        for (std::uint32_t i = 0; i < 3; ++i) {
            const Point edge = ground.corner[next_corner(i)] - ground.corner[i];
            const auto depth = static_cast<double>(cross(edge, start.at - ground.corner[i]));
            const auto gain = static_cast<double>(cross(edge, start.ahead));
            if (gain > 0) first = std::max(first, -depth / gain);
            if (gain < 0) last = std::min(last, -depth / gain);
            if (gain == 0 && depth < 0) last = -1;
        }
        if (first > last) continue;
        for (const double fraction : {first, last})
            rises.add(rise_at(floor_plane, ground,
                              to_point(to_vec(start.at) + to_vec(start.ahead) * fraction)));
    }
    return rises;
}

// Calls `visit(triangle)` for each sloping triangle of the ground that may overlap a box. It may
// come to one more than once.
template <class Visit> void for_each_ground_triangle(const Mesh& mesh, Box box, Visit visit) {
    const DetailMesh& detail = mesh.detail_mesh;
    bool has_long_list = false;
    auto visit_listed = [&](std::uint32_t number) {
        const Triangle& triangle = mesh.triangles[number];
        const std::uint32_t first = detail.list_starts[number];
        const std::uint32_t end = detail.list_starts[number + 1];
        if (first == end) {
            visit(DetailTriangle{triangle.corner,
                                 {detail.vertex_height(triangle.vertex[0]),
                                  detail.vertex_height(triangle.vertex[1]),
                                  detail.vertex_height(triangle.vertex[2])}});
        } else if (end - first > max_scanned_detail_triangles) {
            has_long_list = true;
        } else {
            for (std::uint32_t i = first; i < end; ++i)
                visit(detail.detail_triangle(detail.lists[i]));
        }
        return false;
    };
    any_overlapping(mesh.boxes, box, visit_listed, mesh.boxes.top);
    auto visit_boxed = [&](std::uint32_t group) {
        const auto [first, end] = detail.triangles_in(group);
        for (std::uint32_t number = first; number < end; ++number)
            visit(detail.detail_triangle(number));
        return false;
    };
    if (has_long_list) any_overlapping(detail.boxes, box, visit_boxed, detail.boxes.top);
}

} // namespace

FloorPlane with_joined_ground(const Mesh& mesh, Outline outline, FloorPlane floor_plane) {
    // Each pass takes in at least one more step. The limit bounds the work on a long stair.
    constexpr int max_passes = 64;
    if (floor_plane.is_unbounded()) return floor_plane;
    const double margin = band_margin(mesh);
    const Box box = clamped_to_grid(bounding_box(outline));
    RiseRange band{-floor_plane.half_height, floor_plane.half_height};
    bool has_grown = true;
    for (int pass = 0; pass < max_passes && std::exchange(has_grown, false); ++pass) {
        for_each_ground_triangle(mesh, box, [&](const DetailTriangle& ground) {
            const auto adds_to_band = [&](RiseRange rises) {
                return band.meets(rises) && !band.holds(rises.widened(margin));
            };
            // Nearly every triangle is wholly inside the band or wholly outside, and is not
            // clipped.
            RiseRange whole;
            for (std::size_t i = 0; i < 3; ++i)
                whole.add(ground.height[i] - floor_plane.height_at(to_vec(ground.corner[i])));
            if (!adds_to_band(whole)) return;
            const RiseRange inside = rises_inside(floor_plane, ground, outline);
            if (!adds_to_band(inside)) return;
            band.add(inside.low - margin);
            band.add(inside.high + margin);
            has_grown = true;
        });
    }
    floor_plane.band_lift = (band.low + band.high) / 2;
    floor_plane.half_height = (band.high - band.low) / 2;
    return floor_plane;
}

} // namespace taut
