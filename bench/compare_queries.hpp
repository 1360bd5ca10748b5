#pragma once

// The main benchmark: the time of a path query in Taut and in Detour, from two points to a list of
// corners. It also measures how much longer Detour's paths are, and each side's size.
//
// Both sides run the same queries in one process, in alternating rounds, so that a busy machine
// slows both alike. detour_level.hpp prepares Detour's mesh, and detour_peer.hpp its query.
// docs/performance.md gives the method and the results.

#include "bake/pipeline/pipeline.hpp"
#include "bench/detour_level.hpp"
#include "bench/random_marks.hpp"
#include "taut/pathfinder.hpp"

#include <optional>
#include <vector>

namespace taut::bench {

constexpr double timed_slack = 0.01;

// The distribution of single queries' times, in microseconds.
struct TimeSpread {
    double median = 0;
    double percentile_99 = 0;
    double worst = 0;
};

// `times` must not be empty.
TimeSpread spread_of(std::vector<double> times);

// One query's results. Its times are its own medians over the rounds, in microseconds.
struct QueryTrial {
    double length = 0; // Of Taut's path.
    double excess = 0; // How much longer Detour's path is, as a fraction of Taut's.
    double taut_us = 0;
    double detour_us = 0;
};

struct TautFigures {
    double query_us = 0; // The mean time of a query, in the median round.
    TimeSpread spread;
    double load_ms = 0; // To load the baked file from memory.
    std::size_t file_bytes = 0;
    std::size_t memory_bytes = 0;               // Of the loaded map.
    std::size_t scratch_bytes = 0;              // Of one `Pathfinder`.
    double slack_query_us = 0;                  // As `query_us`, with a slack of `timed_slack`.
    std::optional<double> own_rates_query_us{}; // With the regions' rates given by each query.
    std::optional<double> add_us{};             // To add one more obstacle and remove it again.
};

struct DetourFigures {
    double query_us = 0; // The mean time of a query, in the median round.
    TimeSpread spread;
    std::size_t file_bytes = 0;
    std::size_t failures = 0; // Queries that Detour did not finish. Neither side is timed on them.
    // How much longer Detour's paths are than Taut's, as fractions.
    double mean_excess = 0;
    double worst_excess = 0;
    double fraction_too_long = 0; // The fraction of its paths that are over 0.1% longer.
};

struct QueryComparison {
    std::size_t queries = 0; // How many were timed.
    TautFigures taut;
    std::optional<DetourFigures> detour; // Absent if Detour finds no path at all.
    std::vector<QueryTrial> trials;
};

// Runs all the queries on each side in turn, `rounds` times, and takes each side's median round.
// The crates are run-time obstacles to Taut, and must already be cut out of `level`. Queries that
// have no path in Taut are dropped. Throws InputError if none is left, or if there are too many to
// keep every time.
QueryComparison compare_queries(const bake::Baked& baked, const DetourLevel& level,
                                std::vector<Query> queries, int rounds,
                                const std::vector<Crate>& crates = {});

} // namespace taut::bench
