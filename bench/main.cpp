#include "bake/cli/flags.hpp"
#include "bake/names.hpp"
#include "bake/stopwatch.hpp"
#include "bench/marked.hpp"
#include "bench/queries.hpp"
#include "bench/table.hpp"
#include "maps/formats.hpp"
#include "maps/input.hpp"

namespace taut::bench {
namespace {

struct Options {
    std::vector<std::filesystem::path> levels;
    cli::SettingsFlags settings;
    std::filesystem::path scene;
    std::uint32_t obstacles = 0;
    std::size_t doors = 0;
    std::size_t regions = 0;
    int queries = 500;
    int rounds = 9;
    bool json = false;
};

// With regions, it is timed with the rates as the profile's own, and as the query's.
std::string marked_report(const Options& options, const std::string& name,
                          const maps::AnyLevel& level, bake::Settings settings,
                          const Profile& plain, std::vector<Query> queries) {
    maps::Marks marks = doors_for(plain, queries, options.doors);
    append(marks, regions_for(plain, options.regions));
    std::map<std::string, double> rates;
    for (const maps::RegionMark& region : marks.regions)
        rates[region.terrain] = region_rates().at(region.terrain);
    const bake::Baked unpriced = bake::bake(level, marks, {settings});
    settings.costs.value = rates;
    const bake::Baked priced = bake::bake(level, marks, {settings});
    const DetourLevel peer = exported(priced.map.profile());
    MarkedFigures figures{marks.doors.size(),
                          marks.regions.size(),
                          compare(priced, peer, queries, options.rounds),
                          {}};
    const auto costs = bake::costs_named(unpriced.map.marks(), rates);
    for (Query& query : queries) query.costs = costs;
    if (!rates.empty()) figures.by_query = compare(unpriced, peer, queries, options.rounds);
    return bench::marked_report(name, figures, options.json);
}

void run(const Options& options) {
    const bake::Settings settings = options.settings.resolve()[0];
    std::vector<Row> rows;
    for (const std::filesystem::path& level : options.levels) {
        const bake::Stopwatch stopwatch;
        const maps::AnyLevel shapes = maps::read_level(level);
        const bake::Baked baked =
            maps::at_place(level.string(), [&] { return bake::bake(shapes, settings); });
        const double seconds = stopwatch.seconds();
        const Profile& profile = baked.map.profile();
        const std::string name = level.filename().string();
        const auto queries = [&] {
            return queries_for(level, profile, static_cast<std::size_t>(options.queries));
        };

        if (!options.scene.empty()) {
            const auto crowds = maps::parse_file(options.scene, [&](std::string_view text) {
                return compare_crowds(baked.map, maps::parse_scene(text), options.rounds);
            });
            fmt::print("{}", crowd_report(name, crowds, options.json));
        } else if (options.doors + options.regions > 0) {
            fmt::print("{}", maps::at_place(level.string(), [&] {
                           return marked_report(options, name, shapes, settings, profile,
                                                queries());
                       }));
        } else if (options.obstacles > 0) {
            const auto crates = maps::at_place(level.string(), [&] {
                return time_crates(profile, options.obstacles, queries(), options.rounds);
            });
            fmt::print("{}", crate_report(name, crates, options.json));
        } else {
            Row& row = rows.emplace_back(Row{name, seconds, {}});
            maps::at_place(level.string(), [&] {
                if (std::holds_alternative<maps::Model>(shapes))
                    row.bakes = compare_bakes(shapes, settings, options.rounds);
                row.comparison = compare(
                    baked, row.bakes ? beside(profile, row.bakes->navmesh) : exported(profile),
                    queries(), options.rounds);
            });
            if (!options.json && rows.size() == 1) fmt::print("{}", table_heading());
            fmt::print("{}", options.json ? json_line(rows.back()) : table_line(rows.back()));
        }
        std::fflush(stdout);
    }
    if (!options.json) fmt::print("{}", table_summary(rows));
}

void declare(CLI::App& app, Options& options) {
    app.description("Bakes each level, then times Taut and Detour on the same queries.");
    app.add_option("LEVEL", options.levels,
                   "Levels. Queries come from LEVEL.scen, or else are random")
        ->required();
    cli::add_settings_flags(app, options.settings);
    app.add_option("--queries", options.queries, "Queries a level")
        ->check(CLI::Range(1, 1'000'000))
        ->capture_default_str();
    app.add_option("--rounds", options.rounds, "Rounds for each side; the median counts")
        ->check(CLI::Range(1, 10'000))
        ->capture_default_str();
    CLI::Option* const scene =
        app.add_option("--scene", options.scene, "Walk this scene beside DetourCrowd instead")
            ->type_name("FILE");
    app.add_option("--obstacles", options.obstacles,
                   "Time queries among this many random crates instead")
        ->check(CLI::Range(1, 10'000))
        ->excludes(scene);
    app.add_option("--doors", options.doors,
                   "Add this many doors at narrow places, half of them closed")
        ->check(CLI::Range(1, 10'000))
        ->excludes(scene, "--obstacles");
    app.add_option("--regions", options.regions, "Add this many regions of costly terrain")
        ->check(CLI::Range(1, 200))
        ->excludes(scene, "--obstacles");
    app.add_flag("--json", options.json, "Print a line of JSON for each level");
    app.callback([&options] { run(options); });
}

} // namespace
} // namespace taut::bench

int main(int argc, char** argv) {
    taut::bench::Options options;
    return taut::cli::run_program("taut-bench", argc, argv,
                                  [&](CLI::App& app) { taut::bench::declare(app, options); });
}
