#include "map/props.hpp"

#include "mesh/raycast.hpp"

#include <numeric>

namespace taut {

namespace {

// A triangle that holds a point of a prop, or `none`. There is only one floor there.
std::uint32_t triangle_under(const Mesh& mesh, Point point) {
    std::uint32_t found = none;
    auto accept = [&](std::uint32_t number) {
        if (contains(mesh.triangles[number], point)) found = number;
        return found != none;
    };
    any_overlapping(mesh.boxes, clamped_to_grid({point, point}), accept, mesh.boxes.top);
    return found;
}

} // namespace

const Obstacle* Props::at(Point point) const {
    const Obstacle* found = nullptr;
    index.any_near({point, point}, [&](std::uint32_t number) {
        if (outline_contains(all[number].outline, point)) found = &all[number];
        return found != nullptr;
    });
    return found;
}

std::optional<Props> build_props(const Mesh& mesh, Box bounds, const StoredProps& stored,
                                 Arena& arena) {
    const auto has_vertices = [&](const Face& face) {
        return std::ranges::max(face) < mesh.vertices.size() + stored.points.size();
    };
    if (std::accumulate(stored.sizes.begin(), stored.sizes.end(), std::uint64_t{0}) !=
            stored.points.size() ||
        !std::ranges::all_of(stored.points, is_in_range) ||
        !std::ranges::all_of(stored.cut_faces, has_vertices))
        return std::nullopt;
    if (stored.sizes.empty()) return Props{};
    const auto island_areas = arena.allocate<double>(mesh.island_count());
    Props props{arena.allocate<Obstacle>(stored.sizes.size()),
                FootprintIndex(bounds, count_of(stored.sizes), arena), arena.copy(stored.points),
                arena.copy(stored.cut_faces), island_areas};
    if (arena.failed()) return std::nullopt;
    Outline rest = props.points;
    for (std::uint32_t number = 0; number < props.all.size(); ++number) {
        const Outline outline = rest.first(stored.sizes[number]);
        rest = rest.subspan(outline.size());
        const std::uint32_t triangle = outline.size() < 3 ? none : triangle_under(mesh, outline[0]);
        if (triangle == none) return std::nullopt;
        island_areas[mesh.triangles[triangle].island] += area_inside(outline);
        Obstacle& prop = props.all[number];
        static_cast<Footprint&>(prop) = footprint_of(outline, {});
        prop.id.slot = none;
        prop.key = number;
        props.index.insert(number, prop);
    }
    return props;
}

Location location_of_cut_vertex(const Mesh& mesh, const Props& props, std::uint32_t vertex) {
    if (vertex < mesh.vertices.size()) return location_of(mesh.vertices[vertex]);
    const Point point = props.points[vertex - mesh.vertices.size()];
    const std::uint32_t triangle = triangle_under(mesh, point);
    // Only a damaged file has a prop that reaches off the mesh.
    return triangle == none ? location_of(mesh.vertices[0]) : Location{point, triangle};
}

std::optional<Location> outside_props(const Mesh& mesh, const Props& props, Location location,
                                      double reach) {
    const Obstacle* const prop = props.at(location.point);
    if (prop == nullptr) return location;
    const Vec2 nearest = nearest_on(prop->outline, to_vec(location.point));
    if (distance(nearest, to_vec(location.point)) > reach) return std::nullopt;
    // The nearest point may round to the inside, so its neighbours on the grid are tried too. In a
    // sharp notch they may all be inside, but the notch's own vertex is not.
    const Point centre = to_point(nearest);
    const Point vertex = std::ranges::min(
        prop->outline, {}, [&](Point point) { return distance(point, location.point); });
    for (const Point candidate : {centre, centre + Point{1, 1}, centre + Point{-1, 1},
                                  centre + Point{1, -1}, centre + Point{-1, -1}, vertex}) {
        if (!outline_contains(prop->outline, candidate)) return slide(mesh, location, candidate);
    }
    return std::nullopt;
}

} // namespace taut
