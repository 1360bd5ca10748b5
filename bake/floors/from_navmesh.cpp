#include "bake/floors/from_navmesh.hpp"

#include "bake/floors/clip.hpp"
#include "bake/surface/plan.hpp"
#include "maps/input.hpp"

namespace taut::bake {
namespace {

// Detour joins portals whose lines are this near, in the level's units.
constexpr double portal_tolerance = 0.01;

// Neighbouring tiles round their common border differently. This puts them on one line.
std::vector<maps::Xyz> with_borders_aligned(const maps::Navmesh& navmesh) {
    std::vector<maps::Xyz> vertices = navmesh.vertices;
    for (const std::size_t axis : {0U, 2U}) {
        std::vector<std::pair<double, std::uint32_t>> on_borders;
        for (const maps::NavPolygon& polygon : navmesh.polygons) {
            for (std::size_t i = 0; i < polygon.sides.size(); ++i) {
                if (polygon.sides[i].portal_axis != axis) continue;
                for (const std::size_t end : {i, (i + 1) % polygon.sides.size()}) {
                    const std::uint32_t vertex = polygon.sides[end].vertex;
                    on_borders.emplace_back(vertices[vertex][axis], vertex);
                }
            }
        }
        std::ranges::sort(on_borders);
        double border = -Cuboid::far;
        for (const auto& [coordinate, vertex] : on_borders) {
            if (coordinate > border + portal_tolerance) border = coordinate;
            vertices[vertex][axis] = border;
        }
    }
    return vertices;
}

Place place_of(const maps::Xyz& vertex) {
    return from_above({vertex[0], vertex[1], vertex[2]}, Up::y);
}

Cuboid bounds_of(const maps::Navmesh& navmesh) {
    Cuboid bounds;
    for (const maps::NavPolygon& polygon : navmesh.polygons) {
        for (const maps::NavSide& side : polygon.sides)
            bounds.add(place_of(navmesh.vertices[side.vertex]));
        for (const maps::ModelTriangle& triangle : polygon.detail) {
            for (const maps::Xyz& vertex : triangle) bounds.add(place_of(vertex));
        }
    }
    return bounds;
}

struct Importer {
    Grid grid;
    std::vector<maps::Xyz> vertices;
    double rounding = 0; // Of the file's floats, in grid units.
    Quilt quilt{};
    std::vector<Seam> seams{};

    void add_detail(Patch& patch, const maps::ModelTriangle& triangle) {
        Facet facet;
        for (std::size_t i = 0; i < 3; ++i) {
            const Place place = grid.on_grid(place_of(triangle[i]));
            facet.corner[i] = to_point(place.plan);
            facet.height[i] = place.height;
        }
        if (turn(facet.corner[0], facet.corner[1], facet.corner[2]) <= 0) return;
        patch.facets.push_back(count_of(quilt.facets));
        quilt.facets.push_back(facet);
    }

    void add(const maps::NavPolygon& polygon) {
        const std::uint32_t number = count_of(quilt.patches);
        Patch& patch = quilt.patches.emplace_back();
        Convex outline;
        for (const maps::NavSide& side : polygon.sides) {
            const Place place = grid.on_grid(place_of(vertices[side.vertex]));
            outline.push_back({to_vec(to_point(place.plan)), place.height});
        }
        if (area_of(outline) <= 0) {
            const Cuboid bounds = cuboid_round(outline);
            if (outline.empty() ||
                -area_of(outline) <= rounding * distance(bounds.low.plan, bounds.high.plan))
                return;
            throw maps::InputError("it is damaged: polygon {} is inside out", number);
        }
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Place from = outline[i];
            const Place to = outline[(i + 1) % outline.size()];
            if (from.plan == to.plan) continue;
            if (polygon.sides[i].portal_axis &&
                (from.plan.x == to.plan.x || from.plan.y == to.plan.y)) {
                seams.push_back({number,
                                 count_of(patch.corners),
                                 {to_point(from.plan), to_point(to.plan)},
                                 {from.height, to.height}});
            }
            patch.corners.push_back(to_point(from.plan));
            patch.across.push_back(polygon.sides[i].neighbour.value_or(none));
        }
        patch.rough_height = middle_of(outline).height;
        for (const maps::ModelTriangle& triangle : polygon.detail) add_detail(patch, triangle);
    }
};

} // namespace

double headroom_of(const maps::Navmesh& navmesh) {
    return navmesh.height > 0 ? navmesh.height : std::max(4 * navmesh.radius, 1.0);
}

PaddedGround ground_of(const maps::Navmesh& navmesh) {
    const auto [low, high] = bounds_of(navmesh);
    if (low.height > high.height) throw maps::InputError("it has no polygons of ground");
    Grid grid = fit_grid({{low.plan.x, low.plan.y}, {high.plan.x, high.plan.y}}, navmesh.radius);
    grid.up = Up::y;
    const double headroom = headroom_of(navmesh);
    if (headroom < grid.step)
        throw maps::InputError("it is damaged: the agent's height is {}", headroom);
    const double farthest = std::max({-low.plan.x, -low.plan.y, high.plan.x, high.plan.y});
    Importer importer{grid, with_borders_aligned(navmesh), 2 + farthest * 0x1p-22 / grid.step};
    for (const maps::NavPolygon& polygon : navmesh.polygons) importer.add(polygon);

    Quilt& quilt = importer.quilt;
    // Detour's own rule is twice the climb.
    quilt.patches = sewn(std::move(quilt.patches), std::move(importer.seams),
                         2 * navmesh.climb / grid.step + importer.rounding);
    const Leeway leeway{importer.rounding, importer.rounding};
    Remeshed mesh = remeshed(quilt.patches, leeway);
    if (mesh.surface.faces.empty()) throw maps::InputError("its polygons have no area");
    BakedRelief relief = relief_of(quilt, mesh, leeway, grid, headroom, navmesh.climb);
    PaddedGround ground{
        .grid = grid, .surface = std::move(mesh.surface), .relief = std::move(relief)};
    if (navmesh.connections > 0) {
        ground.warnings.push_back(fmt::format(
            "{} off-mesh connections are left out, so no path takes them", navmesh.connections));
    }
    return ground;
}

} // namespace taut::bake
