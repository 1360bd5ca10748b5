// `taut path` answers path queries on a baked map, and prints each answer as text or as a line of
// JSON. A query that finds no path is an answer like any other, and does not fail the command.

#include "bake/common/position.hpp"
#include "tools/cli/map_file.hpp"
#include "tools/cli/path_queries.hpp"

#include <nlohmann/json.hpp>

namespace taut::cli {
namespace {

// Returns the names of the regions that a path goes through, leaving out unnamed ones.
std::vector<std::string_view> region_names_along(const Path& path, const Profile& profile) {
    std::vector<RegionId> regions(profile.regions_along(path, {}).value_or(RegionList{}).count);
    std::vector<std::string_view> names;
    for (const RegionId region :
         profile.regions_along(path, regions).value_or(RegionList{}).regions) {
        if (!profile.marks()[region].name.empty()) names.push_back(profile.marks()[region].name);
    }
    return names;
}

// `shown` supplies the points and links to print. It is `path` itself, or else `path` projected on
// to the ground.
void print_json(const Path& path, const Path& shown, const Profile& profile) {
    using Json = nlohmann::ordered_json;
    Json answer{{"status", name(path.status)},
                {"length", path.corners.empty() ? Json() : Json(path.length)},
                {"cost", path.corners.empty() ? Json() : Json(path.cost)},
                {"points", Json::array()},
                {"links", Json::array()}};
    for (const Vec3 point : shown.corners) answer["points"].push_back(numbers_of(profile, point));
    for (const auto& [link, from] : shown.links)
        answer["links"].push_back({{"name", profile.marks()[link].name}, {"from", from}});
    if (const auto length = profile.is_flat() ? std::nullopt : profile.length_along_ground(path))
        answer["length_along_ground"] = *length;
    if (profile.marks().regions().size() > 1) answer["regions"] = region_names_along(path, profile);
    fmt::print("{}\n", answer.dump(-1, ' ', false, Json::error_handler_t::replace));
}

// Explains why there is no path.
void print_failure(Status status, const Query& query, PathQueryRunner& runner,
                   const Profile& profile) {
    if (status != Status::off_mesh)
        return fmt::print("{}: no way is open from the start to the goal\n", name(status));
    // The status does not say which point is off the mesh, so try a path from each end to itself.
    const auto is_on_mesh = [&](Vec3 end) {
        return runner.find({end, end}, false).status == Status::found;
    };
    fmt::print("off_mesh: {} is more than {:.3g} from any open ground on its side of the walls{}\n",
               !is_on_mesh(query.from) ? "the start"
               : is_on_mesh(query.to)  ? "a node on the way"
                                       : "the goal",
               profile.snap_distance(),
               profile.is_flat()
                   ? ""
                   : fmt::format(", or {:.3g} above or below it", profile.height() / 2));
}

void print_text(const Path& path, const Profile& profile) {
    // The cost is printed only if it differs from the length by more than this fraction.
    constexpr double cost_tolerance = 1e-9;
    const bool cost_differs = std::abs(path.cost - path.length) > cost_tolerance * path.length;
    fmt::print("{}: length {:.8g}, {}{} points\n", name(path.status), path.length,
               cost_differs ? fmt::format("cost {:.8g}, ", path.cost) : "", path.corners.size());
    for (std::size_t i = 0; i < path.corners.size(); ++i) {
        const auto link = std::ranges::find(path.links, i, &PathLink::from);
        fmt::print("  {}{}\n", fmt::join(numbers_of(profile, path.corners[i]), ","),
                   link == path.links.end()
                       ? ""
                       : ", then the link " + maps::quote(profile.marks()[link->link].name));
    }
}

} // namespace

void run(const PathCommand& command) {
    const MapFile file = read_map(command.map);
    const Profile profile = select_profile(file, command.map, command.path_options.profile);
    PathQueryRunner runner(profile, command.map, command.path_options);
    for (const Query& query : read_queries(profile, command.path_options)) {
        const Path path = runner.find(query);
        const Path shown = command.follow_ground ? runner.project_onto_ground(path) : path;
        if (command.json)
            print_json(path, shown, profile);
        else if (path.corners.empty())
            print_failure(path.status, query, runner, profile);
        else
            print_text(shown, profile);
    }
}

} // namespace taut::cli
