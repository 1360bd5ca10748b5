#include "bake/marks/doors.hpp"

#include "bake/common/arena_copy.hpp"
#include "bake/geometry/hilbert_order.hpp"
#include "bake/marks/area_volumes.hpp"
#include "bake/marks/cell_bsp.hpp"
#include "maps/level/input_error.hpp"
#include "runtime/internal/mesh.hpp"

#include <set>

namespace taut::bake {
namespace {

using Numbers = std::vector<std::uint32_t>;

// Pads the shapes of one door by the agent's radius, and appends them to `doors`.
struct DoorPadder {
    const ProfileData& profile;
    Arena& arena;
    std::uint32_t gate;
    double thickness; // The door's own, added on every side. In grid units.
    bool has_terrain; // If so, the door grows slightly: see `with_terrain_overlap`.
    std::vector<StoredDoor>& doors;

    // `ring` must have free space on its left. `drawn` is the same shape with its heights, which
    // pick the floor that the door stands on.
    void add(const Ring& ring, const ConvexPolygon& drawn) const {
        const double radius = profile.radius / profile.grid.step;
        Offset offset = offset_for(radius, thickness);
        if (has_terrain) offset = with_terrain_overlap(offset, radius);
        if (offset.distance > coordinate_limit / 2.0)
            throw maps::InputError("the door's \"radius\" is too large for the level");
        if (ring.empty()) return;
        // The first call only counts the points, and the second writes them.
        Ring outline(offset_ring(ring, offset, {}));
        offset_ring(ring, offset, outline);
        outline.resize(without_repeats(outline).size());
        const OutlineSamples samples(drawn.size(), [&](std::size_t i) { return drawn[i]; });
        FloorPlane floor_plane = with_joined_ground(
            profile.mesh, outline,
            floor_plane_under(profile.mesh, samples, thickness + profile.snap_radius()));
        floor_plane.centre.height += std::exchange(floor_plane.band_lift, 0);
        doors.push_back({gate, floor_plane, copy_to_arena(outline, arena),
                         copy_to_arena(ring, arena), thickness});
    }

    // Pads each segment separately. A line of one position is padded as a point.
    void add_line(const ConvexPolygon& line) const {
        for (std::size_t i = line.size() > 1 ? 1 : 0; i < line.size(); ++i) {
            const ConvexPolygon piece{line[i > 0 ? i - 1 : 0], line[i]};
            add(round_to_grid(piece), piece);
        }
    }

