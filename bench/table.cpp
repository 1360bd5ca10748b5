#include "bench/table.hpp"

#include "tools/common/escape.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace taut::bench {
namespace {

// A level's name comes from a file's, and may not be UTF-8, so bad bytes are replaced.
std::string as_line(const nlohmann::ordered_json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

nlohmann::ordered_json json_of(const BakeFigures& bake) {
    return {{"seconds", bake.seconds},
            {"clear_share", bake.fidelity.clear_fraction},
            {"least_radii", bake.fidelity.min_clearance_radii},
            {"true_share", bake.fidelity.accurate_height_fraction}};
}

nlohmann::ordered_json json_of(const CrowdFigures& side) {
    return {{"arrived", side.arrived},
            {"last_arrival", side.last_arrival},
            {"deepest_overlap", side.deepest_overlap},
            {"step_us", side.step_us}};
}

nlohmann::ordered_json crowd_json(const std::string& level, const CrowdComparison& crowds) {
    nlohmann::ordered_json line{{"level", level},
                                {"walkers", crowds.walkers},
                                {"taut", json_of(crowds.taut)},
                                {"detour", nullptr}};
    if (crowds.detour.empty()) {
        line["detour_refusal"] = crowds.detour_refusal;
        return line;
    }
    line["detour"] = json_of(crowds.detour.front().figures);
    for (const DetourCrowdRun& run : crowds.detour)
        line["detour_setups"][run.setup] = json_of(run.figures);
    const auto add_best = [&](const char* measure, const DetourCrowdRun& run) {
        line["detour_best"][measure] = {{"value", json_of(run.figures).at(measure)},
                                        {"setup", run.setup}};
    };
    const BestDetourRuns best = best_of(crowds.detour);
    add_best("arrived", best.arrived);
    add_best("last_arrival", best.last_arrival);
    add_best("deepest_overlap", best.deepest_overlap);
    add_best("step_us", best.step_us);
    return line;
}

std::string bake_lines(const std::optional<BakeComparison>& bakes) {
    if (!bakes) return "";
    const auto line = [](const char* name, const BakeFigures& bake) {
        return fmt::format(
            "  {:13} bakes in {:.3f} s; {:.3f}% of the boundary is clear, by {:.2f} radii at "
            "least; {:.2f}% of heights are true\n",
            name, bake.seconds, 100 * bake.fidelity.clear_fraction,
            bake.fidelity.min_clearance_radii, 100 * bake.fidelity.accurate_height_fraction);
    };
    return line("Taut", bakes->taut) + line("stock Recast", bakes->recast);
}

std::string rebuild_line(const std::optional<RebuildComparison>& rebuilds) {
    if (!rebuilds) return "";
    const auto& [taut, recast, worst_ms, marks_ms] = *rebuilds;
    return fmt::format(
        "  a change takes Taut {:.1f} ms ({:.1f} at worst, {:.1f} for marks alone), and "
        "stock Recast {:.1f} ms: {:.1f} times as long\n",
        taut.milliseconds, worst_ms, marks_ms, recast.milliseconds,
        taut.milliseconds / recast.milliseconds);
}

nlohmann::ordered_json json_of(double mean, const TimeSpread& spread) {
    return {{"query_us", mean},
            {"median_us", spread.median},
            {"p99_us", spread.percentile_99},
            {"worst_us", spread.worst}};
}

nlohmann::ordered_json json_of(const ResultRow& row) {
    const auto& [queries, taut, detour, trials] = row.comparison;
    nlohmann::ordered_json line{{"level", row.level},
                                {"radius", row.radius},
                                {"queries", queries},
                                {"bake_seconds", row.bake_seconds},
                                {"taut", json_of(taut.query_us, taut.spread)},
                                {"detour", nullptr}};
    line["taut"].update({{"load_ms", taut.load_ms},
                         {"file_bytes", taut.file_bytes},
                         {"memory_bytes", taut.memory_bytes},
                         {"scratch_bytes", taut.scratch_bytes},
                         {"slack_query_us", taut.slack_query_us}});
    if (taut.own_rates_query_us) line["taut"]["own_rates_query_us"] = *taut.own_rates_query_us;
    if (taut.add_us) line["taut"]["add_us"] = *taut.add_us;
    if (row.features != Features{})
        line.update({{"doors", row.features.doors},
                     {"links", row.features.links},
                     {"regions", row.features.regions},
                     {"obstacles", row.features.obstacles}});
    if (detour) {
        line["detour"] = json_of(detour->query_us, detour->spread);
        line["detour"].update({{"file_bytes", detour->file_bytes},
                               {"failures", detour->failures},
                               {"mean_excess", detour->mean_excess},
                               {"worst_excess", detour->worst_excess},
                               {"share_too_long", detour->fraction_too_long}});
    }
    if (row.bakes) {
        line["taut"]["bake"] = json_of(row.bakes->taut);
        line["detour"]["bake"] = json_of(row.bakes->recast);
        line["detour"]["bake"]["tile_cells"] = row.bakes->tile_cells;
        line["detour"]["file_bytes"] = row.bakes->navmesh.size();
        line["threads"] = row.bakes->threads;
    }
    if (row.rebuilds) {
        for (const auto& [side, figures] :
             {std::pair("taut", row.rebuilds->taut), std::pair("detour", row.rebuilds->recast)}) {
            line[side]["rebuild_ms"] = figures.milliseconds;
            line[side]["rebuilt_tiles"] = figures.tiles;
        }
        line["taut"].update({{"worst_rebuild_ms", row.rebuilds->worst_ms},
                             {"marks_rebuild_ms", row.rebuilds->marks_ms}});
    }
    return line;
}

// The figures that only some rows have. Slack is shown where it makes a tenth of a difference.
std::string further_lines(const ResultRow& row) {
    constexpr double min_slack_gain = 1.1;
    const auto& [queries, taut, detour, trials] = row.comparison;
    const auto line = [&, &peer = detour](const char* what, double microseconds) {
        return fmt::format("  {:25} {:9.1f} us{}\n", what, microseconds,
                           peer ? fmt::format(", {:.1f}x", peer->query_us / microseconds) : "");
    };
    return (taut.query_us > min_slack_gain * taut.slack_query_us
                ? line("with a slack of 1%", taut.slack_query_us)
                : "") +
           (taut.own_rates_query_us ? line("at each query's own rates", *taut.own_rates_query_us)
                                    : "") +
           (taut.add_us ? fmt::format("  {:25} {:9.1f} us\n", "adding an obstacle", *taut.add_us)
                        : "") +
           bake_lines(row.bakes) + rebuild_line(row.rebuilds);
}

std::string time_columns(double mean, const TimeSpread& spread) {
    return fmt::format("{:7.1f} {:7.1f} {:7.1f} {:7.1f}", mean, spread.median, spread.percentile_99,
                       spread.worst);
}

} // namespace

Ratios ratios_of(const TautFigures& taut, const DetourFigures& detour) {
    const auto detour_bytes = static_cast<double>(detour.file_bytes);
    return {detour.query_us / taut.query_us, static_cast<double>(taut.file_bytes) / detour_bytes,
            static_cast<double>(taut.memory_bytes) / detour_bytes};
}

std::optional<Ratios> mean_ratios(const std::vector<ResultRow>& rows) {
    Ratios logs;
    double count = 0;
    for (const ResultRow& row : rows) {
        if (!row.comparison.detour) continue;
        const Ratios ratios = ratios_of(row.comparison.taut, *row.comparison.detour);
        logs = {logs.speed + std::log(ratios.speed), logs.file + std::log(ratios.file),
                logs.memory + std::log(ratios.memory)};
        ++count;
    }
    if (count < 2) return std::nullopt;
    return Ratios{std::exp(logs.speed / count), std::exp(logs.file / count),
                  std::exp(logs.memory / count)};
}

std::string json_line(const ResultRow& row) { return as_line(json_of(row)); }

std::string json_list(const std::vector<ResultRow>& rows) {
    std::string text = "[\n";
    for (const ResultRow& row : rows) {
        text += json_line(row);
        if (&row != &rows.back()) text.insert(text.size() - 1, 1, ',');
    }
    return text + "]\n";
}

// The columns are the JSON's keys, flattened, as in "taut_query_us". They are taken from a dummy
// row that has Detour's figures and the features', so that every row has the same columns.
std::string csv_table(const std::vector<ResultRow>& rows) {
    ResultRow dummy{"", 0, {0, {}, DetourFigures{}, {}}};
    dummy.features.doors = 1;
    if (std::ranges::any_of(rows, [](const ResultRow& row) { return row.rebuilds.has_value(); }))
        dummy.rebuilds = RebuildComparison();
    dummy.comparison.taut.own_rates_query_us = dummy.comparison.taut.add_us = 0;
    const auto columns = json_of(dummy).flatten();
    std::vector<std::string> cells;
    for (const auto& column : columns.items()) {
        std::ranges::replace(cells.emplace_back(column.key().substr(1)), '/', '_');
    }
    std::string text = fmt::format("{}\n", fmt::join(cells, ","));
    for (const ResultRow& row : rows) {
        const auto figures = json_of(row).flatten();
        cells.clear();
        for (const auto& column : columns.items()) {
            const auto value = figures.find(column.key());
            cells.push_back(value == figures.end() ? ""
                            : value->is_string()   ? tools::escape_csv(row.level)
                                                   : value->dump());
        }
        text += fmt::format("{}\n", fmt::join(cells, ","));
    }
    return text;
}

std::string table_header_row() {
    const char* const times = "   mean  median     99%   worst";
    return fmt::format("{:27} {:>6} {:>7} {:^31} {:^31} {:>6} {:^15} {:^23}\n", "", "bake", "load",
                       "Taut's query, us", "Detour's query, us", "", "/ Detour's file",
                       "Detour's paths") +
           fmt::format("{:27} {:>6} {:>7} {} {} {:>6} {:>7} {:>7} {:>7} {:>7} {:>7}\n", "level",
                       "s", "ms", times, times, "speed", "file", "memory", "longer", "worst",
                       "failed");
}

std::string table_line(const ResultRow& row) {
    const auto& [queries, taut, detour, trials] = row.comparison;
    const std::string taut_columns =
        fmt::format("{:27} {:6.2f} {:7.1f} {}", row.level, row.bake_seconds, taut.load_ms,
                    time_columns(taut.query_us, taut.spread));
    if (!detour) return taut_columns + "   (Detour found no path)\n" + further_lines(row);
    const Ratios ratios = ratios_of(taut, *detour);
    return fmt::format("{} {} {:5.1f}x {:7.2f} {:7.2f} {:6.1f}% {:6.1f}% {:7}\n", taut_columns,
                       time_columns(detour->query_us, detour->spread), ratios.speed, ratios.file,
                       ratios.memory, 100 * detour->mean_excess, 100 * detour->worst_excess,
                       detour->failures) +
           further_lines(row);
}

std::string table_summary(const std::vector<ResultRow>& rows) {
    const std::optional<Ratios> mean = mean_ratios(rows);
    if (!mean) return "";
    return fmt::format("{:106} {:5.1f}x {:7.2f} {:7.2f}\n", "geometric mean", mean->speed,
                       mean->file, mean->memory);
}

std::string crowd_report(const std::string& level, const CrowdComparison& crowds, bool json) {
    if (json) return as_line(crowd_json(level, crowds));
    constexpr std::string_view text_row = "{:27} {:>14} {:>15} {:>15} {:>15}\n";
    std::string table =
        fmt::format(text_row, level, "arrived", "last arrival", "deepest overlap", "us/agent-step");
    const auto add = [&](const std::string& name, const CrowdFigures& side) {
        table += fmt::format("{:27} {:>14} {:13.2f} s {:14.1f}% {:15.3f}\n", name,
                             fmt::format("{} of {}", side.arrived, crowds.walkers),
                             side.last_arrival, 100 * side.deepest_overlap, side.step_us);
    };
    add("Taut", crowds.taut);
    if (crowds.detour.empty())
        return table + fmt::format("DetourCrowd cannot run this: {}\n", crowds.detour_refusal);
    for (const DetourCrowdRun& run : crowds.detour) add("DetourCrowd, " + run.setup, run.figures);
    const BestDetourRuns best = best_of(crowds.detour);
    add("DetourCrowd's best",
        {best.arrived.figures.arrived, best.last_arrival.figures.last_arrival,
         best.deepest_overlap.figures.deepest_overlap, best.step_us.figures.step_us});
    table += fmt::format(text_row, "  which is with", best.arrived.setup, best.last_arrival.setup,
                         best.deepest_overlap.setup, best.step_us.setup);
    return table + fmt::format("Taut takes {:.3f} of DetourCrowd's time at its quickest\n",
                               crowds.taut.step_us / best.step_us.figures.step_us);
}

} // namespace taut::bench
