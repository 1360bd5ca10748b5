#include "bake/tiles/editable_mesh.hpp"

#include "bake/geometry/ear_clipping.hpp"
#include "maps/level/input_error.hpp"

#include <algorithm>

namespace taut::bake {
namespace {

// Identifies a side, so that its twin can be found by swapping the polygons and the ends. The ends
// alone would not do, since sides on different floors may coincide. For a side within a polygon,
// `neighbour` is that same polygon.
struct SideKey {
    std::uint32_t polygon;
    std::uint32_t neighbour;
    Segment along;

    friend auto operator<=>(const SideKey&, const SideKey&) = default;
};

} // namespace

// Cuts each polygon into triangles, and pairs up the twins. Each corner of each triangle gets a
// vertex of its own, which the constructor then merges.
void EditableMesh::triangulate_polygons(const std::vector<TilePolygon>& polygons) {
    std::vector<std::pair<SideKey, std::uint32_t>> keyed_sides;
    std::vector<std::ptrdiff_t> starts{0}; // Of each polygon's keys, which are sorted.
    for (std::uint32_t number = 0; number < polygons.size(); ++number) {
        const Ring& ring = polygons[number].corners;
        const std::vector<Face> ears = clip_ears(ring);
        if (ears.empty() && !ring.empty())
            throw maps::InputError("polygon {} crosses itself", number);
        for (const Face& ear : ears) {
            MeshTriangle& triangle = triangles_.emplace_back();
            for (std::uint32_t i = 0; i < 3; ++i) {
                const std::uint32_t side = side_of(count_of(triangles_) - 1, i);
                const bool is_outer = ear[next_corner(i)] == (ear[i] + 1) % ring.size();
                const std::uint32_t neighbour =
                    is_outer ? polygons[number].neighbours[ear[i]] : number;
                keyed_sides.push_back(
                    {{number, neighbour, {ring[ear[i]], ring[ear[next_corner(i)]]}}, side});
                triangle.vertex[i] = count_of(vertices_);
                vertices_.push_back({ring[ear[i]], side});
                polygons_.push_back(number);
            }
        }
        std::sort(keyed_sides.begin() + starts.back(), keyed_sides.end());
        starts.push_back(std::ssize(keyed_sides));
    }
    for (const auto& [key, side] : keyed_sides) {
        if (key.neighbour >= polygons.size()) continue;
        const SideKey reverse_key{key.neighbour, key.polygon, {key.along.to, key.along.from}};
        const auto end = keyed_sides.begin() + starts[key.neighbour + 1];
        const auto found = std::lower_bound(keyed_sides.begin() + starts[key.neighbour], end,
                                            std::pair(reverse_key, 0U));
        if (found != end && found->first == reverse_key) join(side, found->second);
    }
}

// A slit is a wall that runs to a vertex and straight back. The map file takes triangles that share
// two vertices to be neighbours, so it cannot store a slit. This joins the slit's two sides.
void EditableMesh::close_slits() {
    for (const MeshVertex& vertex : vertices_) {
        if (vertex.outgoing == none) continue;
        const std::vector<std::uint32_t> fan = fan_of(vertex.outgoing);
        const std::uint32_t behind = previous_side(fan.back());
        if (twin_of(fan[0]) == none && start_of(behind) == start_of(next_side(fan[0])))
            join(fan[0], behind);
    }
}

EditableMesh::EditableMesh(const std::vector<TilePolygon>& polygons) {
    triangulate_polygons(polygons);
    // Merge the vertices of each fan into one. Fans that only touch at a point keep a vertex each.
    std::vector<std::uint32_t> sides;
    for (std::uint32_t vertex = 0; vertex < vertices_.size(); ++vertex) {
        if (vertices_[vertex].outgoing == none) continue;
        for (const std::uint32_t side : fan_of(vertices_[vertex].outgoing)) {
            if (start_of(side) != vertex) vertices_[start_of(side)].outgoing = none;
            triangles_[triangle_of(side)].vertex[corner_of(side)] = vertex;
            sides.push_back(side);
        }
    }
    close_slits();
    flip_towards_delaunay(sides);
}

std::uint32_t EditableMesh::next_on_wall(std::uint32_t vertex) const {
    const std::uint32_t first = first_of_fan(vertices_[vertex].outgoing);
    return twin_of(first) == none ? start_of(next_side(first)) : none;
}

// Whether the wall can skip a vertex. `hole_outline` holds the vertex's neighbours, from the one
// ahead on the wall to the one behind. Skipping a reflex or collinear vertex takes no free space
// away. Skipping a convex one cuts a triangle off, so every other neighbour must be strictly on the
// free side of the new wall.
bool EditableMesh::can_bypass(std::uint32_t vertex, const Ring& hole_outline) const {
    const Point at = vertices_[vertex].at;
    const std::int64_t bend = orientation(hole_outline.back(), at, hole_outline.front());
    if (bend <= 0) return bend < 0 || dot(hole_outline.back() - at, hole_outline.front() - at) < 0;
    return std::all_of(hole_outline.begin() + 1, hole_outline.end() - 1, [&](Point point) {
        return orientation(hole_outline.back(), hole_outline.front(), point) > 0;
    });
}

bool EditableMesh::remove(std::uint32_t vertex) {
    const std::vector<std::uint32_t> fan = fan_of(vertices_[vertex].outgoing);
    const bool is_on_wall = twin_of(fan[0]) == none;
    std::vector<HoleSide> hole;
    hole.reserve(fan.size() + 1);
    for (const std::uint32_t outgoing : fan) hole.push_back(hole_side_of(next_side(outgoing)));
    if (is_on_wall) hole.push_back({start_of(previous_side(fan.back())), none});
    Ring hole_outline(hole.size());
    std::ranges::transform(hole, hole_outline.begin(),
                           [&](HoleSide hole_side) { return vertices_[hole_side.vertex].at; });
    if (is_on_wall && !can_bypass(vertex, hole_outline)) return false;
    const std::vector<Face> ears = clip_ears(hole_outline);
    // Give up if the hole has no triangulation, or if the vertex belongs to a lone triangle.
    if (ears.size() + 2 != hole.size() || (ears.empty() && hole[0].twin == none)) return false;

    vertices_[vertex].outgoing = none;
    for (const std::uint32_t outgoing : fan) triangles_[triangle_of(outgoing)] = {};
    if (ears.empty()) {
        // The vertex had one triangle, and the side opposite it becomes the wall.
        join(hole[0].twin, none);
        vertices_[hole[1].vertex].outgoing = hole[0].twin;
        vertices_[hole[0].vertex].outgoing = next_side(hole[0].twin);
    }
    std::vector<std::uint32_t> sides;
    // The ears reuse the fan's triangles. Each ear's third side becomes a side of the remaining
    // hole, until the last ear closes it.
    for (std::size_t i = 0; i < ears.size(); ++i) {
        const auto& [a, b, c] = ears[i];
        const std::uint32_t number = triangle_of(fan[i]);
        set_triangle(
            number,
            {hole[a], hole[b], {hole[c].vertex, i + 1 == ears.size() ? hole[c].twin : none}});
        hole[a].twin = side_of(number, 2);
        sides.insert(sides.end(), {side_of(number, 0), side_of(number, 1), side_of(number, 2)});
    }
    flip_towards_delaunay(sides);
    return true;
}

} // namespace taut::bake
