#pragma once

// Formats taut-bench's results as text tables, JSON and CSV. The query benchmark gives a
// `ResultRow` for each level, and the crowd benchmark has a report of its own. The JSON is
// also what baseline.hpp reads back.

#include "bench/compare_bakes.hpp"
#include "bench/compare_crowds.hpp"
#include "bench/compare_queries.hpp"
#include "bench/compare_rebuilds.hpp"
#include "bench/level_set.hpp"

#include <string>

namespace taut::bench {

// The query benchmark's results for one level.
struct ResultRow {
    std::string level;
    double bake_seconds = 0; // Includes reading the level's file.
    QueryComparison comparison;
    std::optional<BakeComparison> bakes{}; // Only for a 3D model.
    std::string thumbnail{};               // A PNG file's bytes, if an HTML report is wanted.
    double radius = 0;                     // The agent's.
    Features features{};
    std::optional<RebuildComparison> rebuilds{};
};

// Taut's figures relative to Detour's.
struct Ratios {
    double speed = 0;  // Detour's query time over Taut's, so higher is better.
    double file = 0;   // Taut's file size over Detour's.
    double memory = 0; // Taut's loaded size over Detour's file size, which is also its loaded size.
};

Ratios ratios_of(const TautFigures& taut, const DetourFigures& detour);
// The geometric mean of each ratio. Returns nothing unless two or more rows have Detour's figures.
std::optional<Ratios> mean_ratios(const std::vector<ResultRow>& rows);

// Each of these returns whole lines of text, with their line ends.
std::string json_line(const ResultRow& row);
std::string json_list(const std::vector<ResultRow>& rows);
std::string csv_table(const std::vector<ResultRow>& rows);
std::string table_header_row();
std::string table_line(const ResultRow& row);
std::string table_summary(const std::vector<ResultRow>& rows);

// Returns a small table, or one line of JSON if `json` is true.
std::string crowd_report(const std::string& level, const CrowdComparison& crowds, bool json);

} // namespace taut::bench
