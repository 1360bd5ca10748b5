#pragma once

#include "bench/table.hpp"

#include <map>

namespace taut::bench {

// Ratios to Detour hold from one machine to the next, where times do not.
struct Earlier {
    Ratios ratios;
    double radius = 0;
    double queries = 0;
};

using Baseline = std::map<std::string, Earlier>;

// From an earlier run's JSON, as a list or a line for each level. Throws InputError.
Baseline parse_baseline(std::string_view text);

struct Verdict {
    std::vector<std::string> regressions;
    std::vector<std::string> notes; // Of levels that could not be compared.
};

// `tolerance` is the share by which a ratio may worsen. Throws InputError if no level is in both.
Verdict judge(const std::vector<Row>& rows, const Baseline& baseline, double tolerance);

} // namespace taut::bench
