#include "bake/cli/files.hpp"

#include <nlohmann/json.hpp>

namespace taut::cli {
namespace {

void print_json(const Path& path) {
    using Json = nlohmann::ordered_json;
    const Json length = path.corners.empty() ? Json() : Json(path.length);
    Json points = Json::array();
    for (const Vec2 corner : path.corners) points.push_back({corner.x, corner.y});
    const Json answer{{"status", name(path.status)},
                      {"length", length},
                      {"cost", path.corners.empty() ? Json() : Json(path.cost)},
                      {"points", points},
                      {"links", Json::array()}};
    fmt::print("{}\n", answer.dump());
}

void print_text(const Path& path, const Query& query, Paths& paths, const Profile& profile) {
    if (path.status == Status::off_mesh) {
        fmt::print("off_mesh: the {} is more than {:.3g} from any ground\n",
                   paths.find({query.from, query.from}).status == Status::found ? "goal" : "start",
                   profile.snap_distance());
    } else if (path.status == Status::unreachable) {
        fmt::print("unreachable: walls or obstacles cut the start off from the goal\n");
    } else {
        fmt::print("{}: length {:.8g}, {} points\n", name(path.status), path.length,
                   path.corners.size());
        for (const Vec2 corner : path.corners) fmt::print("  {},{}\n", corner.x, corner.y);
    }
}

} // namespace

void run(const PathCommand& command) {
    const MapFile file = read_map(command.map);
    Paths paths(file.map.profile(), command.trips);
    for (const Query& query : read_queries(command.trips)) {
        const Path path = paths.find(query);
        command.json ? print_json(path) : print_text(path, query, paths, file.map.profile());
    }
}

} // namespace taut::cli