    // A polygon with no area is treated as a line. Otherwise its outer rings, which run clockwise
    // once reversed, are padded, and any holes are ignored.
    void add_polygon(const ConvexPolygon& drawn) const {
        const Ring ring = round_to_grid(drawn);
        const Rings parts = ring.empty() ? Rings() : reversed(filled({ring}));
        if (parts.empty()) add_line(drawn);
        for (const Ring& part : parts) {
            if (area_of(convex_of(part)) < 0) add(part, drawn);
        }
    }
};

// The doors are returned in Hilbert order, since a box tree wants near ones together.
std::vector<StoredDoor> padded_doors(const ResolvedMarks& resolved, const ProfileData& profile,
                                     Arena& arena) {
    std::vector<StoredDoor> doors;
    for (std::size_t i = 0; i < resolved.door_gates.size(); ++i) {
        const maps::DoorMark& mark = resolved.marks.doors[i];
        const DoorPadder padder{profile,
                                arena,
                                resolved.door_gates[i],
                                mark.shapes.thickness / profile.grid.step,
                                resolved.terrains.size() > 1,
                                doors};
        maps::with_error_context(mark.place, [&] {
            for (const maps::Polygon& polygon : mark.shapes.polygons)
                padder.add_polygon(places_of(polygon[0], profile));
            for (const maps::Line& line : mark.shapes.lines)
                padder.add_line(places_of(line, profile));
        });
    }
    std::vector<Vec2> places(doors.size());
    std::ranges::transform(doors, places.begin(),
                           [](const StoredDoor& door) { return to_vec(door.outline[0]); });
    std::vector<StoredDoor> sorted;
    sorted.reserve(doors.size());
    for (const std::uint32_t number : hilbert_order(places)) sorted.push_back(doors[number]);
    return sorted;
}

// For each cell, the gates of the doors that cover it.
std::vector<Numbers> gates_over(const std::vector<BspCell>& cells,
                                std::span<const StoredDoor> doors, const Mesh& mesh) {
    std::vector<Numbers> gates(cells.size());
    if (doors.empty()) return gates;
    std::vector<Footprint> footprints;
    std::vector<Box> boxes;
    for (const StoredDoor& door : doors)
        boxes.push_back(clamped_to_grid(
            footprints.emplace_back(footprint_of(door.outline, door.floor_plane)).box));
    Arena arena;
    const BoxTree tree = build_box_tree(boxes, arena);
    if (arena.failed()) throw std::bad_alloc();
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        const Location at = cells[cell].location();
        auto add_gate = [&](std::uint32_t door) {
            if (footprints[door].contains(mesh, at)) gates[cell].push_back(doors[door].gate);
            return false;
        };
        any_overlapping(tree, clamped_to_grid({at.point, at.point}), add_gate, tree.top);
    }
    return gates;
}

// A room is a connected set of cells that the same gates cover, so a doorway is a room of its own.
StoredRooms build_rooms(std::span<const StoredDoor> doors, const Mesh& mesh, Arena& arena) {
    Rings outlines;
    for (const StoredDoor& door : doors)
        outlines.emplace_back(door.outline.begin(), door.outline.end());
    // In grid units. At radius 0, a door drawn as a line is only a few units thick, and a wider
    // tolerance would lose its cells.
    constexpr double sliver_width = 1;
    const CellDecomposition decomposition =
        decompose_into_cells(mesh, segments_of(outlines), sliver_width);
    const std::vector<Numbers> gates = gates_over(decomposition.cells, doors, mesh);
    Numbers rooms(decomposition.cells.size());
    UnionFind unions(rooms);
    for (const CellAdjacency& adjacency : decomposition.adjacencies) {
        if (gates[adjacency.left] == gates[adjacency.right])
            unions.join(adjacency.left, adjacency.right);
    }
    unions.finish();
    // Number the rooms from 0. The lowest cell of each group stands for it, and so comes first.
    std::uint32_t count = 0;
    std::vector<NumberPair> room_gates;
    for (std::uint32_t cell = 0; cell < rooms.size(); ++cell) {
        const bool is_first = rooms[cell] == cell;
        rooms[cell] = is_first ? count++ : rooms[rooms[cell]];
        for (const std::uint32_t gate : is_first ? gates[cell] : Numbers())
            room_gates.push_back({rooms[cell], gate});
    }
    std::set<NumberPair> neighbours;
    for (const CellAdjacency& adjacency : decomposition.adjacencies) {
        const auto [one, other] = std::minmax(rooms[adjacency.left], rooms[adjacency.right]);
        if (one != other) neighbours.insert({one, other});
    }
    return {build_cell_bsp(mesh, decomposition, rooms, arena), count,
            copy_to_arena(std::vector(neighbours.begin(), neighbours.end()), arena),
            copy_to_arena(room_gates, arena)};
}

} // namespace

BakedDoors bake_doors(const ResolvedMarks& resolved, const ProfileData& profile, Arena& arena) {
    BakedDoors baked;
    if (resolved.gates.empty()) return baked;
    baked.doors = copy_to_arena(padded_doors(resolved, profile, arena), arena);
    baked.rooms = build_rooms(baked.doors, profile.mesh, arena);
    for (const StoredDoor& door : baked.doors) {
        for (std::size_t i = 0; i < door.outline.size(); ++i) {
            const Vertex corner = vertex_of(door.outline, i);
            // Paths bend only at the corners that stick out into free space.
            if (cross(corner.ahead, corner.behind) >= 0) continue;
            for_each_layer(profile.mesh, door.floor_plane, [&](const FloorPlane& layer) {
                if (const auto at =
                        locate(profile.mesh, to_vec(corner.at), layer.band_at(to_vec(corner.at))))
                    baked.corners.push_back(
                        {*at, corner.ahead, corner.behind, NodeKind::door_corner, door.gate});
            });
        }
    }
    return baked;
}

} // namespace taut::bake
