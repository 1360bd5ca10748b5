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
                      {"cost", length},
                      {"points", points},
                      {"links", Json::array()}};
    fmt::print("{}\n", answer.dump());
}

void print_text(const Path& path, const Query& query, const Profile& profile) {
    if (path.status == Status::off_mesh) {
        fmt::print("off_mesh: the {} is more than {:.3g} from any ground\n",
                   profile.island_at(query.from) ? "goal" : "start", profile.snap_distance());
    } else if (path.status == Status::unreachable) {
        fmt::print("unreachable: the start and the goal are on different islands\n");
    } else {
        fmt::print("{}: length {:.8g}, {} points\n", name(path.status), path.length,
                   path.corners.size());
        for (const Vec2 corner : path.corners) fmt::print("  {},{}\n", corner.x, corner.y);
    }
}

} // namespace

void run(const PathCommand& command) {
    const MapFile file = read_map(command.map);
    Pathfinder pathfinder(file.map);
    std::vector<Vec2> corners(file.map.profile().most_corners());
    for (const Query& query : read_queries(command.trips)) {
        const Path path = pathfinder.find(query, corners);
        if (path.status == Status::out_of_memory) throw std::bad_alloc();
        command.json ? print_json(path) : print_text(path, query, file.map.profile());
    }
}

} // namespace taut::cli
