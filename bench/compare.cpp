#include "bench/compare.hpp"

#include "bench/detour_peer.hpp"
#include "bench/timing.hpp"
#include "maps/input.hpp"

#include <algorithm>
#include <stdexcept>

namespace taut::bench {
namespace {

double load_milliseconds(const std::vector<std::byte>& file) {
    const bake::Stopwatch stopwatch;
    const LoadResult map = Map::load(file);
    if (!map) throw std::runtime_error(describe(map.error()));
    return stopwatch.seconds() * 1e3;
}

DetourFigures path_quality(DetourPeer& detour, Pathfinder& pathfinder,
                           const std::vector<Query>& queries) {
    DetourFigures figures;
    const double weight = 1 / static_cast<double>(queries.size());
    for (const Query& query : queries) {
        detour.find(query);
        const double shortest = pathfinder.distance(query).length;
        const double excess = shortest > 0 ? detour.length() / shortest - 1 : 0;
        figures.mean_excess += excess * weight;
        figures.worst_excess = std::max(figures.worst_excess, excess);
        figures.share_too_long += excess > 0.001 ? weight : 0;
    }
    return figures;
}

} // namespace

Comparison compare(const bake::Baked& baked, const DetourLevel& level, std::vector<Query> queries,
                   int rounds) {
    Pathfinder pathfinder(baked.map);
    std::vector<Vec3> corners(baked.map.profile().most_corners());
    DetourPeer detour(level);
    const auto taut_finds = [&](const Query& query) {
        return pathfinder.find(query, corners).status == Status::found;
    };
    const auto detour_finds = [&](const Query& query) { return detour.find(query); };

    Comparison result;
    std::erase_if(queries, std::not_fn(taut_finds)); // A closed door may cut a goal off.
    if (queries.empty()) throw maps::InputError("no query has a path");
    if (std::ranges::any_of(queries, detour_finds)) {
        const std::size_t failures = std::erase_if(queries, std::not_fn(detour_finds));
        result.detour = path_quality(detour, pathfinder, queries);
        result.detour->file_bytes = level.file.size();
        result.detour->failures = failures;
    }
    std::vector<double> taut_times;
    std::vector<double> detour_times;
    std::vector<double> load_times(static_cast<std::size_t>(rounds));
    for (int round = 0; round < rounds; ++round) {
        taut_times.push_back(microseconds_each(queries, taut_finds));
        if (result.detour) detour_times.push_back(microseconds_each(queries, detour_finds));
    }
    std::ranges::generate(load_times, [&] { return load_milliseconds(baked.file); });

    result.queries = queries.size();
    result.taut = {median(taut_times), median(load_times), baked.file.size(),
                   baked.map.memory_bytes(), pathfinder.memory_bytes()};
    if (result.detour) result.detour->query_us = median(detour_times);
    return result;
}

} // namespace taut::bench
