#pragma once

#include "bench/set.hpp"

namespace taut::bench {

struct Options {
    maps::Files inputs;
    maps::Files outputs;
    std::filesystem::path baseline;
    double tolerance = 0.25;
    std::filesystem::path scene;
    std::uint32_t obstacles = 0;
    std::size_t doors = 0;
    std::size_t regions = 0;
    std::optional<std::size_t> queries; // In place of a set's own.
    int rounds = 9;
    bool json = false;
};

// Prints as it goes, and carries on past a bad level. Throws InputError at the end if there was
// one, or a regression.
void run(const Options& options, const std::vector<Entry>& entries);

} // namespace taut::bench
