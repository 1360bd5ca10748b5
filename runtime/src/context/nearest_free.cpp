// Free space is bounded by walls, by the borders of impassable terrain and by the sides of solid
// footprints. If the position is not itself free, the nearest free point is the nearest point of
// one of those segments, or a point where two of them cross. This file lists those candidates and
// keeps the nearest that proves to be free. The radius of the search shrinks with each one that it
// keeps.

#include "context/nearest_free.hpp"

namespace taut {
namespace {

// A candidate lies on the boundary, and may round to the wrong side of it. So it is nudged into
// free space by each of these distances in turn, in grid units, until it is free.
constexpr std::array nudge_distances{0.0, 1.0, 3.0, 16.0, 128.0};

// The state of one search: the position, and the best point so far.
struct NearestFreeSearch {
    QueryContext context;
    Vec2 position;
    FreePointFilter point_filter;
    HeightBand band;      // The heights that the result may have.
    double squared_reach; // As seen from above. It shrinks as points are found.
    // From the position to `best`, in three dimensions.
    double best_squared_distance = std::numeric_limits<double>::infinity();
    std::optional<Location> best{};

    [[nodiscard]] bool is_within_reach(Vec2 place) const {
        return dot(place - position, place - position) <= squared_reach;
    }

    // Locates a point on the given floor, if it is on the mesh and outside everything solid.
    [[nodiscard]] std::optional<Location> free_at(Vec2 place, HeightBand floor) const {
        context.charge(ticks_for::snap);
        const auto found = locate(context.profile.mesh, place, floor, point_filter.island);
        return found && !context.is_in_solid(*found) ? found : std::nullopt;
    }

    [[nodiscard]] bool passes_filter(Location place) const {
        return (point_filter.test == nullptr || point_filter.test->accepts(place)) &&
               (point_filter.seen_from == nullptr ||
                has_line_of_sight(context.profile.mesh, *point_filter.seen_from, place)) &&
               (point_filter.snapped_from == nullptr ||
                can_snap_to(context, *point_filter.snapped_from, place));
    }

    // Tries a candidate on the boundary of free space. `outward` leads into free space, if there is
    // any here.
    void consider(Vec2 place, Vec2 outward, HeightBand floor) {
        if (!is_within_reach(place)) return;
        for (const double nudge : nudge_distances) {
            const auto found = free_at(place + normalized(outward) * nudge, floor);
            if (!found) continue;
            const auto rise = height_difference(context.profile.mesh, *found, band);
            if (!rise) return;
            const double squared = dot(place - position, place - position) + *rise * *rise;
            if (squared > best_squared_distance || !passes_filter(*found)) return;
            best = away_from_pinch_points(context.profile.mesh, *found);
            best_squared_distance = squared;
            squared_reach = std::min(squared_reach, squared);
            return;
        }
    }

    // Tries a segment that has free space on its left: its nearest point, and each point where a
    // solid footprint crosses it. `floor_at(point)` gives the heights at which to look for the
    // ground.
    template <class FloorAt> void consider_side(Point from, Point to, FloorAt floor_at) {
        const Vec2 nearest = nearest_on_segment(to_vec(from), to_vec(to), position);
        if (!is_within_reach(nearest)) return;
        const Vec2 along = normalized(to_vec(to - from));
        // The nudge leans towards the middle of the segment, so that at an end it leads out of the
        // corner.
        consider(nearest, left_of(along) + normalized(to_vec(from) + to_vec(to) - nearest * 2) / 2,
                 floor_at(nearest));
        context.any_solid_near(bounding_box(from, to), [&](const Footprint& solid) {
            const Outline outline = solid.outline;
            for (std::size_t i = 0; i < outline.size(); ++i) {
                const Point a = outline[i];
                const Point b = outline[(i + 1) % outline.size()];
                const auto from_side = static_cast<double>(orientation(a, b, from));
                const auto to_side = static_cast<double>(orientation(a, b, to));
                if ((from_side < 0) == (to_side < 0) ||
                    (orientation(from, to, a) < 0) == (orientation(from, to, b) < 0))
                    continue;
                const Vec2 crossing =
                    to_vec(from) + to_vec(to - from) * (from_side / (from_side - to_side));
                consider(crossing, left_of(along + normalized(to_vec(b - a))), floor_at(crossing));
            }
            return false;
        });
    }

