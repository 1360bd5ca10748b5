// The command line of taut-bench, which bakes each level and times Taut beside Detour on it. This
// file only declares the flags. level_set.hpp turns the arguments into a list of levels, and
// run.hpp measures them. docs/benchmarks.md describes its use.

#include "bench/run.hpp"
#include "tools/common/flags.hpp"

namespace taut::bench {
namespace {

// A CLI11 validator: returns an error message, or empty text if the name is valid.
std::string check_output_name(const std::string& name) {
    const std::string ending = maps::lower_case(std::filesystem::path(name).extension().string());
    return ending == ".json" || ending == ".csv" || ending == ".html"
               ? ""
               : "must end in .json, .csv or .html";
}

// Lists the levels with their settings. A set's own settings override the settings file's, and the
// flags override both. If the file has several profiles, the first is used.
std::vector<LevelEntry> levels_with_settings(const BenchOptions& options,
                                             const tools::SettingsFlags& flags) {
    const bake::Settings settings = flags.resolve()[0];
    std::vector<LevelEntry> entries = options.game_set.empty()
                                          ? entries_of(options.inputs, settings)
                                          : game_set_entries(options.game_set, settings);
    for (LevelEntry& entry : entries) {
        flags.apply(entry.settings);
        if (options.features != Features{}) entry.features = options.features;
    }
    return entries;
}

void declare_flags(CLI::App& app, BenchOptions& options, tools::SettingsFlags& flags) {
    app.description("Bakes each level, then times Taut and Detour on the same queries.");
    app.add_option("LEVEL", options.inputs,
                   "Levels, folders, TOML sets or recipes; by default a built-in set")
        ->type_name("FILE")
        ->check(tools::not_empty);
    app.add_option("--game-set", options.game_set,
                   "Run the game set, whose public levels are somewhere in this folder")
        ->type_name("FOLDER")
        ->check(tools::not_empty)
        ->excludes("LEVEL");
    tools::add_settings_flags(app, flags);
    app.add_option("--queries", options.queries,
                   "Queries a level, from LEVEL.scen or else random; by default 500")
        ->check(CLI::Range(1, 1'000'000));
    app.add_option("--rounds", options.rounds, "Rounds for each side; the median counts")
        ->check(CLI::Range(1, 10'000))
        ->capture_default_str();
    app.add_option("--threads", options.threads,
                   "Bake on at most this many, in Taut and in Recast alike")
        ->check(CLI::Range(1, 4096));
    CLI::Option* const scene =
        app.add_option("--scene", options.scene, "Walk this scene beside DetourCrowd instead")
            ->type_name("FILE");
    const auto add_feature = [&](const char* flag, std::uint32_t Features::*count,
                                 const char* help) {
        app.add_option(flag, options.features.*count, help)
            ->check(CLI::Range(1U, max_features.*count))
            ->excludes(scene);
    };
    add_feature("--doors", &Features::doors,
                "Add this many doors at narrow places, half of them closed");
    add_feature("--links", &Features::links, "Add this many short links, half of them one-way");
    add_feature("--regions", &Features::regions, "Add this many regions of costly terrain");
    add_feature("--obstacles", &Features::obstacles, "Add this many crates as run-time obstacles");
    app.add_flag("--rebuild", options.rebuild,
                 "Also time small changes to each 3D level, beside Recast's rebuild of its tiles")
        ->excludes(scene);
    app.add_option("--export", options.export_folder,
                   "Write each level that has no added features here, for the bindings' benchmarks")
        ->type_name("FOLDER")
        ->check(tools::not_empty)
        ->excludes(scene);
    app.add_flag("--json", options.json, "Print a line of JSON for each level");
    app.add_option("-o,--output", options.outputs,
                   "Also write a .json, a .csv or an .html report; repeats")
        ->type_name("FILE")
        ->check(check_output_name)
        ->allow_extra_args(false)
        ->excludes(scene);
    app.add_option("--baseline", options.baseline,
                   "An earlier run's JSON. Exit 1 if a ratio to Detour is worse")
        ->type_name("FILE")
        ->check(tools::not_empty)
        ->excludes(scene);
    app.add_option("--tolerance", options.tolerance, "The share by which a ratio may be worse")
        ->capture_default_str();
    app.callback([&options, &flags] {
        if (!(options.tolerance >= 0))
            throw CLI::ValidationError("--tolerance", "must be 0 or more");
        run(options, levels_with_settings(options, flags));
    });
}

} // namespace
} // namespace taut::bench

int main(int argc, char** argv) {
    taut::bench::BenchOptions options;
    taut::tools::SettingsFlags flags;
    return taut::tools::run_program("taut-bench", argc, argv, [&](CLI::App& app) {
        taut::bench::declare_flags(app, options, flags);
    });
}
