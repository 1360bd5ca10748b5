#include "bench/compare_queries.hpp"

#include "bench/detour_peer.hpp"
#include "bench/timing.hpp"
#include "maps/parsing/files.hpp"
#include "taut/world.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>

namespace taut::bench {
namespace {

// A Detour path counts as too long if it exceeds Taut's by more than this fraction.
constexpr double noticeable_excess = 0.001;

// Queries times rounds. Every call's time is kept, so this bounds the memory.
constexpr std::size_t max_timed_calls = 50'000'000;

double load_milliseconds(const std::vector<std::byte>& file) {
    const bake::Stopwatch stopwatch;
    const LoadResult map = Map::load(file);
    if (!map) throw std::runtime_error(describe(map.error()));
    return stopwatch.seconds() * 1e3;
}

// Compares the lengths of Detour's paths with Taut's, and stores each trial's excess.
DetourFigures measure_path_excess(DetourPeer& detour, const std::vector<Query>& queries,
                                  std::vector<QueryTrial>& trials) {
    DetourFigures figures;
    const double weight = 1 / static_cast<double>(queries.size());
    for (std::size_t i = 0; i < queries.size(); ++i) {
        detour.find(queries[i]);
        const double excess = trials[i].excess =
            trials[i].length > 0 ? detour.length() / trials[i].length - 1 : 0;
        figures.mean_excess += excess * weight;
        figures.worst_excess = std::max(figures.worst_excess, excess);
        figures.fraction_too_long += excess > noticeable_excess ? weight : 0;
    }
    return figures;
}

// Collects one side's times, in microseconds.
struct QueryTimer {
    std::vector<std::vector<double>> by_query; // For each query, its time in each round.
    std::vector<double> means{};               // For each round, the mean time of a query.

    // Times every query once. The clock is read once a query, so that the single times add up to
    // the round's.
    void add_round(const std::vector<Query>& queries, auto find_path) {
        for (std::vector<double>& times : by_query) times.emplace_back();
        const bake::Stopwatch stopwatch;
        double last = 0;
        for (std::size_t i = 0; i < queries.size(); ++i) {
            if (!find_path(queries[i])) throw std::logic_error("a timed call failed");
            const double now = stopwatch.seconds() * 1e6;
            by_query[i].back() = now - std::exchange(last, now);
        }
        means.push_back(last / static_cast<double>(queries.size()));
    }

    // Stores each query's median time in `field` of its trial, and returns their distribution.
    TimeSpread record(std::vector<QueryTrial>& trials, double QueryTrial::*field) const {
        std::vector<double> times(trials.size());
        for (std::size_t i = 0; i < trials.size(); ++i)
            trials[i].*field = times[i] = median(by_query[i]);
        return spread_of(std::move(times));
    }
};

} // namespace

// The 99th percentile is by nearest rank: the smallest time that 99% of the queries are within.
TimeSpread spread_of(std::vector<double> times) {
    assert(!times.empty());
    std::ranges::sort(times);
    return {median(times), times[(99 * times.size() + 99) / 100 - 1], times.back()};
}

QueryComparison compare_queries(const bake::Baked& baked, const DetourLevel& level,
                                std::vector<Query> queries, int rounds,
                                const std::vector<Crate>& crates) {
    World world(baked.map.profile(),
                {.max_agents = 0, .max_obstacles = crates.empty() ? 0 : count_of(crates) + 1});
    for (const Crate& crate : crates) {
        if (const auto added = world.add_obstacle({{crate}}); !added)
            throw maps::InputError("a crate: {}", describe(added.error()));
    }
    Pathfinder pathfinder(world);
    std::vector<Vec3> corners(pathfinder.most_corners());
    DetourPeer detour(level);
    const auto taut_finds = [&](const Query& query) {
        return pathfinder.find(query, corners).status == Status::found;
    };
    const auto finds_with_slack = [&](Query query) {
        query.slack = timed_slack;
        return taut_finds(query);
    };
    const auto detour_finds = [&](const Query& query) { return detour.find(query); };

    QueryComparison result;
    std::erase_if(queries, std::not_fn(taut_finds)); // A closed door may cut a goal off.
    if (queries.empty()) throw maps::InputError("no query has a path");
    if (queries.size() * static_cast<std::size_t>(rounds) > max_timed_calls)
        throw maps::InputError("the queries times the rounds are over the limit of 50 million");
    const bool detour_runs = std::ranges::any_of(queries, detour_finds);
    const std::size_t failures =
        detour_runs ? std::erase_if(queries, std::not_fn(detour_finds)) : 0;
    result.queries = queries.size();
    for (const Query& query : queries) result.trials.push_back({pathfinder.distance(query).length});

    QueryTimer taut_timer{std::vector<std::vector<double>>(queries.size())};
    QueryTimer slack_timer = taut_timer;
    QueryTimer detour_timer = taut_timer;
    for (int round = 0; round < rounds; ++round) {
        taut_timer.add_round(queries, taut_finds);
        if (detour_runs) detour_timer.add_round(queries, detour_finds);
        slack_timer.add_round(queries, finds_with_slack);
    }
    std::vector<double> load_times(static_cast<std::size_t>(rounds));
    std::ranges::generate(load_times, [&] { return load_milliseconds(baked.file); });
    result.taut = {median(taut_timer.means), taut_timer.record(result.trials, &QueryTrial::taut_us),
                   median(load_times),       baked.file.size(),
                   baked.map.memory_bytes(), pathfinder.memory_bytes(),
                   median(slack_timer.means)};
    if (!crates.empty()) {
        result.taut.add_us = microseconds_each(crates, [&](const Crate& crate) {
            return world.remove_obstacle(world.add_obstacle({{crate}}).value_or(ObstacleId{})) ==
                   WorldError::no_error;
        });
    }
    if (!detour_runs) return result;

    DetourFigures& figures =
        result.detour.emplace(measure_path_excess(detour, queries, result.trials));
    figures.query_us = median(detour_timer.means);
    figures.spread = detour_timer.record(result.trials, &QueryTrial::detour_us);
    figures.file_bytes = level.file.size();
    figures.failures = failures;
    return result;
}

} // namespace taut::bench
