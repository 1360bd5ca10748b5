#pragma once

// Short ways to write marks (regions, doors, links and named nodes), two small levels that have
// them, and look-ups of a baked map's marks by name.

#include "bake/common/names.hpp"
#include "bake/settings/read_settings.hpp"
#include "tests/support/playground.hpp"

namespace taut::test {

// A rectangular region. With an empty `terrain`, it inherits its parent's.
inline maps::RegionMark region(std::string name, std::string terrain, maps::Position low,
                               maps::Position high) {
    return {"a region", std::move(name), std::move(terrain), {maps::rectangle(low, high)}};
}

// A door that is a thin wall while it is closed.
inline maps::DoorMark door(std::string name, maps::Position from, maps::Position to,
                           bool open = true) {
    return {"a door", std::move(name), {{}, {{from, to}}}, open};
}

// A link whose cost is by default its length.
inline maps::LinkMark link(std::string name, maps::Position from, maps::Position to,
                           std::optional<double> cost = {}, bool one_way = false) {
    return {"a link", std::move(name), from, to, cost, one_way};
}

inline maps::NodeMark node(std::string name, maps::Position at, bool required = false) {
    return {"a node", std::move(name), at, required};
}

// A floor 20 by 12, divided by a wall at x = 10. The wall has two doorways 2 wide, with the open
// doors "lower" at y = 3 and "upper" at y = 10.
inline maps::Level two_rooms() {
    maps::Level level =
        room(20, 12,
             {block({10, -1}, {10.5, 2}), block({10, 4}, {10.5, 9}), block({10, 11}, {10.5, 13})});
    level.marks.doors = {door("lower", {10.25, 2}, {10.25, 4}),
                         door("upper", {10.25, 9}, {10.25, 11})};
    return level;
}

// A small map that uses every part of the file format except a 3D level's heights. A wall divides
// it, and can be passed only by the closed door "gate" or, eastwards, by the link "jump". Its
// second profile has a manual network.
inline bake::Baked baked_with_every_mark() {
    maps::Level level = room(12, 8, {block({5, -1}, {6, 5})});
    level.marks.regions = {region("bog", "mud", {2, -1}, {3, 9}),
                           region("den", "", {2, 6}, {8, 9})};
    level.marks.doors = {door("gate", {5.5, 5}, {5.5, 8}, false)};
    level.marks.links = {link("jump", {4, 1}, {7, 1}, 2, true)};
    level.marks.nodes = {node("well", {1, 1})};
    return bake::bake(
        level, {},
        bake::profiles_from_toml(
            "radius = 0\ncosts.mud = 3\n[profiles.a]\n[profiles.b]\nnodes = 'manual'"));
}

// Converts rates by terrain name into the form that a query takes. This and the two look-ups below
// throw if the map has no such name.
inline std::vector<TerrainCost> costs_on(const Map& map,
                                         const std::map<std::string, double>& rates) {
    return bake::costs_named(map.marks(), rates);
}

inline GateId gate_on(const Map& map, std::string_view name) {
    return bake::gate_named(map.marks(), name);
}

inline RegionId region_on(const Map& map, std::string_view name) {
    return map.marks().find_region(name).value();
}

} // namespace taut::test
