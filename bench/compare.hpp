#pragma once

#include "bake/bake.hpp"
#include "bench/detour_level.hpp"
#include "taut/pathfinder.hpp"

#include <optional>
#include <vector>

namespace taut::bench {

// Of single queries' times, in microseconds.
struct Spread {
    double median = 0;
    double percentile_99 = 0;
    double worst = 0;
};

Spread spread_of(std::vector<double> times);

// One query. Its times are its own medians over the rounds.
struct Trial {
    double length = 0;
    double excess = 0; // How much longer Detour's path is, as a share.
    double taut_us = 0;
    double detour_us = 0;
};

struct TautFigures {
    double query_us = 0;
    Spread spread;
    double load_ms = 0;
    std::size_t file_bytes = 0;
    std::size_t memory_bytes = 0;  // The loaded map.
    std::size_t scratch_bytes = 0; // One pathfinder.
};

struct DetourFigures {
    double query_us = 0;
    Spread spread;
    std::size_t file_bytes = 0;
    std::size_t failures = 0; // Left out of both sides' times.
    // How much longer its paths are than Taut's, as a share.
    double mean_excess = 0;
    double worst_excess = 0;
    double share_too_long = 0; // Of the paths, by over 0.1%.
};

struct Comparison {
    std::size_t queries = 0; // That were timed.
    TautFigures taut;
    std::optional<DetourFigures> detour; // Absent if it finds no path.
    std::vector<Trial> trials;
};

// Runs all the queries on each side in turn, and takes each side's median round.
Comparison compare(const bake::Baked& baked, const DetourLevel& level, std::vector<Query> queries,
                   int rounds);

} // namespace taut::bench
