#include "bake/cli/files.hpp"

#include "bake/position.hpp"
#include "bake/props.hpp"
#include "maps/input.hpp"

namespace taut::cli {
namespace {

World world_with(const Profile& profile, const FileName& obstacles) {
    if (obstacles.empty()) return World(profile, {.max_agents = 0, .max_obstacles = 0});
    return maps::parse_file(obstacles, [&](std::string_view text) {
        const std::vector<maps::Prop> props = maps::parse_props(text);
        World world(profile, bake::room_for(profile, props));
        for (const maps::Prop& prop : props) bake::add_prop(world, profile, prop);
        return world;
    });
}

} // namespace

MapFile read_map(const FileName& file) {
    return maps::at_place(file.string(), [&] {
        const std::string bytes = maps::read_bytes(file, maps::limits::map_bytes);
        LoadResult map = Map::load(std::as_bytes(std::span(bytes)));
        if (!map) {
            throw maps::InputError(
                "{}{}", describe(map.error()),
                map.error() == LoadError::not_a_map ? "; `taut bake` makes one from a level" : "");
        }
        return MapFile{std::move(*map), bytes.size()};
    });
}

std::vector<Query> read_queries(const Profile& profile, const TripOptions& options) {
    std::vector<maps::Trip> trips;
    if (!options.queries.empty()) trips = maps::parse_file(options.queries, maps::parse_trips);
    if (options.from && options.to) trips.push_back({*options.from, *options.to});
    std::vector<Query> queries;
    queries.reserve(trips.size());
    maps::at_place(options.from ? "--from and --to" : options.queries.string(), [&] {
        for (const auto& [from, to] : trips) {
            // It is more likely the wrong map, or the wrong axes, than a height to be ignored.
            if (profile.is_flat() && (from.z.value_or(0) != 0 || to.z.value_or(0) != 0))
                throw maps::InputError("the level is flat, so a position is two numbers");
            queries.push_back(
                {position_on(profile, from), position_on(profile, to), options.partial});
        }
    });
    return queries;
}

Paths::Paths(const Profile& profile, const TripOptions& options)
    : profile_(profile), world_(world_with(profile, options.obstacles)),
      corners_(profile.most_corners()) {}

Path Paths::find(const Query& query) {
    Path path = world_.find_path(query, corners_);
    if (path.status == Status::buffer_too_small) {
        corners_.resize(path.corner_count);
        path = world_.find_path(query, corners_);
    }
    if (path.status == Status::out_of_memory) throw std::bad_alloc();
    return path;
}

std::span<const Vec3> Paths::on_the_ground(const Path& path) {
    draped_.resize(profile_.follow_ground(path.corners, {}).value_or(Polyline{}).count);
    return profile_.follow_ground(path.corners, draped_).value_or(Polyline{path.corners}).points;
}

void protect(std::initializer_list<FileName> others, const FileName& output) {
    const auto resolved = [](const FileName& file) {
        std::error_code ignored; // Whoever opens the file reports that.
        return weakly_canonical(absolute(file), ignored);
    };
    for (const FileName& other : others) {
        if (other.empty() || output.empty() || resolved(other).empty()) continue;
        if (resolved(other) == resolved(output)) {
            throw maps::InputError("{}: writing here would replace {}, which the command also uses",
                                   output.string(), other.string());
        }
    }
}

} // namespace taut::cli
