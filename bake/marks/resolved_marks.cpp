#include "bake/marks/resolved_marks.hpp"

#include "bake/ground3d/from_model.hpp"
#include "maps/level/input_error.hpp"
#include "maps/level/part_filter.hpp"
#include "runtime/internal/geometry.hpp"

#include <cassert>
#include <map>
#include <set>

namespace taut::bake {
namespace {

using maps::InputError;
using maps::lower_case;
using maps::quote;

// Returns the index of the terrain of this name, adding it if it is new.
std::uint32_t add_terrain(ResolvedMarks& resolved, std::string_view name) {
    auto& terrains = resolved.terrains;
    const auto found = std::ranges::find_if(
        terrains, [&](const std::string& each) { return is_same_name(each, name); });
    if (found != terrains.end()) return static_cast<std::uint32_t>(found - terrains.begin());
    if (terrains.size() == max_terrains)
        throw InputError("there are more than the limit of {} terrains", max_terrains);
    terrains.emplace_back(name);
    return count_of(terrains) - 1;
}

// Applies the `terrains` setting, which maps the names in a level (of materials, nodes, areas or
// terrains) to terrains. It tracks which entries are used, so that a misspelt one gets a warning.
class TerrainMapper {
public:
    TerrainMapper(ResolvedMarks& resolved, const Settings& settings) : resolved_(resolved) {
        for (const auto& [name, terrain] : settings.terrains.value)
            unused_[lower_case(name)] = add_terrain(resolved, terrain);
        terrains_ = unused_;
    }

    // The terrain that the setting gives to a name, if it mentions the name.
    std::optional<std::uint32_t> terrain_of(const std::string& name) {
        if (!name.empty()) seen_.insert(name);
        const auto found = terrains_.find(lower_case(name));
        if (found == terrains_.end()) return std::nullopt;
        unused_.erase(found->first);
        return found->second;
    }

