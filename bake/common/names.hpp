#pragma once

// Looks up the names that users type, in settings or on the command line, and returns the ids that
// the runtime takes. An unknown name throws an InputError that lists the known ones.

#include "taut/map.hpp"

#include <map>
#include <string>
#include <vector>

namespace taut::bake {

// An empty name means the map's first profile.
Profile profile_named(const Map& map, std::string_view name);
RegionId region_named(const Marks& marks, std::string_view name);
GateId gate_named(const Marks& marks, std::string_view name);

std::vector<GateId> gates_named(const Marks& marks, const std::vector<std::string>& names);
// Several links may share a name, and this returns them all.
std::vector<LinkId> links_named(const Marks& marks, std::string_view name);
std::vector<NodeId> nodes_named(const Marks& marks, const std::vector<std::string>& names);
// `rates` maps the names of terrains to their costs per unit of length.
std::vector<TerrainCost> costs_named(const Marks& marks,
                                     const std::map<std::string, double>& rates);

} // namespace taut::bake
