#include "bake/ground3d/obstacle_triangles.hpp"

#include "bake/common/position.hpp"
#include "bake/geometry/convex.hpp"
#include "bake/geometry/triangulate.hpp"
#include "bake/padding/pad_walls.hpp"

namespace taut::bake {
namespace {

// The wall reaches this fraction of the way from the agent's climb to its height. The ceiling is
// halfway, so the floor may be as far above the shape's heights as below them.
constexpr double wall_top_fraction = 0.95;
constexpr double ceiling_fraction = 0.5;

// The area that a shape covers, with its thickness. It is what the shape takes from a flat floor.
std::pair<Surface, Grid> footprint_of(const maps::Obstacle& shape, double radius) {
    maps::Level level{.obstacles = {shape}};
    const auto [low, high] = maps::extent_of(level);
    level.floors = {
        maps::rectangle({low.x - radius, low.y - radius}, {high.x + radius, high.y + radius})};
    const FlatGeometry flat = build_flat_geometry(level, radius);
    Rings covered = flat.floor;
    append(covered, reversed(unpadded_space(flat, radius / flat.grid.step)));
    return {triangulate(positive_part(covered)), flat.grid};
}

} // namespace

maps::Model obstacle_triangles(const maps::Obstacle& obstacle, const Settings& settings, Up up) {
    maps::Obstacle from_above = obstacle;
    ConvexPolygon drawn;
    maps::for_each_position(from_above, [&](maps::Position& position) {
        drawn.push_back(to_z_up(position_in(position, false), up));
        position = to_position(drawn.back().xy);
    });
    if (drawn.empty()) return {};
    const auto [footprint, grid] = footprint_of(from_above, settings.radius.value);
    for (Place& place : drawn) place.xy = grid.to_grid(place.xy);

    const auto above_the_climb = [&](double fraction) {
        return std::lerp(settings.climb.value, settings.height.value, fraction);
    };
    const auto corner = [&, &points = footprint.points, &grid = grid](std::uint32_t vertex,
                                                                      double rise) {
        const Point point = points[vertex];
        const auto [x, y, z] =
            from_z_up({grid.to_level(point), interpolated_height(drawn, to_vec(point)) + rise}, up);
        return maps::Xyz{x, y, z};
    };
    maps::Model model;
    const double ceiling = above_the_climb(ceiling_fraction);
    for (const auto& [a, b, c] : footprint.faces)
        model.faces.push_back({{corner(a, ceiling), corner(c, ceiling), corner(b, ceiling)}});
    const double top = above_the_climb(wall_top_fraction);
    for (std::uint32_t from = 0; from < footprint.points.size(); ++from) {
        const std::uint32_t to = footprint.next_on_wall[from];
        model.faces.push_back({{corner(from, 0), corner(to, 0), corner(to, top)}});
        model.faces.push_back({{corner(from, 0), corner(to, top), corner(from, top)}});
    }
    return model;
}

} // namespace taut::bake
