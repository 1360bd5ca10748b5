// `taut render` draws a map as a PNG or an SVG, with any run-time obstacles, paths and
// recorded agent trails on top. The drawing itself is in tools/pictures.

#include "bake/common/position.hpp"
#include "maps/parsing/files.hpp"
#include "maps/scenes/trace.hpp"
#include "tools/cli/map_file.hpp"
#include "tools/cli/path_queries.hpp"
#include "tools/common/output_file.hpp"

namespace taut::cli {
namespace {

void paint_paths(const Profile& profile, PathQueryRunner& runner, const std::vector<Query>& queries,
                 Painter& painter) {
    for (const Query& query : queries) {
        const Path path = runner.find(query);
        if (path.corners.empty()) {
            fmt::print("No path is drawn from {} to {}: {}\n",
                       fmt::join(numbers_of(profile, query.from), ","),
                       fmt::join(numbers_of(profile, query.to), ","), name(path.status));
        }
        for (const PathLink& taken : path.links)
            tools::paint_link_taken(profile, taken.link, painter);
        paint_path(path, painter);
    }
}

// Draws each agent's trail from a `taut simulate` trace, with a disc where the agent ended.
void paint_trails(const Profile& profile, const std::vector<maps::Line>& trails, Painter& painter) {
    // A segment must be longer than the radius divided by this. Shorter ones are too small to see
    // and would only make the picture larger, so they are merged.
    constexpr int min_segment_divisor = 4;
    for (const maps::Line& trail : trails) {
        Vec3 last = position_on(profile, trail.front());
        for (const maps::Position& position : trail) {
            const Vec3 next = position_on(profile, position);
            if (distance(last, next) > profile.radius() / min_segment_divisor)
                painter.line(std::exchange(last, next), next, Ink::trail);
        }
    }
    for (const maps::Line& trail : trails)
        painter.disc(position_on(profile, trail.back()), profile.radius(), Ink::agent);
}

} // namespace

void run(const RenderCommand& command) {
    tools::refuse_to_overwrite(
        {command.map, command.trace, command.path_options.queries, command.path_options.obstacles},
        command.output);
    tools::OutputFile output(command.output);
    const MapFile file = read_map(command.map);
    const Profile profile = select_profile(file, command.map, command.path_options.profile);
    PathQueryRunner runner(profile, command.map, command.path_options);
    const std::vector<Query> queries = read_queries(profile, command.path_options);
    const auto trails = command.trace.empty() ? std::vector<maps::Line>()
                                              : maps::parse_file(command.trace, maps::parse_trace);

    // From an angle, these two would bury the floors under lines.
    const bool is_plan = !command.picture.is_angled_for(profile);
    const Layers layers{command.shows_mesh.value_or(is_plan),
                        command.shows_network.value_or(is_plan), command.shows_marks};
    const std::string picture =
        tools::render_picture(profile, command.picture, [&](Painter& painter) {
            paint_level(profile, painter, layers);
            runner.world().paint(painter);
            paint_paths(profile, runner, queries, painter);
            maps::with_error_context(command.trace.string(),
                                     [&] { paint_trails(profile, trails, painter); });
        });
    output.write(picture);
    output.commit();
    fmt::print("The picture is {}\n", command.output.string());
}

} // namespace taut::cli
