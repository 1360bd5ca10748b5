#include "bake/ground3d/obstacle_triangles.hpp"

#include "bake/common/position.hpp"
#include "bake/geometry/triangulate.hpp"
#include "bake/padding/pad_walls.hpp"

namespace taut::bake {
namespace {

// These heights are fractions of the way from the agent's climb to its head.
constexpr double band_bottom_fraction = 0.25;
constexpr double band_top_fraction = 0.75;
constexpr double ceiling_fraction = 0.5;

// The ground is followed in strides of this many radii. On a huge shape they are longer, so that no
// line takes more than so many.
constexpr double stride_radii = 2;
constexpr double max_strides = 256;

int strides_over(double length, const AgentShape& agent) {
    return static_cast<int>(
        std::clamp(std::ceil(length / (stride_radii * agent.radius)), 1.0, max_strides));
}

// Returns the height of the ground that is nearest above or below a place. If none is within
// `reach`, it returns the place's own.
double nearest_ground_height(Place place, double reach, const LevelGeometry& level) {
    const Cuboid line = Cuboid{place, place}.grown(0, reach, reach);
    // The gap and the height. The lower of two that are equally near wins, whatever their order.
    std::pair nearest{reach, place.height};
    for (const std::uint32_t part : level.parts_near(line)) {
        const PartGeometry& geometry = *level[part].geometry;
        geometry.for_each_near(line, [&](std::uint32_t index) {
            const SourceTriangle& triangle = geometry.triangles()[index];
            const auto height = height_on_triangle(triangle.corner, place.xy);
            if (triangle.is_ground() && height)
                nearest = std::min(nearest, {std::abs(*height - place.height), *height});
        });
    }
    return nearest.second;
}

} // namespace

// The area is what the shape would take from a flat floor.
ObstacleFootprint::ObstacleFootprint(const maps::Obstacle& obstacle, const Grid& lattice,
                                     const AgentShape& agent) {
    maps::Level level{.obstacles = {obstacle}};
    maps::for_each_position(level.obstacles[0], [&](maps::Position& position) {
        drawn_.push_back(lattice.place_of(position_in(position, false)));
        position = to_position(lattice.to_level(drawn_.back().xy));
    });
    if (drawn_.empty()) return;
    const double radius = agent.radius * lattice.step;
    const auto [low, high] = maps::extent_of(level);
    level.floors = {
        maps::rectangle({low.x - radius, low.y - radius}, {high.x + radius, high.y + radius})};
    const FlatGeometry flat = build_flat_geometry(level, radius);
    Rings covered = flat.floor;
    append(covered, reversed(unpadded_space(flat, radius / flat.grid.step)));
    surface_ = triangulate(positive_part(covered));
    for (const Point point : surface_.points)
        vertices_.push_back(lattice.to_grid(flat.grid.to_level(point)));
}

Cuboid ObstacleFootprint::column() const {
    Cuboid column;
    for (const Vec2 vertex : vertices_) {
        column.add({vertex, -Cuboid::far});
        column.add({vertex, Cuboid::far});
    }
    return column;
}

// Walks to the position from the nearest of the shape's own, as an agent would.
Place ObstacleFootprint::on_the_ground(Vec2 position, const LevelGeometry& level,
                                       const AgentShape& agent) const {
    const Place start =
        std::ranges::min(drawn_, {}, [&](Place place) { return distance(place.xy, position); });
    const double length = distance(start.xy, position);
    const int strides = strides_over(length, agent);
    double height = nearest_ground_height(start, agent.height / 2, level);
    for (int stride = 1; stride <= strides; ++stride) {
        const Vec2 next = lerp(start, {position}, static_cast<double>(stride) / strides).xy;
        height =
            nearest_ground_height({next, height}, agent.max_rise_within(length / strides), level);
    }
    return {position, height};
}

void ObstacleFootprint::add_triangles(std::vector<SourceTriangle>& triangles,
                                      const LevelGeometry& level, const AgentShape& agent) const {
    const auto raised = [&](Place foot, double fraction) {
        return Place{foot.xy, foot.height + std::lerp(agent.climb, agent.height, fraction)};
    };
    const auto add = [&](Place a, Place b, Place c) {
        if (const auto triangle = classify_triangle({a, b, c}, false, agent))
            triangles.push_back(*triangle);
    };
    std::vector<Place> feet;
    feet.reserve(vertices_.size());
    for (const Vec2 vertex : vertices_) feet.push_back(on_the_ground(vertex, level, agent));
    for (const auto& [a, b, c] : surface_.faces)
        add(raised(feet[a], ceiling_fraction), raised(feet[c], ceiling_fraction),
            raised(feet[b], ceiling_fraction));
    for (std::size_t vertex = 0; vertex < feet.size(); ++vertex) {
        const Place end = feet[surface_.next_on_wall[vertex]];
        const int strides = strides_over(distance(feet[vertex].xy, end.xy), agent);
        Place from = feet[vertex];
        for (int stride = 1; stride <= strides; ++stride) {
            const Vec2 next = lerp(feet[vertex], end, static_cast<double>(stride) / strides).xy;
            const Place to = stride == strides ? end : on_the_ground(next, level, agent);
            add(raised(from, band_bottom_fraction), raised(to, band_bottom_fraction),
                raised(to, band_top_fraction));
            add(raised(from, band_bottom_fraction), raised(to, band_top_fraction),
                raised(from, band_top_fraction));
            from = to;
        }
    }
}

} // namespace taut::bake
