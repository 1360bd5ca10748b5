#include "bake/chunks/check_tile.hpp"

namespace taut::bake {
namespace {

// In lattice units. No level within the limits reaches either, and no arithmetic overflows.
constexpr double max_tile_height = 0x1p50;
constexpr std::int32_t max_detail_coordinate = coordinate_limit / 2;

bool is_height(double height) { return std::abs(height) <= max_tile_height; }

Segment side_at(const TilePolygon& polygon, std::uint32_t side) {
    return {polygon.corners[side], polygon.corners[next_corner(side)]};
}

bool is_anticlockwise_within(std::span<const Point> corners, Box box) {
    return corners.size() == 3 &&
           std::ranges::all_of(corners, [&](Point corner) { return contains(box, corner); }) &&
           orientation(corners[0], corners[1], corners[2]) > 0;
}

bool are_sound_details(const TileMesh& mesh) {
    constexpr Box range{{-max_detail_coordinate, -max_detail_coordinate},
                        {max_detail_coordinate, max_detail_coordinate}};
    return mesh.detail_origins.size() == mesh.detail_triangles.size() &&
           std::ranges::all_of(mesh.detail_origins, is_height, &DetailOrigin::error) &&
           std::ranges::all_of(mesh.detail_triangles, [&](const DetailTriangle& triangle) {
               return is_anticlockwise_within(triangle.corner, range) &&
                      std::ranges::all_of(triangle.height, is_height);
           });
}

bool are_sound_polygons(const TileMesh& mesh, std::int32_t tile_width) {
    return std::ranges::all_of(mesh.polygons, [&](const TilePolygon& polygon) {
        return is_anticlockwise_within(polygon.corners, {{}, {tile_width, tile_width}}) &&
               polygon.neighbours.size() == 3 && is_height(polygon.fallback_height) &&
               std::ranges::all_of(polygon.detail_triangles, [&](std::uint32_t detail) {
                   return detail < mesh.detail_triangles.size();
               });
    });
}

// Whether each side that has a neighbour is a side of that neighbour too, which leads back.
bool are_neighbours_mutual(const std::vector<TilePolygon>& polygons) {
    for (std::uint32_t number = 0; number < polygons.size(); ++number) {
        for (std::uint32_t side = 0; side < 3; ++side) {
            const std::uint32_t across = polygons[number].neighbours[side];
            const Segment along = side_at(polygons[number], side);
            const auto leads_back = [&](std::uint32_t other_side) {
                return polygons[across].neighbours[other_side] == number &&
                       side_at(polygons[across], other_side) == Segment{along.to, along.from};
            };
            if (across != none && (across >= polygons.size() ||
                                   std::ranges::none_of(std::array{0U, 1U, 2U}, leads_back)))
                return false;
        }
    }
    return true;
}

// A portal is part of a side that has no neighbour and is parallel to an axis, and runs the same
// way.
bool is_sound_portal(const TilePortal& portal, const std::vector<TilePolygon>& polygons) {
    if (portal.polygon >= polygons.size() || portal.side >= 3) return false;
    const TilePolygon& polygon = polygons[portal.polygon];
    const auto [start, end] = side_at(polygon, portal.side);
    const auto [from, to] = portal.along;
    return polygon.neighbours[portal.side] == none && (start.x == end.x || start.y == end.y) &&
           contains(bounding_box(start, end), from) && contains(bounding_box(start, end), to) &&
           dot(to - from, end - start) > 0 && std::ranges::all_of(portal.heights, is_height);
}

} // namespace

bool is_sound_tile(const UnstitchedMesh& mesh, const AgentShape& agent) {
    const double width = tile_width_of(agent);
    const auto is_near = [&](Place place) {
        return std::abs(place.xy.x) <= 2 * width && std::abs(place.xy.y) <= 2 * width &&
               is_height(place.height);
    };
    const auto is_sound_gap = [&](const NarrowGap& gap) {
        return is_near({gap.from, gap.height}) && is_near({gap.to});
    };
    const auto is_sound_wall = [&](const WallSegment& wall) {
        return is_near(wall.from) && is_near(wall.to) && distance(wall.from.xy, wall.to.xy) > 0;
    };
    const TileMesh& tile_mesh = mesh.tile_mesh;
    return are_sound_details(tile_mesh) &&
           are_sound_polygons(tile_mesh, static_cast<std::int32_t>(width)) &&
           are_neighbours_mutual(tile_mesh.polygons) &&
           std::ranges::all_of(mesh.portals,
                               [&](const TilePortal& portal) {
                                   return is_sound_portal(portal, tile_mesh.polygons);
                               }) &&
           std::ranges::all_of(mesh.narrow_gaps, is_sound_gap) &&
           std::ranges::all_of(mesh.thin_walls, is_sound_wall);
}

} // namespace taut::bake
