#include "bake/cli/files.hpp"
#include "bake/cli/report.hpp"
#include "bake/position.hpp"
#include "maps/input.hpp"

#include <nlohmann/json.hpp>

namespace taut::cli {

void run(const InfoCommand& command) {
    const MapFile file = read_map(command.map);
    const Profile& profile = file.map.profile();
    const bake::Settings settings = maps::at_place(command.map.string() + ": its settings", [&] {
        return bake::settings_from_toml(file.map.settings());
    });
    const std::vector<double> low = numbers_of(profile, profile.bounds().low);
    const std::vector<double> high = numbers_of(profile, profile.bounds().high);
    if (!command.json) {
        fmt::print("{}\n", command.map.string());
        bake::each_setting(settings, [](const auto& setting) {
            fmt::print("  {:9} {}\n", setting.key, setting.value);
        });
        fmt::print("  bounds    ({:.8g}) to ({:.8g})\n{}  islands   {}\n", fmt::join(low, ", "),
                   fmt::join(high, ", "), size_report(file.map, file.bytes),
                   profile.counts().islands);
        return;
    }
    std::vector<double> bounds = low;
    bounds.insert(bounds.end(), high.begin(), high.end());
    const ProfileCounts counts = profile.counts();
    nlohmann::ordered_json info{{"area", profile.area()},
                                {"bounds", bounds},
                                {"triangles", counts.triangles},
                                {"vertices", counts.vertices},
                                {"nodes", counts.nodes},
                                {"core_nodes", counts.core_nodes},
                                {"edges", counts.edges},
                                {"shortcuts", counts.shortcuts},
                                {"islands", counts.islands},
                                {"file_bytes", file.bytes},
                                {"memory_bytes", file.map.memory_bytes()}};
    bake::each_setting(settings,
                       [&](const auto& setting) { info["settings"][setting.key] = setting.value; });
    fmt::print("{}\n", info.dump());
}

} // namespace taut::cli
