#pragma once

#include "bake/names.hpp"
#include "tests/support/playground.hpp"

namespace taut::test {

inline maps::RegionMark region(std::string name, std::string terrain, maps::Position low,
                               maps::Position high) {
    return {"a region", std::move(name), std::move(terrain), {maps::rectangle(low, high)}};
}

inline maps::DoorMark door(std::string name, maps::Position from, maps::Position to,
                           bool open = true) {
    return {"a door", std::move(name), {{}, {{from, to}}}, open};
}

inline maps::LinkMark link(std::string name, maps::Position from, maps::Position to,
                           std::optional<double> cost = {}, bool one_way = false) {
    return {"a link", std::move(name), from, to, cost, one_way};
}

inline maps::NodeMark node(std::string name, maps::Position at, bool required = false) {
    return {"a node", std::move(name), at, required};
}

// Two rooms 10 wide and 12 long, with doorways 2 wide at y = 3 and y = 10.
inline maps::Level two_rooms() {
    maps::Level level =
        room(20, 12,
             {block({10, -1}, {10.5, 2}), block({10, 4}, {10.5, 9}), block({10, 11}, {10.5, 13})});
    level.marks.doors = {door("lower", {10.25, 2}, {10.25, 4}),
                         door("upper", {10.25, 9}, {10.25, 11})};
    return level;
}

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
