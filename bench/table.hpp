#pragma once

#include "bench/compare.hpp"
#include "bench/compare_bakes.hpp"
#include "bench/compare_crowds.hpp"
#include "bench/crates.hpp"

#include <string>

namespace taut::bench {

struct Row {
    std::string level;
    double bake_seconds = 0;
    Comparison comparison;
    std::optional<BakeComparison> bakes{}; // For a level of triangles.
    std::string thumbnail{};
    double radius = 0;
};

// Taut's speed over Detour's, and its sizes over that of Detour's file.
struct Ratios {
    double speed = 0;
    double file = 0;
    double memory = 0;
};

Ratios ratios_of(const TautFigures& taut, const DetourFigures& detour);
// Geometric means. Nothing unless several rows have ratios.
std::optional<Ratios> mean_ratios(const std::vector<Row>& rows);

// Each of these is whole lines.
std::string json_line(const Row& row);
std::string json_list(const std::vector<Row>& rows);
std::string csv_table(const std::vector<Row>& rows);
std::string table_heading();
std::string table_line(const Row& row);
std::string table_summary(const std::vector<Row>& rows);

struct MarkedFigures {
    std::size_t doors = 0;
    std::size_t regions = 0;
    Comparison by_profile;
    std::optional<Comparison> by_query; // With the same rates given in each query.
};

std::string marked_report(const std::string& level, const MarkedFigures& figures, bool json);
std::string crowd_report(const std::string& level, const CrowdComparison& crowds, bool json);
std::string crate_report(const std::string& level, const CrateFigures& crates, bool json);

} // namespace taut::bench
