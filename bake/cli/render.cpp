#include "bake/cli/files.hpp"
#include "bake/export/output_file.hpp"
#include "bake/position.hpp"
#include "maps/input.hpp"
#include "maps/trace.hpp"

namespace taut::cli {
namespace {

void paint_paths(Paths& paths, const std::vector<Query>& queries, Painter& painter) {
    for (const Query& query : queries) {
        const Path path = paths.find(query);
        if (path.corners.empty()) {
            fmt::print("No path is drawn from {},{} to {},{}: {}\n", query.from.x, query.from.y,
                       query.to.x, query.to.y, name(path.status));
        }
        paint_path(path.corners, painter);
    }
}

void paint_trails(const std::vector<maps::Line>& trails, double radius, Painter& painter) {
    for (const maps::Line& trail : trails) {
        Vec2 last = to_vec(trail.front());
        for (const maps::Position position : trail) {
            // Strides too short to see would only swell the picture.
            if (distance(last, to_vec(position)) <= radius / 4) continue;
            painter.line(last, to_vec(position), Ink::trail);
            last = to_vec(position);
        }
    }
    for (const maps::Line& trail : trails) painter.disc(to_vec(trail.back()), radius, Ink::agent);
}

} // namespace

void run(const RenderCommand& command) {
    protect({command.map, command.trace, command.trips.queries, command.trips.obstacles},
            command.output);
    const MapFile file = read_map(command.map);
    const Profile& profile = file.map.profile();
    Paths paths(profile, command.trips);
    const std::vector<Query> queries = read_queries(command.trips);
    const auto trails = command.trace.empty() ? std::vector<maps::Line>()
                                              : maps::parse_file(command.trace, maps::parse_trace);

    const std::string picture = bake::picture_of(profile, command.picture, [&](Painter& painter) {
        paint_level(profile, painter, command.layers);
        paths.world().paint(painter);
        paint_paths(paths, queries, painter);
        paint_trails(trails, profile.radius(), painter);
    });
    bake::OutputFile output(command.output);
    output.write(picture);
    output.commit();
    fmt::print("The picture is {}\n", command.output.string());
}

} // namespace taut::cli
