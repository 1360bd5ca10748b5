#include "tools/cli/path_queries.hpp"

#include "bake/common/names.hpp"
#include "bake/common/position.hpp"
#include "maps/parsing/files.hpp"
#include "tools/scene/runtime_obstacles.hpp"

namespace taut::cli {
namespace {

// Makes a world with no agents, holding the obstacles in the given file, if one is given.
World make_world_with_obstacles(const Profile& profile, const FileName& obstacles) {
    if (obstacles.empty()) return World(profile, {.max_agents = 0, .max_obstacles = 0});
    return maps::parse_file(obstacles, [&](std::string_view text) {
        const std::vector<maps::Prop> parsed = maps::parse_props(text);
        World world(profile, tools::world_options_for_obstacles(profile, parsed));
        for (const maps::Prop& obstacle : parsed)
            tools::add_runtime_obstacle(world, profile, obstacle);
        return world;
    });
}

} // namespace

std::vector<Query> read_queries(const Profile& profile, const PathQueryOptions& options) {
    if (!(options.slack >= 0 && std::isfinite(options.slack)))
        throw maps::InputError("--slack must be 0 or more, such as 0.01 for 1%");
    std::vector<maps::QueryEnds> trips;
    if (!options.queries.empty()) trips = maps::parse_file(options.queries, maps::parse_query_file);
    if (options.from && options.to) trips.push_back({*options.from, *options.to});
    std::vector<Query> queries;
    queries.reserve(trips.size());
    maps::with_error_context(options.from ? "--from and --to" : options.queries.string(), [&] {
        for (const auto& [from, to] : trips) {
            // A height on a flat level more likely means the wrong map or the wrong axes than a
            // number that should be ignored, so it is refused.
            if (profile.is_flat() && (from.z.value_or(0) != 0 || to.z.value_or(0) != 0))
                throw maps::InputError("the level is flat, so a position is two numbers");
            queries.push_back({.from = position_on(profile, from),
                               .to = position_on(profile, to),
                               .partial = options.partial,
                               .slack = options.slack});
        }
    });
    return queries;
}

PathQueryRunner::PathQueryRunner(const Profile& profile, const FileName& map,
                                 const PathQueryOptions& options)
    : profile_(profile), world_(make_world_with_obstacles(profile, options.obstacles)),
      corners_(profile.most_corners()) {
    maps::with_error_context(map.string(), [&] {
        const Marks marks = profile.marks();
        for (const GateId gate : bake::gates_named(marks, options.closed))
            world_.set_open(gate, false);
        for (const GateId gate : bake::gates_named(marks, options.opened))
            world_.set_open(gate, true);
        costs_ = bake::costs_named(marks, options.costs);
        via_ = bake::nodes_named(marks, options.via);
        // The via nodes divide a path into legs, each of which may take every link.
        links_.resize(marks.links().size() * (via_.size() + 1));
    });
}

Path PathQueryRunner::find(Query query, bool use_via) {
    query.costs = costs_;
    if (use_via) query.via = via_;
    Path path = world_.find_path(query, corners_, links_);
    if (path.status == Status::buffer_too_small) {
        corners_.resize(path.corner_count);
        path = world_.find_path(query, corners_, links_);
    }
    if (path.status == Status::out_of_memory) throw std::bad_alloc();
    return path;
}

Path PathQueryRunner::project_onto_ground(const Path& path) {
    projected_points_.clear();
    projected_links_.assign(path.links.begin(), path.links.end());
    // Links leave the ground, so each run of corners between two links is projected on its own. The
    // first call of `follow_ground` only counts the points.
    for (std::size_t i = 0, first = 0; first < path.corners.size(); ++i) {
        const std::size_t end =
            i < path.links.size() ? path.links[i].from + 1 : path.corners.size();
        const auto leg = path.corners.subspan(first, end - first);
        std::vector<Vec3> points(profile_.follow_ground(leg, {}).value_or(Polyline{}).count);
        std::ranges::copy(profile_.follow_ground(leg, points).value_or(Polyline{leg}).points,
                          std::back_inserter(projected_points_));
        if (i < path.links.size()) projected_links_[i].from = projected_points_.size() - 1;
        first = end;
    }
    Path projected = path;
    projected.corners = projected_points_;
    projected.links = projected_links_;
    return projected;
}

} // namespace taut::cli