    void consider_outline(const Footprint& solid) {
        const double gap = distance(position, solid.centre) - solid.bounding_radius;
        if (gap > 0 && gap * gap > squared_reach) return;
        for_each_layer(context.profile.mesh, solid.floor_plane, [&](const FloorPlane& layer) {
            for (std::size_t i = 0; i < solid.outline.size(); ++i) {
                consider_side(solid.outline[i], solid.outline[(i + 1) % solid.outline.size()],
                              [&](Vec2 at) { return layer.band_at(at); });
            }
        });
    }

    // Either side of a border may be the passable one, so both are tried.
    void consider_border(const TerrainBorder& border) {
        const auto floor_at = [&](Vec2 at) {
            const double fraction = distance(to_vec(border.from.point), at) /
                                    std::max(1.0, distance(border.from.point, border.to));
            return context.profile.floor_band_at(
                place_along(context.profile.mesh, border.from, border.to, fraction).height);
        };
        consider_side(border.from.point, border.to, floor_at);
        consider_side(border.to, border.from.point, floor_at);
    }

    void consider_borders() {
        const MarkOverlay& overlay = context.profile.overlay;
        auto visit_border = [&](std::uint32_t number) { consider_border(overlay.borders[number]); };
        if (context.filter.has_impassable() && !overlay.borders.empty())
            visit_near(overlay.border_boxes, position, {0, count_of(overlay.borders)},
                       squared_reach, visit_border, overlay.border_boxes.top);
    }
};

} // namespace

std::optional<Location> nearest_free(const QueryContext& context, Place place, double reach,
                                     FreePointFilter point_filter) {
    const Mesh& mesh = context.profile.mesh;
    const Vec2 position = place.xy;
    if (!is_finite(position)) return std::nullopt;
    const HeightBand floor_band = context.profile.floor_band_at(place.height);
    NearestFreeSearch search{context, position, point_filter,
                             std::isinf(reach) ? HeightBand{place.height} : floor_band,
                             reach * reach};
    if (const auto here = search.free_at(position, floor_band); here && search.passes_filter(*here))
        return here;

    context.visit_footprints_near(position, search.squared_reach,
                                  [&](const Footprint& footprint, const Obstacle* obstacle) {
                                      if (obstacle == nullptr || context.is_solid(*obstacle))
                                          search.consider_outline(footprint);
                                  });
    search.consider_borders();
    // On a 3D level, the nearest point may also be straight above or below, on another floor.
    const bool may_be_over_ground =
        !mesh.is_flat() && std::max(std::abs(position.x), std::abs(position.y)) < coordinate_limit;
    auto consider_walls = [&](std::uint32_t number) {
        const Triangle& triangle = mesh.triangles[number];
        const auto floor_at = [&](Vec2 at) {
            return context.profile.floor_band_at(height_at(mesh, {to_point(at), number}));
        };
        if (may_be_over_ground && contains(triangle, to_point(position)))
            search.consider(position, {}, floor_at(position));
        for (std::uint32_t i = 0; i < 3; ++i) {
            if (triangle.twin[i] == none)
                search.consider_side(triangle.corner[i], triangle.corner[next_corner(i)], floor_at);
        }
    };
    const IndexRange triangles = point_filter.island == none
                                     ? all_triangles(mesh)
                                     : island_triangles(mesh, point_filter.island);
    visit_near(mesh.boxes, position, triangles, search.squared_reach, consider_walls,
               mesh.boxes.top);
    return search.best;
}

} // namespace taut