    void warn_of_unused_entries() const {
        for (const auto& [name, terrain] : unused_)
            resolved_.warnings.push_back(maps::unknown_name_message("material, node or area", name,
                                                                    {seen_.begin(), seen_.end()}));
    }

private:
    ResolvedMarks& resolved_;
    std::map<std::string, std::uint32_t> terrains_; // The setting, with its keys in lower case.
    std::map<std::string, std::uint32_t> unused_;   // The entries that no name has matched yet.
    std::set<std::string> seen_;                    // The level's names, for the warning to list.
};

// A flat level brings marks of its own, and gives terrain as polygons, called paints.
void add_level_marks(ResolvedMarks& resolved, const maps::Level& level, TerrainMapper& mapper) {
    resolved.marks = level.marks;
    for (maps::Paint& paint : resolved.marks.paints) {
        if (const auto terrain = mapper.terrain_of(paint.terrain))
            paint.terrain = resolved.terrains[*terrain];
    }
    // Later paints cover earlier ones, so a paint of the default terrain matters only after
    // another.
    auto& paints = resolved.marks.paints;
    paints.erase(paints.begin(), std::ranges::find_if(paints, [](const maps::Paint& paint) {
                     return !is_same_name(paint.terrain, "ground");
                 }));
}

// Returns the terrain of each of a model's labels. One that the setting does not mention inherits
// the terrain of the label that it is within, as a material does from its node.
std::vector<std::uint32_t> label_terrains(const maps::Model& model, TerrainMapper& mapper) {
    std::vector<std::uint32_t> terrains(model.labels.size());
    for (std::size_t i = 1; i < terrains.size(); ++i)
        terrains[i] =
            mapper.terrain_of(model.labels[i].name).value_or(terrains[model.labels[i].within]);
    return terrains;
}

// Whether a face that faces up is steeper than the `steep` setting, but not than every agent's
// slope. Steeper faces, such as the bevels of kerbs, would only add needless borders.
bool is_steep(const maps::ModelFace& face, Up up, std::span<const Settings> profiles) {
    std::array<Vec3, 3> corner;
    std::ranges::transform(face.corners, corner.begin(), [&](const maps::Xyz& at) {
        return from_z_up(to_z_up({at[0], at[1], at[2]}, up), Up::z);
    });
    const Vec3 one = corner[1] - corner[0];
    const Vec3 other = corner[2] - corner[0];
    const double run = std::abs(one.x * other.y - one.y * other.x);
    const double rise =
        length(Vec2{one.y * other.z - one.z * other.y, one.z * other.x - one.x * other.z});
    return rise > run * gradient_with_spare(profiles[0].steep.value) &&
           std::ranges::any_of(profiles, [&](const Settings& settings) {
               return rise < run * max_gradient_of(settings);
           });
}

// Models have no marks, only terrain. A terrain that a face has by name comes before `steep`. If
// any has some, all their faces are listed, since the default ground of one may lie over the mud of
// another.
void add_model_terrains(ResolvedMarks& resolved,
                        std::span<const std::shared_ptr<const maps::AnyLevel>> levels,
                        std::span<const Settings> profiles, TerrainMapper& mapper) {
    const std::uint32_t steep = profiles[0].steep.value > 0 ? add_terrain(resolved, "steep") : 0;
    std::vector<std::vector<std::uint32_t>> terrains;
    for (const auto& level : levels)
        terrains.push_back(label_terrains(std::get<maps::Model>(*level), mapper));
    if (steep == 0 &&
        std::ranges::all_of(terrains, [](const auto& each) { return std::ranges::max(each) == 0; }))
        return;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const auto& model = std::get<maps::Model>(*levels[i]);
        const Up up = up_of(model, profiles[0]);
        for (const maps::ModelFace& face : model.faces) {
            const std::uint32_t named = terrains[i][face.label];
            const bool takes_steep = named == 0 && steep != 0 && is_steep(face, up, profiles);
            resolved.faces.push_back(
                {face.corners, takes_steep ? steep : named, face.is_two_sided});
        }
    }
}

// A Detour mesh brings its off-mesh connections as links. Area N becomes the terrain "area_N",
// except that areas 0 and 63 are default ground. The setting can override either rule.
void add_level_marks(ResolvedMarks& resolved, const maps::Navmesh& navmesh, TerrainMapper& mapper) {
    constexpr int recasts_walkable_area = 63; // RC_WALKABLE_AREA.
    resolved.marks.links = navmesh.links;
    std::map<int, std::uint32_t> terrains;
    for (const maps::NavPolygon& polygon : navmesh.polygons) {
        if (!polygon.sides.empty()) terrains[polygon.area] = 0;
    }
    for (auto& [area, terrain] : terrains) {
        const std::string name = fmt::format("area_{}", area);
        const auto mapped = mapper.terrain_of(name);
        if (mapped || (area != 0 && area != recasts_walkable_area))
            terrain = mapped ? *mapped : add_terrain(resolved, name);
    }
    if (std::ranges::all_of(terrains, [](const auto& entry) { return entry.second == 0; })) return;
    for (const maps::NavPolygon& polygon : navmesh.polygons) {
        for (const maps::ModelTriangle& triangle : polygon.detail)
            resolved.faces.push_back({triangle, terrains[polygon.area]});
    }
}

// Merges the regions that share a name. Unnamed regions stay separate.
std::vector<maps::RegionMark> merged_by_name(std::vector<maps::RegionMark> parts) {
    std::vector<maps::RegionMark> regions;
    std::map<std::string, std::size_t> numbers;
    for (maps::RegionMark& part : parts) {
        const auto [entry, is_new] = numbers.try_emplace(lower_case(part.name), regions.size());
        if (is_new || part.name.empty()) {
            regions.push_back(std::move(part));
            continue;
        }
        maps::RegionMark& region = regions[entry->second];
        if (!is_same_name(region.terrain, part.terrain))
            throw InputError("{}: the region {} has another terrain at {}", part.place,
                             quote(part.name), region.place);
        std::ranges::move(part.polygons, std::back_inserter(region.polygons));
    }
    return regions;
}

// Gives each door and link its gate, first naming any that has no name.
void add_gates(ResolvedMarks& resolved) {
    std::map<std::string, std::uint32_t> numbers;
    const auto add = [&](auto& marks, std::vector<std::uint32_t>& gates, std::string_view kind) {
        for (auto& mark : marks) {
            if (mark.name.empty()) mark.name = fmt::format("{} #{}", kind, gates.size() + 1);
            const auto [entry, is_new] =
                numbers.try_emplace(lower_case(mark.name), count_of(resolved.gates));
            if (is_new) resolved.gates.push_back({mark.name, mark.open});
            if (resolved.gates[entry->second].starts_open != mark.open)
                throw InputError("{}: some that are named {} start open, and some closed",
                                 mark.place, quote(mark.name));
            gates.push_back(entry->second);
        }
    };
    add(resolved.marks.doors, resolved.door_gates, "door");
    add(resolved.marks.links, resolved.link_gates, "link");
}

// Throws InputError if a mark names an unknown profile, or if two nodes share a name.
void check_names(const maps::Marks& marks, std::span<const Settings> profiles) {
    std::vector<std::string> known;
    for (const Settings& profile : profiles) {
        if (!profile.name.empty()) known.push_back(profile.name);
    }
    const auto check_profile_names = [&](const auto& mark) {
        for (const std::string& name : mark.profiles) {
            if (std::ranges::none_of(
                    known, [&](const std::string& each) { return is_same_name(each, name); }))
                throw InputError("{}: {}", mark.place,
                                 maps::unknown_name_message("profile", name, known));
        }
    };
    std::ranges::for_each(marks.links, check_profile_names);
    std::ranges::for_each(marks.nodes, check_profile_names);
    std::set<std::string> names;
    for (const maps::NodeMark& node : marks.nodes) {
        if (!node.name.empty() && !names.insert(lower_case(node.name)).second)
            throw InputError("{}: another node is named {}", node.place, quote(node.name));
    }
}

} // namespace

