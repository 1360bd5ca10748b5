#include "bench/run.hpp"

#include "bake/common/stopwatch.hpp"
#include "bench/baseline.hpp"
#include "bench/binding_case.hpp"
#include "bench/features.hpp"
#include "bench/html_report.hpp"
#include "bench/queries.hpp"
#include "tools/common/output_file.hpp"
#include "tools/jobs/tbb_jobs.hpp"

#include <tbb/task_arena.h>

#include <deque>

namespace taut::bench {
namespace {

// For each level, unless the flags or the set give a count. The help for --queries states it.
constexpr std::size_t default_query_count = 500;

std::string ending_of(const std::filesystem::path& file) {
    return maps::lower_case(file.extension().string());
}

// Bakes a level, and measures it as the flags ask. The query benchmark returns a row. The crowd
// benchmark prints its own report, and returns nothing.
std::optional<ResultRow> measure(const BenchOptions& options, const LevelEntry& entry,
                                 const maps::AnyLevel& level, double seconds_to_read) {
    const bake::Stopwatch stopwatch;
    const bake::Baked baked = bake::bake(level, entry.settings);
    ResultRow row{entry.name, seconds_to_read + stopwatch.seconds(), {}};
    const Profile& profile = baked.map.profile();
    row.radius = profile.radius();
    if (!options.scene.empty()) {
        const auto crowds = maps::parse_file(options.scene, [&](std::string_view text) {
            return compare_crowds(baked.map, maps::parse_scene(text), options.rounds);
        });
        fmt::print("{}", crowd_report(entry.name, crowds, options.json));
        return std::nullopt;
    }
    const auto queries =
        queries_for(entry.scenario, profile,
                    options.queries.value_or(entry.queries.value_or(default_query_count)));
    if (entry.features != Features{}) {
        auto [features, comparison] = compare_with_features(
            level, entry.settings, profile, entry.features, queries, options.rounds);
        row.features = features;
        row.comparison = std::move(comparison);
    } else {
        if (std::holds_alternative<maps::Model>(level))
            row.bakes = compare_bakes(level, entry.settings, options.rounds);
        // Recast's mesh has no leaps and no terrains, so where those count, Detour gets Taut's.
        const bool is_plain = !has_leaps(profile) && entry.settings.costs.value.empty();
        const DetourLevel detour = row.bakes && is_plain
                                       ? detour_level_from_file(profile, row.bakes->navmesh)
                                       : export_for_detour(profile);
        row.comparison = compare_queries(baked, detour, queries, options.rounds);
        if (!options.export_folder.empty())
            write_binding_case(options.export_folder,
                               {row, level, entry.settings, baked, detour, queries},
                               options.rounds);
    }
    if (const auto* const model = std::get_if<maps::Model>(&level);
        options.rebuild && model != nullptr)
        row.rebuilds = compare_rebuilds(*model, entry.settings, profile);
    else if (options.rebuild)
        fmt::print(stderr, "taut-bench: warning: {}: --rebuild needs a 3D level's triangles\n",
                   entry.name);
    if (std::ranges::count(options.outputs, ".html", ending_of) > 0) {
        const auto* const flat = std::get_if<maps::Level>(&level);
        row.thumbnail = thumbnail_of(profile, flat != nullptr && flat->is_y_down);
    }
    return row;
}

// Reads or generates the level, and then measures it.
std::optional<ResultRow> measure(const BenchOptions& options, const LevelEntry& entry) {
    const bake::Stopwatch stopwatch;
    const maps::AnyLevel level = level_of(entry);
    // Reading a file counts towards the bake's time, but generating a level does not.
    const double seconds =
        std::holds_alternative<std::filesystem::path>(entry.source) ? stopwatch.seconds() : 0;
    return maps::with_error_context(entry.name,
                                    [&] { return measure(options, entry, level, seconds); });
}

// Prints each row as it is measured. A level that fails adds its error to `remarks`, unless it is
// the only level, when the error is thrown.
std::vector<ResultRow> measure_all(const BenchOptions& options,
                                   const std::vector<LevelEntry>& entries,
                                   std::vector<std::string>& remarks) {
    std::vector<ResultRow> rows;
    for (const LevelEntry& entry : entries) {
        try {
            std::optional<ResultRow> row = measure(options, entry);
            if (row && !options.json && rows.empty()) fmt::print("{}", table_header_row());
            if (row) fmt::print("{}", options.json ? json_line(*row) : table_line(*row));
            if (row) rows.push_back(std::move(*row));
            std::fflush(stdout);
        } catch (const maps::InputError& error) {
            if (entries.size() == 1) throw;
            fmt::print(stderr, "taut-bench: {}\n", remarks.emplace_back(error.what()));
        }
    }
    if (!options.json) fmt::print("{}", table_summary(rows));
    return rows;
}

// The outputs are opened before anything is measured, so that a long run is not lost to a bad name.
// An output that would overwrite an input is refused.
std::deque<tools::OutputFile> open_outputs(const BenchOptions& options,
                                           const std::vector<LevelEntry>& entries) {
    maps::Files inputs = options.inputs;
    inputs.push_back(options.baseline);
    for (const LevelEntry& entry : entries) {
        inputs.push_back(entry.scenario);
        if (const auto* const file = std::get_if<std::filesystem::path>(&entry.source))
            inputs.push_back(*file);
    }
    std::deque<tools::OutputFile> files;
    for (const std::filesystem::path& output : options.outputs) {
        tools::refuse_to_overwrite(inputs, output);
        files.emplace_back(output);
    }
    return files;
}

// Checks the rows against the baseline, prints what it finds, and adds each regression to
// `remarks`. Returns the number of regressions.
std::size_t add_regressions(std::vector<std::string>& remarks, const BenchOptions& options,
                            const Baseline& baseline, const std::vector<ResultRow>& rows) {
    const BaselineCheck check = maps::with_error_context(options.baseline.string(), [&] {
        return check_against_baseline(rows, baseline, options.tolerance);
    });
    for (const std::string& note : check.notes)
        fmt::print(stderr, "taut-bench: warning: {}\n", note);
    for (const std::string& regression : check.regressions) {
        fmt::print(stderr, "taut-bench: regression: {}\n", regression);
        remarks.push_back(regression);
    }
    return check.regressions.size();
}

} // namespace

void run(const BenchOptions& options, const std::vector<LevelEntry>& entries) {
    const Baseline baseline =
        options.baseline.empty() ? Baseline() : maps::parse_file(options.baseline, parse_baseline);
    if (!options.baseline.empty() && std::ranges::none_of(entries, [&](const LevelEntry& entry) {
            return baseline.contains(entry.name);
        }))
        throw maps::InputError("{}: none of its levels is in this run", options.baseline.string());
    std::deque<tools::OutputFile> files = open_outputs(options, entries);
    std::vector<std::string> remarks;
    const int cores = tbb::this_task_arena::max_concurrency();
    tbb::task_arena arena(options.threads > 0 ? std::min(options.threads, cores) : cores);
    const tools::BakeThreads bake_threads(options.threads);
    const std::vector<ResultRow> rows =
        arena.execute([&] { return measure_all(options, entries, remarks); });
    const std::size_t failures = remarks.size();
    const std::size_t regressions =
        options.baseline.empty() ? 0 : add_regressions(remarks, options, baseline, rows);
    for (std::size_t i = 0; i < files.size() && !rows.empty(); ++i) {
        const std::string ending = ending_of(options.outputs[i]);
        files[i].write(ending == ".html"  ? html_report(rows, remarks)
                       : ending == ".csv" ? csv_table(rows)
                                          : json_list(rows));
        files[i].commit();
    }
    if (failures > 0)
        throw maps::InputError("{} of {} levels were not measured", failures, entries.size());
    if (regressions > 0)
        throw maps::InputError("{} of the ratios fell short of the baseline's", regressions);
}

} // namespace taut::bench
