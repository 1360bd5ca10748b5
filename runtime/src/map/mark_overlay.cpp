#include "map/mark_overlay.hpp"

#include "base/union_find.hpp"

namespace taut {
namespace {

bool is_valid(const StoredDoor& door, const MarkTable& marks) {
    const auto is_within_ray_limit = [](Point point) {
        return std::min(point.x, point.y) > -2 * coordinate_limit &&
               std::max(point.x, point.y) < 2 * coordinate_limit;
    };
    return door.gate < marks.gates.size() && door.outline.size() >= 3 &&
           std::ranges::all_of(door.outline, is_within_ray_limit);
}

bool rooms_are_valid(const StoredRooms& rooms, const MarkTable& marks) {
    // The trees cannot have more leaves than this, so a false count cannot ask for much memory.
    return rooms.count <= rooms.bsp.roots.size() + rooms.bsp.cuts.size() + 1 &&
           std::ranges::all_of(
               rooms.neighbours,
               [&](NumberPair pair) { return std::ranges::max(pair) < rooms.count; }) &&
           std::ranges::all_of(rooms.gates, [&](NumberPair pair) {
               return pair[0] < rooms.count && pair[1] < marks.gates.size();
           });
}

bool is_valid(const StoredMarkOverlay& stored, const Mesh& mesh, const Network& network,
              const MarkTable& marks) {
    const auto is_valid_zone = [&](Zone zone) {
        return zone.region < marks.regions.size() && zone.terrain < marks.terrains.size();
    };
    const auto is_valid_border = [&](const TerrainBorder& border) {
        return border.from.triangle < mesh.triangles.size() && is_in_range(border.from.point) &&
               is_in_range(border.to) &&
               contains(mesh.triangles[border.from.triangle], border.from.point);
    };
    const auto is_valid_blind_spot = [&](const BlindSpot& spot) {
        return spot.triangle < mesh.triangles.size() &&
               std::ranges::all_of(spot.corner, is_in_range);
    };
    const auto has_valid_mark = [&](const ExtraNode& extra_node) {
        return (extra_node.kind != NodeKind::door_corner ||
                extra_node.mark_ref < marks.gates.size()) &&
               (extra_node.kind != NodeKind::link_end ||
                extra_node.mark_ref / 2 < marks.links.size()) &&
               (extra_node.kind != NodeKind::named_node ||
                extra_node.mark_ref / 2 < marks.nodes.size());
    };
    const auto is_valid_label = [&](EdgeLabel label) {
        return (label.gate < marks.gates.size() || label.gate >= several_gates) &&
               (label.terrain < marks.terrains.size() || label.terrain == mixed_terrain);
    };
    return stored.rates.size() == marks.terrains.size() &&
           std::ranges::all_of(network.labels, is_valid_label) &&
           std::ranges::all_of(stored.rates, is_valid_rate) &&
           std::ranges::all_of(stored.zones, is_valid_zone) &&
           std::ranges::all_of(stored.borders, is_valid_border) &&
           std::ranges::all_of(stored.doors,
                               [&](const StoredDoor& door) { return is_valid(door, marks); }) &&
           rooms_are_valid(stored.rooms, marks) &&
           std::ranges::all_of(stored.blind_spots, is_valid_blind_spot) &&
           std::ranges::all_of(network.extra_nodes, has_valid_mark);
}

// Fills in the rates and the zones, the list of terrains that occur, and the landmark rates.
void add_terrain(MarkOverlay& overlay, const StoredMarkOverlay& stored, Arena& arena) {
    overlay.rates = arena.copy(stored.rates);
    overlay.zones = arena.copy(stored.zones);
    const auto terrains = arena.allocate<std::uint32_t>(stored.rates.size());
    const auto finite_rates = arena.copy(stored.rates);
    if (arena.failed()) return;
    // `terrains` first holds a flag for each terrain, and is then compacted in place into a list.
    for (const Zone zone : stored.zones) terrains[zone.terrain] = 1;
    std::size_t count = 0;
    double max_rate = 0;
    for (std::uint32_t terrain = 0; terrain < terrains.size(); ++terrain) {
        if (terrains[terrain] != 0) terrains[count++] = terrain;
        if (finite_rates[terrain] != impassable)
            max_rate = std::max(max_rate, finite_rates[terrain]);
    }
    std::ranges::replace(finite_rates, impassable, max_rate > 0 ? max_rate : 1);
    overlay.landmark_rates = finite_rates;
    overlay.terrains_present = terrains.first(count);
    // If only one rate occurs, the landmark distances are left as lengths.
    const auto has_same_rate = [&](std::uint32_t terrain) {
        return finite_rates[terrain] == finite_rates[terrains[0]];
    };
    overlay.has_plain_landmarks = std::ranges::all_of(overlay.terrains_present, has_same_rate);
    if (overlay.has_plain_landmarks) std::ranges::fill(finite_rates, 1);
    overlay.max_landmark_rate = std::ranges::max(finite_rates);
}

void add_doors(MarkOverlay& overlay, const Mesh& mesh, std::span<const StoredDoor> stored,
               Arena& arena) {
    if (stored.empty()) return;
    const auto doors = arena.allocate<DoorFootprint>(stored.size());
    Box bounds = bounding_box(mesh.triangles[0].corner);
    for (const Vertex& vertex : mesh.vertices)
        bounds = bounding_box(std::array{bounds.low, bounds.high, vertex.at});
    overlay.door_index = {bounds, count_of(doors), arena};
    if (arena.failed()) return;
    for (std::uint32_t i = 0; i < doors.size(); ++i) {
        doors[i] = {footprint_of(stored[i].outline, stored[i].floor_plane), stored[i].gate,
                    arena.copy(stored[i].ring), stored[i].thickness};
        doors[i].outline = arena.copy(doors[i].outline);
        overlay.door_index.insert(i, doors[i]);
    }
    overlay.doors = doors;
}

void add_borders(MarkOverlay& overlay, const Mesh& mesh, const Network& network,
                 std::span<const TerrainBorder> borders, Arena& arena, Arena& scratch) {
    overlay.borders = arena.copy(borders);
    const auto boxes = scratch.make<Box>(borders.size(), [&](std::size_t i) {
        return clamped_to_grid(bounding_box(borders[i].from.point, borders[i].to));
    });
    if (boxes.empty()) return;
    overlay.border_boxes = build_box_tree(boxes, arena);
    overlay.border_index = build_border_index(mesh, network, borders, arena, scratch);
}

// Finds each link's end nodes, and joins the islands that links connect. Returns false if a link
// has only one end, or if memory runs out.
bool add_links(MarkOverlay& overlay, const Mesh& mesh, const Network& network,
               const MarkTable& marks, double grid_step, Arena& arena) {
    const auto ends = arena.allocate<NumberPair>(marks.links.size(), {none, none});
    const auto link_components = arena.allocate<std::uint32_t>(mesh.island_count());
    if (arena.failed()) return false;
    for (std::size_t i = 0; i < network.extra_nodes.size(); ++i) {
        const ExtraNode& extra_node = network.extra_nodes[i];
        if (extra_node.kind == NodeKind::link_end)
            ends[extra_node.mark_ref / 2][extra_node.mark_ref % 2] = network.node_of_extra(i);
    }
    UnionFind unions(link_components);
    for (std::size_t link = 0; link < ends.size(); ++link) {
        if ((ends[link][0] == none) != (ends[link][1] == none)) return false;
        if (ends[link][0] == none) continue;
        const Location from = network.extra_node(ends[link][0]).at;
        const Location to = network.extra_node(ends[link][1]).at;
        unions.join(mesh.triangles[from.triangle].island, mesh.triangles[to.triangle].island);
        overlay.has_links = true;
        const double link_length = std::max(1.0, distance(from.point, to.point)) * grid_step;
        overlay.min_link_rate =
            std::min(overlay.min_link_rate, marks.links[link].cost / link_length);
    }
    unions.finish();
    overlay.link_ends = ends;
    overlay.link_components = link_components;
    return true;
}

// Lists each room's exits, both to adjoining rooms and along links, and the gates that shut it.
void add_room_graph(MarkOverlay& overlay, const Network& network, const StoredRooms& stored,
                    const MarkTable& marks, Arena& arena) {
    const auto room_of = [&](std::uint32_t node) {
        return span_at(overlay.rooms.bsp, network.extra_node(node).at).number;
    };
    const auto for_each_exit = [&](auto add) {
        for (const auto& [one, other] : stored.neighbours) {
            add(one, RoomExit{other});
            add(other, RoomExit{one});
        }
        for (std::size_t link = 0; link < overlay.link_ends.size(); ++link) {
            const auto [from, to] = overlay.link_ends[link];
            if (from == none) continue;
            const std::uint32_t gate = number_of(marks.links[link].gate);
            add(room_of(from), RoomExit{room_of(to), gate});
            if (!marks.links[link].one_way) add(room_of(to), RoomExit{room_of(from), gate});
        }
    };
    overlay.rooms.exits = pack_lists<RoomExit>(stored.count, for_each_exit, arena);
    const auto for_each_gate = [&](auto add) {
        for (const auto& [room, gate] : stored.gates) add(room, gate);
    };
    overlay.rooms.gates = pack_lists<std::uint32_t>(stored.count, for_each_gate, arena);
}

} // namespace

std::optional<MarkOverlay> build_mark_overlay(const Mesh& mesh, const Network& network,
                                              const MarkTable& marks,
                                              const StoredMarkOverlay& stored, double grid_step,
                                              Arena& arena, Arena& scratch) {
    if (!is_valid(stored, mesh, network, marks)) return std::nullopt;
    const auto zones = build_bsp(mesh, stored.bsp, stored.zones.size(), arena, scratch);
    const auto rooms = build_bsp(mesh, stored.rooms.bsp, stored.rooms.count, arena, scratch);
    if (!zones || !rooms) return std::nullopt;
    MarkOverlay overlay;
    overlay.bsp = *zones;
    overlay.rooms.bsp = *rooms;
    if (!add_links(overlay, mesh, network, marks, grid_step, arena)) return std::nullopt;
    add_terrain(overlay, stored, arena);
    add_doors(overlay, mesh, stored.doors, arena);
    add_borders(overlay, mesh, network, stored.borders, arena, scratch);
    overlay.blind_spots = arena.copy(stored.blind_spots);
    add_room_graph(overlay, network, stored.rooms, marks, arena);
    return arena.failed() || scratch.failed() ? std::nullopt : std::optional(overlay);
}

} // namespace taut