std::uint32_t ResolvedMarks::terrain_named(std::string_view name) const {
    for (std::uint32_t terrain = 0; terrain < terrains.size(); ++terrain) {
        if (is_same_name(terrains[terrain], name)) return terrain;
    }
    throw InputError("{}", maps::unknown_name_message("terrain", name, terrains));
}

ResolvedMarks resolve_marks(std::span<const std::shared_ptr<const maps::AnyLevel>> levels,
                            const maps::Marks& extra_marks, std::span<const Settings> profiles,
                            bool is_whole_level) {
    assert(!levels.empty() && !profiles.empty());
    ResolvedMarks resolved;
    add_terrain(resolved, "ground");
    TerrainMapper mapper(resolved, profiles[0]);
    const maps::AnyLevel& level = *levels[0];
    if (const auto* const model = std::get_if<maps::Model>(&level)) {
        // The faces that the settings leave out have already gone, but their labels have not.
        if (is_whole_level)
            resolved.warnings = maps::unmatched_patterns(*model, profiles[0].read_options().parts);
        add_model_terrains(resolved, levels, profiles, mapper);
    } else if (const auto* const navmesh = std::get_if<maps::Navmesh>(&level)) {
        add_level_marks(resolved, *navmesh, mapper);
        if (std::ranges::any_of(profiles, [](const Settings& settings) {
                return std::max({settings.drop.value, settings.jump.value, settings.steep.value}) >
                       0;
            }))
            resolved.warnings.emplace_back("drop, jump and steep need a level's triangles, so they "
                                           "do nothing to a Detour mesh");
    } else {
        add_level_marks(resolved, std::get<maps::Level>(level), mapper);
    }
    if (is_whole_level && !std::holds_alternative<maps::Level>(level))
        mapper.warn_of_unused_entries();
    append(resolved.marks, extra_marks);
    resolved.marks.regions = merged_by_name(std::move(resolved.marks.regions));
    for (const maps::Paint& paint : resolved.marks.paints) add_terrain(resolved, paint.terrain);
    for (const maps::RegionMark& region : resolved.marks.regions) {
        if (!region.terrain.empty()) add_terrain(resolved, region.terrain);
    }
    for (const Settings& settings : profiles.first(is_whole_level ? 0 : profiles.size())) {
        for (const auto& [terrain, rate] : settings.costs.value) add_terrain(resolved, terrain);
    }
    add_gates(resolved);
    check_names(resolved.marks, profiles);
    return resolved;
}

void add_leaps(ResolvedMarks& resolved, std::span<const Leap> leaps, const Settings& settings,
               Up up) {
    const auto gate_named = [&](std::string_view name) {
        auto& gates = resolved.gates;
        auto gate = std::ranges::find_if(
            gates, [&](const ResolvedMarks::Gate& each) { return is_same_name(each.name, name); });
        if (gate == gates.end()) gate = gates.insert(gate, {std::string(name)});
        return static_cast<std::uint32_t>(gate - gates.begin());
    };
    const std::uint32_t drop_gate = settings.drop.value > 0 ? gate_named("drop") : none;
    const std::uint32_t jump_gate = settings.jump.value > 0 ? gate_named("jump") : none;
    const auto position_of = [&](Place place) {
        const auto [x, y, z] = from_z_up(place, up);
        return maps::Position{x, y, z};
    };
    for (const Leap& leap : leaps) {
        const std::uint32_t gate = leap.kind == LinkKind::drop ? drop_gate : jump_gate;
        resolved.marks.links.push_back(
            {.place = "the baker",
             .name = resolved.gates[gate].name,
             .from = position_of(leap.from),
             .to = position_of(leap.to),
             .cost = settings.leap_cost.value * distance(leap.from, leap.to),
             .one_way = leap.one_way,
             .profiles = {settings.name}});
        resolved.link_gates.push_back(gate);
        resolved.leaps.push_back({leap.kind, leap.arc});
    }
}

bool applies_to_profile(const std::vector<std::string>& profiles, const Settings& settings) {
    return profiles.empty() || std::ranges::any_of(profiles, [&](const std::string& name) {
               return is_same_name(name, settings.name);
           });
}

} // namespace taut::bake
