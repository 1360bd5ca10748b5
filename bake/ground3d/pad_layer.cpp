#include "bake/ground3d/pad_layer.hpp"

#include "bake/geometry/triangulate.hpp"
#include "bake/ground3d/barrier_chains.hpp"
#include "bake/padding/pad_walls.hpp"

namespace taut::bake {
namespace {

// The cell of the layer's core bounds that holds a position, or is nearest to it.
Point cell_in_bounds(Vec2 position, const FloorLayer& layer, const AgentShape& agent) {
    const auto [low, high] = layer.core_bounds();
    const Point cell = cell_at(position, agent);
    return {std::clamp(cell.x, low.x, high.x), std::clamp(cell.y, low.y, high.y)};
}

Ring outline_of(Box cells, const AgentShape& agent) {
    const Cuboid column = column_of(cells, agent);
    const Point low = to_point(column.low.xy);
    const Point high = to_point(column.high.xy);
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

// Each run of core cells in a row is a rectangle, and the sides that they share cancel.
Rings core_cells_of(const FloorLayer& layer, const AgentShape& agent) {
    Rings rectangles;
    for_each_cell(layer.core_bounds(), [&](Point first) {
        if (!layer.is_core(first) || layer.is_core(first - Point{1, 0})) return;
        Point last = first;
        while (layer.is_core(last + Point{1, 0})) ++last.x;
        rectangles.push_back(outline_of({first, last}, agent));
    });
    return rectangles;
}

// Padding cuts the core's bounding box into pieces. Barriers enclose the floor, so each piece is
// either all free or all off the floor, and any vertex of its outline tells which.
//
// If a piece is partly both, the level has an edge too ragged for any rule to take as a barrier.
// Only then do the cells themselves bound the free space, which keeps agents off the void.
Rings free_space_of(const FloorLayer& layer, const Rings& walls, const AgentShape& agent) {
    Rings outlines = pad_walls_within(segments_of({outline_of(layer.core_bounds(), agent)}), walls,
                                      agent.padding());
    bool is_enclosed = true;
    std::erase_if(outlines, [&](const Ring& ring) {
        const auto on_core = std::ranges::count_if(ring, [&](Point vertex) {
            return layer.is_core(cell_in_bounds(to_vec(vertex), layer, agent));
        });
        is_enclosed = is_enclosed && (on_core == 0 || on_core == std::ssize(ring));

        return on_core == 0;
    });
    if (is_enclosed) return outlines;
    return pad_walls_within(segments_of(core_cells_of(layer, agent)), walls, agent.padding());
}

std::vector<TilePolygon> polygons_of(const Surface& surface) {
    std::vector<std::array<std::uint32_t, 3>> sides; // The two ends, and the face.
    for (std::uint32_t number = 0; number < surface.faces.size(); ++number) {
        const Face& face = surface.faces[number];
        for (std::uint32_t i = 0; i < 3; ++i)
            sides.push_back({face[i], face[next_corner(i)], number});
    }
    std::ranges::sort(sides);
    std::vector<TilePolygon> polygons(surface.faces.size());
    for (std::size_t number = 0; number < polygons.size(); ++number) {
        const auto [a, b, c] = surface.faces[number];
        const auto face_across = [&](std::uint32_t from, std::uint32_t to) {
            return surface.next_on_wall[from] == to
                       ? none
                       : (*std::ranges::lower_bound(sides, std::array{to, from, 0U}))[2];
        };
        polygons[number].corners = {surface.points[a], surface.points[b], surface.points[c]};
        polygons[number].neighbours = {face_across(a, b), face_across(b, c), face_across(c, a)};
    }
    return polygons;
}

// The mean height of two cells, so that both sides of a cut between them get the same.
std::optional<double> height_between(Point one, Point other, const FloorLayer& layer) {
    const FloorSample* const first = layer.sample_in(one);
    const FloorSample* const second = layer.sample_in(other);
    if (first != nullptr && second != nullptr) return (first->height + second->height) / 2;
    if (first != nullptr) return first->height;
    return second != nullptr ? std::optional(second->height) : std::nullopt;
}

// A side that lies along the core's bounding box is a cut, and the floor goes on beyond it. It is
// split wherever its height changes, so that it can be told from a floor above or below.
void add_portals(std::vector<TilePortal>& portals, const TilePortal& side, const FloorLayer& layer,
                 const AgentShape& agent) {
    const auto [start, end] = side.along;
    const auto [low, high] = column_of(layer.core_bounds(), agent);
    const bool is_cut = (start.x == end.x && (start.x == low.xy.x || start.x == high.xy.x)) ||
                        (start.y == end.y && (start.y == low.xy.y || start.y == high.xy.y));
    if (!is_cut) return;

    const Vec2 heading = normalized(to_vec(end - start));
    const Vec2 inward = left_of(heading);
    const std::size_t first = portals.size();
    for (Point from = start, to; from != end; from = to) {
        const Point cell = cell_at(to_vec(from) + (heading + inward) / 2, agent);
        const Vec2 exit = centre_of(cell, agent) + (heading - inward) * (agent.cell_size / 2.0);
        to = dot(to_vec(end) - exit, heading) > 0 ? to_point(exit) : end;

        const auto height = height_between(cell, cell - to_point(inward), layer);
        if (portals.size() > first &&
            (!height || std::abs(portals.back().heights[0] - *height) < agent.height / 8))
            portals.back().along.to = to;
        else if (height)
            portals.push_back({side.polygon,
                               side.side,
                               {portals.size() > first ? from : start, to},
                               {*height, *height}});
    }
}

std::vector<NarrowGap> narrow_gaps_on(const FloorLayer& layer, const Rings& walls,
                                      const AgentShape& agent) {
    Surface outlines;
    for (const Ring& ring : walls) {
        const std::uint32_t first = count_of(outlines.points);
        outlines.points.insert(outlines.points.end(), ring.begin(), ring.end());
        for (std::uint32_t i = 1; i <= ring.size(); ++i)
            outlines.next_on_wall.push_back(first + i % count_of(ring));
    }
    std::vector<NarrowGap> gaps;
    for (NarrowGap gap :
         find_narrow_gaps(outlines, agent.radius, guaranteed_gap(false) * agent.radius)) {
        const Point cell = cell_at(gap.centre(), agent);
        const FloorSample* const sample = layer.sample_in(cell);
        if (sample == nullptr || !contains(layer.core_bounds(), cell)) continue;
        gap.height = sample->height;
        gaps.push_back(gap);
    }
    return gaps;
}

} // namespace

void append(UnstitchedMesh& all, const UnstitchedMesh& more, Point shift) {
    TileMesh& mesh = all.tile_mesh;
    const std::uint32_t first_polygon = count_of(mesh.polygons);
    const std::uint32_t first_detail = count_of(mesh.detail_triangles);
    for (TilePolygon polygon : more.tile_mesh.polygons) {
        for (Point& corner : polygon.corners) corner = corner + shift;
        for (std::uint32_t& across : polygon.neighbours)
            across += across == none ? 0 : first_polygon;
        for (std::uint32_t& detail : polygon.detail_triangles) detail += first_detail;
        mesh.polygons.push_back(std::move(polygon));
    }
    for (const DetailTriangle& triangle : more.tile_mesh.detail_triangles) {
        for (Point& corner : mesh.detail_triangles.emplace_back(triangle).corner)
            corner = corner + shift;
    }
    std::ranges::copy(more.tile_mesh.detail_origins, std::back_inserter(mesh.detail_origins));
    for (const auto& [polygon, side, along, heights] : more.portals)
        all.portals.push_back(
            {polygon + first_polygon, side, {along.from + shift, along.to + shift}, heights});
    for (const auto& [from, to, height] : more.narrow_gaps)
        all.narrow_gaps.push_back({from + to_vec(shift), to + to_vec(shift), height});
}

UnstitchedMesh pad_layer(const FloorLayer& layer, std::vector<Barrier> barriers,
                         const AgentShape& agent) {
    const Rings walls = chain_barriers(std::move(barriers), agent);
    UnstitchedMesh mesh{{polygons_of(triangulate(free_space_of(layer, walls, agent))), {}}, {}, {}};
    if (mesh.tile_mesh.polygons.empty()) return mesh;
    mesh.narrow_gaps = narrow_gaps_on(layer, walls, agent);
    for (std::uint32_t number = 0; number < mesh.tile_mesh.polygons.size(); ++number) {
        TilePolygon& polygon = mesh.tile_mesh.polygons[number];
        const FloorSample* const sample =
            layer.sample_in(cell_in_bounds(middle_of(convex_of(polygon.corners)).xy, layer, agent));
        polygon.fallback_height = sample != nullptr ? sample->height : layer.heights().first;
        for (std::uint32_t i = 0; i < 3; ++i) {
            if (polygon.neighbours[i] == none)
                add_portals(mesh.portals,
                            {number, i, {polygon.corners[i], polygon.corners[next_corner(i)]}},
                            layer, agent);
        }
    }
    return mesh;
}

} // namespace taut::bake
