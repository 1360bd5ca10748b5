#pragma once

// Runs taut-bench: bakes each level, measures it, prints the results and writes the reports. By
// default it times path queries (compare_queries.hpp), and for a 3D model the bake too
// (compare_bakes.hpp), and if asked its rebuilds (compare_rebuilds.hpp). It can first add doors,
// links, regions and obstacles (features.hpp), or time a crowd scene instead (compare_crowds.hpp).

#include "bench/level_set.hpp"

namespace taut::bench {

// The command line's flags; main.cpp has the help for each.
struct BenchOptions {
    maps::Files inputs;
    maps::Files outputs; // Reports to write, each in the format of its ending.
    std::filesystem::path baseline;
    double tolerance = 0.25; // The fraction by which a ratio may be worse than the baseline's.
    std::filesystem::path scene;
    std::filesystem::path export_folder;
    std::filesystem::path game_set;     // The folder that holds the game set's files.
    Features features;                  // To add to every level.
    std::optional<std::size_t> queries; // How many for each level. Overrides a set's own count.
    int rounds = 9;
    int threads = 0; // The most that a bake may use, on either side, or 0 for every core.
    bool json = false;
    bool rebuild = false;
};

// Prints as it goes, and carries on past a level that fails. Throws InputError at the end if any
// level failed or regressed.
void run(const BenchOptions& options, const std::vector<LevelEntry>& entries);

} // namespace taut::bench
