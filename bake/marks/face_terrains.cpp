#include "bake/marks/face_terrains.hpp"

#include "bake/geometry/hilbert_order.hpp"
#include "bake/marks/area_volumes.hpp"

namespace taut::bake {

FaceTerrains::FaceTerrains(const std::vector<TerrainFace>& faces, const ProfileData& profile)
    : reach_(profile.mesh.detail_mesh.headroom / 2) {
    std::vector<TerrainTriangle> found;
    std::vector<Vec2> centres;
    const Cuboid grid = grid_extent();
    for (const auto& [corners, terrain, is_two_sided] : faces) {
        ConvexPolygon places;
        for (const auto& [x, y, z] : corners) places.push_back(profile.grid.place_of({x, y, z}));
        if (is_two_sided && area_of(places) < 0) std::swap(places[0], places[1]);
        places = clip_to_cuboid(std::move(places), grid);
        for (std::size_t i = 2; i < places.size(); ++i) {
            const DetailTriangle triangle{
                {to_point(places[0].xy), to_point(places[i - 1].xy), to_point(places[i].xy)},
                {places[0].height, places[i - 1].height, places[i].height}};
            // A face that is vertical or points downwards is not ground.
            if (orientation(triangle.corner[0], triangle.corner[1], triangle.corner[2]) <= 0)
                continue;
            found.push_back({triangle, terrain});
            centres.push_back(middle_of(places).xy);
        }
    }
    if (found.empty()) return;
    std::vector<Box> boxes;
    for (const std::uint32_t number : hilbert_order(centres))
        boxes.push_back(
            clamped_to_grid(bounding_box(triangles_.emplace_back(found[number]).triangle.corner)));
    boxes_ = build_box_tree(boxes, arena_);
    if (arena_.failed()) throw std::bad_alloc();
    find_edges();
}

// Finds where the faces of a terrain end, and also where default ground ends above or below them,
// as a plank does over mud. A side is left out if a face of the same terrain continues across it,
// or if only default ground is near.
void FaceTerrains::find_edges() {
    // A side, the heights of its two ends, and its face's terrain.
    using Key = std::tuple<Segment, double, double, std::uint32_t>;
    std::vector<Key> sides;
    for (const auto& [triangle, terrain] : triangles_) {
        for (std::uint32_t i = 0; i < 3; ++i)
            sides.emplace_back(Segment{triangle.corner[i], triangle.corner[next_corner(i)]},
                               triangle.height[i], triangle.height[next_corner(i)], terrain);
    }
    std::ranges::sort(sides);
    auto has_terrain = [&](std::uint32_t number) { return triangles_[number].terrain != 0; };
    for (const auto& [side, from_height, to_height, terrain] : sides) {
        if (std::ranges::binary_search(sides,
                                       Key{{side.to, side.from}, to_height, from_height, terrain}))
            continue;
        if (any_overlapping(boxes_, clamped_to_grid(bounding_box(side.from, side.to)), has_terrain,
                            boxes_.top))
            edges_.push_back(side);
    }
}

std::uint32_t FaceTerrains::terrain_at(Place place) const {
    const Point point = to_point(place.xy);
    // A face with a terrain wins over default ground at the same height, as when a decal is laid on
    // a floor. It counts as nearer by the reach divided by this.
    constexpr double bias_divisor = 100;
    std::pair<double, std::int64_t> best{reach_, 0}; // The vertical gap, and the terrain.
    auto consider = [&](std::uint32_t number) {
        const auto& [triangle, terrain] = triangles_[number];
        if (!contains(triangle.corner, point)) return false;
        const double gap = std::abs(height_on(triangle, point) - place.height);
        best = std::min(best, {terrain != 0 ? gap - reach_ / bias_divisor : gap, terrain});
        return false;
    };
    if (!triangles_.empty())
        any_overlapping(boxes_, clamped_to_grid({point, point}), consider, boxes_.top);
    return static_cast<std::uint32_t>(best.second);
}

} // namespace taut::bake
