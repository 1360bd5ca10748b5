#include "bench/table.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace taut::bench {
namespace {

struct Ratios {
    double speed = 0;
    double file = 0;
    double memory = 0;
};

Ratios ratios_of(const TautFigures& taut, const DetourFigures& detour) {
    const auto detour_bytes = static_cast<double>(detour.file_bytes);
    return {detour.query_us / taut.query_us, static_cast<double>(taut.file_bytes) / detour_bytes,
            static_cast<double>(taut.memory_bytes) / detour_bytes};
}

} // namespace

std::string json_line(const Row& row) {
    const auto& [queries, taut, detour] = row.comparison;
    nlohmann::ordered_json line{{"level", row.level},
                                {"queries", queries},
                                {"bake_seconds", row.bake_seconds},
                                {"taut",
                                 {{"query_us", taut.query_us},
                                  {"load_ms", taut.load_ms},
                                  {"file_bytes", taut.file_bytes},
                                  {"memory_bytes", taut.memory_bytes},
                                  {"scratch_bytes", taut.scratch_bytes}}},
                                {"detour", nullptr}};
    if (detour) {
        line["detour"] = {
            {"query_us", detour->query_us},         {"file_bytes", detour->file_bytes},
            {"failures", detour->failures},         {"mean_excess", detour->mean_excess},
            {"worst_excess", detour->worst_excess}, {"share_too_long", detour->share_too_long}};
    }
    return line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

std::string table_heading() {
    return fmt::format("{:27} {:>6} {:>7} {:>17} {:>6} {:^15} {:^23}\n", "", "bake", "load",
                       "query, us", "", "/ Detour's file", "Detour's paths") +
           fmt::format("{:27} {:>6} {:>7} {:>8} {:>8} {:>6} {:>7} {:>7} {:>7} {:>7} {:>7}\n",
                       "level", "s", "ms", "Taut", "Detour", "speed", "file", "memory", "longer",
                       "worst", "failed");
}

std::string table_line(const Row& row) {
    const auto& [queries, taut, detour] = row.comparison;
    const std::string ours = fmt::format("{:27} {:6.2f} {:7.1f} {:8.2f}", row.level,
                                         row.bake_seconds, taut.load_ms, taut.query_us);
    if (!detour) return ours + "   (too large for one Detour tile, or Detour found no path)\n";
    const Ratios ratios = ratios_of(taut, *detour);
    return fmt::format("{} {:8.2f} {:5.1f}x {:7.2f} {:7.2f} {:6.1f}% {:6.1f}% {:7}\n", ours,
                       detour->query_us, ratios.speed, ratios.file, ratios.memory,
                       100 * detour->mean_excess, 100 * detour->worst_excess, detour->failures);
}

std::string table_summary(const std::vector<Row>& rows) {
    Ratios logs;
    double count = 0;
    for (const Row& row : rows) {
        if (!row.comparison.detour) continue;
        const Ratios ratios = ratios_of(row.comparison.taut, *row.comparison.detour);
        logs = {logs.speed + std::log(ratios.speed), logs.file + std::log(ratios.file),
                logs.memory + std::log(ratios.memory)};
        ++count;
    }
    if (count < 2) return "";
    return fmt::format("{:60} {:5.1f}x {:7.2f} {:7.2f}\n", "geometric mean",
                       std::exp(logs.speed / count), std::exp(logs.file / count),
                       std::exp(logs.memory / count));
}

} // namespace taut::bench
