#include "bake/cli/files.hpp"
#include "bake/position.hpp"

#include <nlohmann/json.hpp>

namespace taut::cli {
namespace {

void print_json(const Path& path, std::span<const Vec3> line, const Profile& profile) {
    using Json = nlohmann::ordered_json;
    const Json length = path.corners.empty() ? Json() : Json(path.length);
    Json points = Json::array();
    for (const Vec3 point : line) points.push_back(numbers_of(profile, point));
    const Json answer{{"status", name(path.status)},
                      {"length", length},
                      {"cost", path.corners.empty() ? Json() : Json(path.cost)},
                      {"points", points},
                      {"links", Json::array()}};
    fmt::print("{}\n", answer.dump());
}

void print_text(const Path& path, std::span<const Vec3> line, const Query& query, Paths& paths,
                const Profile& profile) {
    if (path.status == Status::off_mesh) {
        fmt::print("off_mesh: the {} is more than {:.3g} from any ground{}\n",
                   paths.find({query.from, query.from}).status == Status::found ? "goal" : "start",
                   profile.snap_distance(),
                   profile.is_flat()
                       ? ""
                       : fmt::format(", or {:.3g} above or below it", profile.height() / 2));
    } else if (path.status == Status::unreachable) {
        fmt::print("unreachable: walls or obstacles cut the start off from the goal\n");
    } else {
        fmt::print("{}: length {:.8g}, {} points\n", name(path.status), path.length, line.size());
        for (const Vec3 point : line)
            fmt::print("  {}\n", fmt::join(numbers_of(profile, point), ","));
    }
}

} // namespace

void run(const PathCommand& command) {
    const MapFile file = read_map(command.map);
    const Profile& profile = file.map.profile();
    Paths paths(profile, command.trips);
    for (const Query& query : read_queries(profile, command.trips)) {
        const Path path = paths.find(query);
        const auto line = command.follow_ground ? paths.on_the_ground(path) : path.corners;
        command.json ? print_json(path, line, profile)
                     : print_text(path, line, query, paths, profile);
    }
}

} // namespace taut::cli
