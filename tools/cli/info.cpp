// `taut info` prints one profile's settings, bounds, counts and sizes, and the names in its map, as
// text or as JSON.

#include "bake/common/position.hpp"
#include "bake/settings/write_toml.hpp"
#include "maps/parsing/files.hpp"
#include "tools/cli/map_file.hpp"
#include "tools/cli/report.hpp"

#include <nlohmann/json.hpp>

namespace taut::cli {

namespace {

using NameList = std::vector<std::string_view>;

// Lists the names of each kind of named thing in a map, under that kind's label.
std::vector<std::pair<std::string, NameList>> collect_names(const Map& map) {
    const auto non_empty_names = [](auto items, auto name_of) {
        NameList names(items.size());
        std::ranges::transform(items, names.begin(), name_of);
        std::erase(names, "");
        return names;
    };
    const Marks marks = map.marks();
    return {{"profiles", non_empty_names(map.profiles(), &Profile::name)},
            {"regions", non_empty_names(marks.regions(), &Region::name)},
            {"terrains", non_empty_names(marks.terrains(), &Terrain::name)},
            {"gates", non_empty_names(marks.gates(), &Gate::name)},
            {"nodes", non_empty_names(marks.nodes(), &NamedNode::name)}};
}

} // namespace

void run(const InfoCommand& command) {
    const MapFile file = read_map(command.map);
    const Profile profile = select_profile(file, command.map, command.profile);
    const bake::Settings settings = maps::with_error_context(
        command.map.string(), [&] { return read_baked_settings(file.map, profile); });
    const auto names = collect_names(file.map);
    const std::vector<double> low = numbers_of(profile, profile.bounds().low);
    const std::vector<double> high = numbers_of(profile, profile.bounds().high);
    if (!command.json) {
        fmt::print("{}\n", command.map.string());
        bake::for_each_setting(settings, [&](const auto& setting) {
            fmt::print("  {:9} {}\n", setting.key, bake::setting_as_toml(settings, setting.key));
        });
        fmt::print("  bounds    ({:.8g}) to ({:.8g})\n{}  islands   {}\n", fmt::join(low, ", "),
                   fmt::join(high, ", "),
                   format_ground_report(profile) + format_size_report(file.map, file.bytes),
                   profile.counts().islands);
        for (const auto& [kind, list] : names) {
            if (!list.empty())
                fmt::print("  {:9} {:?}\n", "named " + kind + ":", fmt::join(list, ", "));
        }
        return;
    }
    std::vector<double> bounds = low;
    bounds.insert(bounds.end(), high.begin(), high.end());
    const ProfileCounts counts = profile.counts();
    nlohmann::ordered_json info{
        {"area", profile.area()},        {"bounds", bounds},
        {"triangles", counts.triangles}, {"vertices", counts.vertices},
        {"nodes", counts.nodes},         {"core_nodes", counts.core_nodes},
        {"props", counts.props},         {"edges", counts.edges},
        {"shortcuts", counts.shortcuts}, {"islands", counts.islands},
        {"file_bytes", file.bytes},      {"memory_bytes", file.map.memory_bytes()}};
    bake::for_each_setting(settings, [&](const auto& setting) {
        if constexpr (std::is_constructible_v<nlohmann::ordered_json, decltype(setting.value)>)
            info["settings"][setting.key] = setting.value;
        else
            info["settings"][setting.key] = bake::setting_as_toml(settings, setting.key);
    });
    for (const auto& [kind, list] : names) info["names"][kind] = list;
    fmt::print("{}\n", info.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

} // namespace taut::cli
