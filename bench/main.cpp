#include "bake/cli/flags.hpp"
#include "bake/stopwatch.hpp"
#include "bench/queries.hpp"
#include "bench/table.hpp"
#include "maps/formats.hpp"
#include "maps/input.hpp"

namespace taut::bench {
namespace {

struct Options {
    std::vector<std::filesystem::path> levels;
    cli::SettingsFlags settings;
    int queries = 500;
    int rounds = 9;
    bool json = false;
};

Row measure(const std::filesystem::path& level, const bake::Settings& settings,
            const Options& options) {
    const bake::Stopwatch stopwatch;
    const maps::Level shapes = maps::read_level(level);
    const bake::Baked baked =
        maps::at_place(level.string(), [&] { return bake::bake(shapes, settings); });
    const double seconds = stopwatch.seconds();
    auto queries =
        queries_for(level, baked.map.profile(), static_cast<std::size_t>(options.queries));
    return {level.filename().string(), seconds, compare(baked, std::move(queries), options.rounds)};
}

void run(const Options& options) {
    const bake::Settings settings = options.settings.resolve();
    std::vector<Row> rows;
    for (const std::filesystem::path& level : options.levels) {
        rows.push_back(measure(level, settings, options));
        if (!options.json && rows.size() == 1) fmt::print("{}", table_heading());
        fmt::print("{}", options.json ? json_line(rows.back()) : table_line(rows.back()));
        std::fflush(stdout);
    }
    if (!options.json) fmt::print("{}", table_summary(rows));
}

void declare(CLI::App& app, Options& options) {
    app.description(
        "Bakes each level, then times Taut and Detour on the same surface and queries.");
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
