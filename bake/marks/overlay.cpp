#include "bake/marks/overlay.hpp"

#include "bake/common/arena_copy.hpp"
#include "bake/common/position.hpp"

#include "bake/marks/borders.hpp"
#include "bake/marks/cell_bsp.hpp"
#include "bake/marks/doors.hpp"

#include "bake/marks/pinch_blockers.hpp"

#include <map>
#include <set>

namespace taut::bake {
namespace {

using maps::quote;

// The profile's cost per unit of length on each terrain. It is 1 unless the settings give another.
std::vector<double> rates_of(const ResolvedMarks& resolved, const Settings& settings) {
    std::vector<double> rates(resolved.terrains.size(), 1);
    for (const auto& [terrain, rate] : settings.costs.value)
        rates[maps::with_error_context(
            "costs", [&, &name = terrain] { return resolved.terrain_named(name); })] = rate;
    return rates;
}

// Sets the overlay's zones, which are the distinct combinations of region and terrain, and the BSP
// that maps a point to its zone. Returns each cell's terrain. Pinch blockers are given
// `mixed_terrain` there, so that they get borders of their own.
std::vector<std::uint32_t> add_zones(StoredMarkOverlay& overlay, const CellMarks& cell_marks,
                                     const RegionTree& region_tree, const Mesh& mesh,
                                     Arena& arena) {
    std::map<Zone, std::uint32_t> zone_numbers;
    std::vector<Zone> zones;
    std::vector<std::uint32_t> cell_zones;
    std::vector<std::uint32_t> terrains;
    for (std::size_t cell = 0; cell < cell_marks.regions.size(); ++cell) {
        Zone zone = region_tree.zone_of(cell_marks.regions[cell], cell_marks.ground_terrains[cell]);
        zone.is_pinch_blocker = cell_marks.is_pinch_blocker[cell];
        const auto [entry, is_new] = zone_numbers.try_emplace(zone, count_of(zones));
        if (is_new) zones.push_back(zone);
        cell_zones.push_back(entry->second);
        terrains.push_back(zone.is_pinch_blocker ? mixed_terrain : zone.terrain);
    }
    if (zones.empty()) zones.emplace_back();
    overlay.zones = copy_to_arena(zones, arena);
    overlay.bsp = build_cell_bsp(mesh, cell_marks.decomposition, cell_zones, arena);
    return terrains;
}

// Adds a node at each end of every link that is for this profile. An end that is off the mesh is an
// error, except on a link that has a `reach`, as those from Detour and Tiled do, and in a
// streamed world, where a chunk must not be refused in the middle of a game.
void add_link_ends(std::vector<ExtraNode>& extra_nodes, const OverlayBuilder& builder,
                   const ProfileData& profile, const Settings& settings) {
    for (std::uint32_t number = 0; number < builder.marks.links.size(); ++number) {
        const maps::LinkMark& mark = builder.resolved.marks.links[number];
        const Link& link = builder.marks.links[number];
        if (!applies_to_profile(mark.profiles, settings)) continue;
        const auto end_at = [&](Vec3 position) {
            return profile.snapped(
                profile.grid.place_of(position),
                std::max(profile.snap_radius(), mark.reach.value_or(0) / profile.grid.step));
        };
        const auto from = end_at(link.from);
        const auto to = end_at(link.to);
        if (from && to) {
            extra_nodes.push_back({*from, {}, {}, NodeKind::link_end, 2 * number});
            extra_nodes.push_back({*to, {}, {}, NodeKind::link_end, 2 * number + 1});
            continue;
        }
        if (!builder.resolved.expects_ground_at(from ? mark.to : mark.from)) continue;
        const std::string message =
            fmt::format("{}: the link {} has an end off the mesh, at {}", mark.place,
                        quote(mark.name), text_of(Profile(profile), from ? link.to : link.from));
        if (!mark.reach && !builder.resolved.is_streamed())
            throw maps::InputError("{}{}", message,
                                   settings.name.empty()
                                       ? ""
                                       : "; if it is not for this profile, give it \"profiles\"");
        builder.warnings.push_back(message + ", so it is left out");
    }
}

// Checks that the level's named nodes are on the mesh. They join the network only if it
// is manual.
void add_named_nodes(std::vector<ExtraNode>& extra_nodes, const OverlayBuilder& builder,
                     const ProfileData& profile, const Settings& settings) {
    for (std::uint32_t number = 0; number < builder.marks.nodes.size(); ++number) {
        const maps::NodeMark& mark = builder.resolved.marks.nodes[number];
        const Vec3 position = builder.marks.nodes[number].position;
        const auto at = profile.snapped(position);
        if (at && settings.is_manual())
            extra_nodes.push_back({*at, {}, {}, NodeKind::named_node, 2 * number});
        if (at || !applies_to_profile(mark.profiles, settings) ||
            !builder.resolved.expects_ground_at(mark.at))
            continue;
        const std::string message =
            fmt::format("{}: the {}node {} is off the mesh, at {}", mark.place,
                        mark.required ? "required " : "", quote(mark.name),
                        text_of(Profile(profile), position));
        if (mark.required && !builder.resolved.is_streamed()) throw maps::InputError("{}", message);
        builder.warnings.push_back(message);
    }
}

// Adds a node wherever a border runs into a door, since a path that follows the border must turn
// there when the door is closed.
void add_border_ends(std::vector<ExtraNode>& extra_nodes, const ProfileData& profile,
                     const StoredMarkOverlay& stored, const MarkTable& marks) {
    Arena arena;
    const auto overlay =
        build_mark_overlay(profile.mesh, Network(), marks, stored, profile.grid.step, arena, arena);
    if (arena.failed()) throw std::bad_alloc();
    if (!overlay) throw std::logic_error("the marks do not fit the mesh");
    for (const DoorFootprint& door : overlay->doors)
        for_each_border_end(profile.mesh, *overlay, door, [&](Location at, Point back) {
            extra_nodes.push_back({at, back});
        });
}

// Warns of each region and door that covers none of this profile's ground.
void warn_of_marks_off_the_ground(const OverlayBuilder& builder, const Profile& profile,
                                  const CellMarks& cell_marks, const StoredRooms& rooms) {
    const auto warn = [&](const auto& mark, std::string_view kind, const maps::Obstacle& shapes) {
        std::string place = "no place";
        if (!shapes.lines.empty() || !shapes.polygons.empty()) {
            const maps::Position& first =
                shapes.lines.empty() ? shapes.polygons[0][0][0] : shapes.lines[0][0];
            if (!builder.resolved.expects_ground_at(first)) return;
            place = text_of(profile, position_on(profile, first));
        }
        builder.warnings.push_back(fmt::format("{}: the {} {} covers no ground, at {}", mark.place,
                                               kind, quote(mark.name), place));
    };
    const maps::Marks& marks = builder.resolved.marks;
    std::set<std::uint32_t> used;
    for (const auto& regions : cell_marks.regions) used.insert(regions.begin(), regions.end());
    for (std::uint32_t i = 0; i < marks.regions.size(); ++i) {
        if (!used.contains(i)) warn(marks.regions[i], "region", {marks.regions[i].polygons});
    }
    used.clear();
    for (const auto& [room, gate] : rooms.gates) used.insert(gate);
    for (std::uint32_t i = 0; i < marks.doors.size(); ++i) {
        if (!used.contains(builder.resolved.door_gates[i]))
            warn(marks.doors[i], "door", marks.doors[i].shapes);
    }
}

} // namespace

BakedMarks OverlayBuilder::build(const ProfileData& profile, const CellMarks& cell_marks,
                                 const Settings& settings) const {
    // First the zones and their borders. Pinch points can be found only from the borders, so if
    // there are any, the mesh is cut again with their blockers included.
    StoredMarkOverlay overlay;
    overlay.rates = copy_to_arena(rates_of(resolved, settings), arena);
    const auto borders_on = [&](const CellMarks& marked_cells) {
        return build_borders(marked_cells.decomposition,
                             add_zones(overlay, marked_cells, region_tree, profile.mesh, arena),
                             profile);
    };
    BakedBorders borders = borders_on(cell_marks);
    if (const Rings pinch_blockers = find_pinch_blockers(borders.lines, profile);
        !pinch_blockers.empty())
        borders = borders_on(mark_cells(resolved, profile, pinch_blockers));
    overlay.borders = copy_to_arena(borders.lines, arena);

    const BakedDoors baked_doors = bake_doors(resolved, profile, arena);
    overlay.doors = baked_doors.doors;
    overlay.rooms = baked_doors.rooms;
    warn_of_marks_off_the_ground(*this, Profile(profile), cell_marks, overlay.rooms);

    // Then the network's extra nodes. A manual network has only the link ends and the named nodes.
    BakedMarks baked{overlay};
    if (!settings.is_manual()) {
        baked = {overlay, std::move(borders.extra_nodes), std::move(borders.consecutive_nodes)};
        std::ranges::copy(baked_doors.corners, std::back_inserter(baked.extra_nodes));
        if (!overlay.doors.empty() && !overlay.borders.empty())
            add_border_ends(baked.extra_nodes, profile, overlay, marks);
    }
    add_link_ends(baked.extra_nodes, *this, profile, settings);
    add_named_nodes(baked.extra_nodes, *this, profile, settings);
    return baked;
}

} // namespace taut::bake
