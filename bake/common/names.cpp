#include "bake/common/names.hpp"

#include "maps/level/input_error.hpp"

#include <algorithm>
#include <functional>

namespace taut::bake {
namespace {

// Returns the result of a look-up, or throws with the names of `items` if it failed. An empty name
// always fails, even if it matched an unnamed item.
template <class Id, class Items, class NameOf>
Id found_or_throw(std::optional<Id> found, std::string_view kind, std::string_view name,
                  Items items, NameOf name_of) {
    if (found && !name.empty()) return *found;
    std::vector<std::string> names;
    for (const auto& item : items) {
        if (!std::invoke(name_of, item).empty()) names.emplace_back(std::invoke(name_of, item));
    }
    throw maps::InputError("{}", maps::unknown_name_message(kind, name, names));
}

} // namespace

Profile profile_named(const Map& map, std::string_view name) {
    return name.empty() ? map.profile()
                        : found_or_throw(map.find_profile(name), "profile", name, map.profiles(),
                                         &Profile::name);
}

RegionId region_named(const Marks& marks, std::string_view name) {
    return found_or_throw(marks.find_region(name), "region", name, marks.regions(), &Region::name);
}

GateId gate_named(const Marks& marks, std::string_view name) {
    return found_or_throw(marks.find_gate(name), "door or link", name, marks.gates(), &Gate::name);
}

std::vector<GateId> gates_named(const Marks& marks, const std::vector<std::string>& names) {
    std::vector<GateId> gates(names.size());
    std::ranges::transform(names, gates.begin(),
                           [&](const std::string& name) { return gate_named(marks, name); });
    return gates;
}

std::vector<LinkId> links_named(const Marks& marks, std::string_view name) {
    const std::optional<GateId> gate = marks.find_gate(name);
    std::vector<LinkId> links;
    for (std::uint32_t i = 0; i < marks.links().size(); ++i) {
        if (marks.links()[i].gate == gate) links.push_back(LinkId{i});
    }
    return found_or_throw(links.empty() ? std::nullopt : std::optional(links), "link", name,
                          marks.links(), &Link::name);
}

std::vector<NodeId> nodes_named(const Marks& marks, const std::vector<std::string>& names) {
    std::vector<NodeId> nodes(names.size());
    std::ranges::transform(names, nodes.begin(), [&](const std::string& name) {
        return found_or_throw(marks.find_node(name), "node", name, marks.nodes(), &NamedNode::name);
    });
    return nodes;
}

std::vector<TerrainCost> costs_named(const Marks& marks,
                                     const std::map<std::string, double>& rates) {
    std::vector<TerrainCost> costs;
    costs.reserve(rates.size());
    for (const auto& [name, rate] : rates)
        costs.push_back({found_or_throw(marks.find_terrain(name), "terrain", name, marks.terrains(),
                                        &Terrain::name),
                         rate});
    return costs;
}

} // namespace taut::bake
