#include "bake/cli/files.hpp"

#include "bake/position.hpp"
#include "maps/input.hpp"

namespace taut::cli {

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

std::vector<Query> read_queries(const TripOptions& options) {
    std::vector<maps::Trip> trips;
    if (!options.queries.empty()) trips = maps::parse_file(options.queries, maps::parse_trips);
    if (options.from && options.to) trips.push_back({*options.from, *options.to});
    std::vector<Query> queries;
    queries.reserve(trips.size());
    for (const auto& [from, to] : trips)
        queries.push_back({to_vec(from), to_vec(to), options.partial});
    return queries;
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
