#include "bake/padding/flat_geometry.hpp"

#include "bake/common/parallel.hpp"
#include "bake/geometry/snap_round.hpp"
#include "bake/geometry/weld.hpp"
#include "bake/padding/fit_grid.hpp"
#include "maps/level/extent.hpp"

#include <algorithm>

namespace taut::bake {
namespace {

Rings snap_to_grid(const std::vector<maps::Line>& lines, const Grid& grid) {
    Rings rings;
    for (const maps::Line& line : lines) {
        Ring& ring = rings.emplace_back();
        for (const auto& [x, y, z] : line) ring.push_back(to_point(grid.to_grid({x, y})));
    }
    return rings;
}

// Closes a polyline into a ring of no area, so that offsetting the ring pads both of its sides.
Ring there_and_back(Ring line) {
    const Ring there = line;
    line.insert(line.end(), there.rbegin(), there.rend());
    return line;
}

// Where a polygon touches or crosses itself, parts with next to no width vanish when it is filled,
// yet they should still block. For such a polygon this returns its rings in both directions, to be
// padded as thin walls. A polygon that has shrunk to one point becomes a pole.
Rings zero_width_walls_of(const Rings& polygon) {
    if (polygon[0].size() == 1) return {polygon[0]};
    std::vector<Segment> sides = segments_of(polygon);
    std::ranges::sort(sides);
    const auto is_retraced = [&](const Segment& side) {
        return std::ranges::binary_search(sides, Segment{side.to, side.from});
    };
    // Snap rounding splits a side wherever another one touches or crosses it.
    if (std::ranges::none_of(sides, is_retraced) &&
        snap_round(counted_once(sides)).size() == sides.size())
        return {};
    Rings both_sides = polygon;
    append(both_sides, reversed(polygon));
    return both_sides;
}

// The shapes of one obstacle, or of all the floors, on the grid but not yet cleaned up.
struct SnappedShapes {
    std::vector<Rings> polygons;
    Rings thin_walls;
};

SnappedShapes snap_to_grid(const maps::Obstacle& obstacle, const Grid& grid) {
    SnappedShapes shapes{{}, snap_to_grid(obstacle.lines, grid)};
    for (const maps::Polygon& polygon : obstacle.polygons) {
        shapes.polygons.push_back(snap_to_grid(polygon, grid));
    }
    for (Ring& line : shapes.thin_walls) line = there_and_back(std::move(line));
    return shapes;
}

std::vector<Ring*> all_rings(std::vector<SnappedShapes>& groups) {
    std::vector<Ring*> rings;
    for (SnappedShapes& shapes : groups) {
        for (Rings& polygon : shapes.polygons) {
            for (Ring& ring : polygon) rings.push_back(&ring);
        }
        for (Ring& ring : shapes.thin_walls) rings.push_back(&ring);
    }
    return rings;
}

Rings fill_all(std::vector<Rings> polygons) {
    parallel_for(polygons.size(), [&](std::size_t i) { polygons[i] = filled(polygons[i]); });
    Rings rings;
    for (Rings& polygon : polygons) append(rings, std::move(polygon));
    return rings;
}

} // namespace

FlatGeometry build_flat_geometry(const maps::Level& level, double radius) {
    FlatGeometry flat{fit_grid(maps::extent_of(level), radius),
                      {},
                      std::vector<FlatObstacle>(level.obstacles.size())};
    std::vector<SnappedShapes> groups;
    groups.reserve(level.obstacles.size() + 1);
    for (const maps::Obstacle& obstacle : level.obstacles)
        groups.push_back(snap_to_grid(obstacle, flat.grid));
    // The floors go in as the last group, so that they are welded to the obstacles too.
    groups.push_back(snap_to_grid(maps::Obstacle{level.floors, {}}, flat.grid));
    weld(all_rings(groups));

    flat.floor = positive_part(fill_all(std::move(groups.back().polygons)));
    parallel_for(flat.obstacles.size(), [&](std::size_t i) {
        FlatObstacle& obstacle = flat.obstacles[i];
        obstacle.thickness = level.obstacles[i].thickness / flat.grid.step;
        obstacle.thin_walls = std::move(groups[i].thin_walls);
        for (const Rings& polygon : groups[i].polygons)
            append(obstacle.thin_walls, zero_width_walls_of(polygon));
        obstacle.outlines = reversed(fill_all(std::move(groups[i].polygons)));
    });
    return flat;
}

} // namespace taut::bake
