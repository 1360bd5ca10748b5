// The entry point of `taut`. It declares every subcommand's options and checks how they combine,
// and then calls the `run` for that command (see commands.hpp). All the declarations are in this
// one file because CLI11 is slow to compile.

#include "bake/settings/read_settings.hpp"
#include "maps/text/lines.hpp"
#include "tools/cli/commands.hpp"
#include "tools/common/flags.hpp"
#include "tools/settings/reference.hpp"

namespace taut::cli {
namespace {

// Creates the object that a subcommand's options are parsed into, and has CLI11 call `action` on it
// if the subcommand is used. The callback owns the object, so the reference is valid as long as
// `app` is.
template <class T> T& bind_options(CLI::App& app, std::function<void(T&)> action) {
    const auto value = std::make_shared<T>();
    app.callback([value, action = std::move(action)] { action(*value); });
    return *value;
}

// Binds a command that needs no checks between parsing and running.
template <class Command> Command& bind_command(CLI::App& app) {
    return bind_options<Command>(app, [](Command& command) { run(command); });
}

CLI::Option* add_file(CLI::App& app, const std::string& name, FileName& file,
                      const std::string& help) {
    return app.add_option(name, file, help)->type_name("FILE")->check(tools::not_empty);
}

void add_map(CLI::App& app, FileName& map) {
    add_file(app, "MAP", map, "A baked .taut file")->required();
}

void add_profile(CLI::App& app, std::string& profile) {
    app.add_option("--profile", profile, "The size of agent; by default the map's first")
        ->type_name("NAME")
        ->check(tools::not_empty);
}

// Adds a repeatable flag that takes one name each time.
void add_names(CLI::App& app, const std::string& flag, std::vector<std::string>& names,
               const std::string& help) {
    app.add_option_function<std::string>(
           flag, [&names](const std::string& name) { names.push_back(name); }, help + "; repeats")
        ->type_name("NAME")
        ->trigger_on_parse();
}

CLI::Option* add_position(CLI::App& app, const std::string& name,
                          std::optional<maps::Position>& position, const std::string& help) {
    const auto on_value = [&position, name](const std::string& text) {
        position = maps::as_position(text);
        if (!position)
            throw CLI::ValidationError(name, "must be X,Y or X,Y,Z, not " + maps::quote(text));
    };
    return app.add_option_function<std::string>(name, on_value, help)->type_name("X,Y[,Z]");
}

void add_path_options(CLI::App& app, PathQueryOptions& path_options) {
    CLI::Option* const from = add_position(app, "--from", path_options.from, "The start of a path");
    CLI::Option* const to = add_position(app, "--to", path_options.to, "Its goal");
    from->needs(to);
    to->needs(from);
    add_file(app, "--queries", path_options.queries,
             "Rows of a start and a goal, as plain numbers; or a .scen file")
        ->excludes(from);
    add_file(app, "--obstacles", path_options.obstacles, "GeoJSON obstacles to add at run time");
    app.add_flag("--partial", path_options.partial,
                 "Go as near as possible to a goal that cannot be reached");
    app.add_option("--slack", path_options.slack,
                   "Accept a path that costs up to 1 + this times the best")
        ->type_name("S");
    add_profile(app, path_options.profile);
    add_names(app, "--close", path_options.closed, "Close a door or a link");
    add_names(app, "--open", path_options.opened, "Open one, as a key would");
    add_names(app, "--via", path_options.via, "Go through a named node");
    tools::add_table_flag<double>(
        app, "--cost", "A terrain's rate, or impassable; repeats",
        [&path_options](const std::string& entry) { bake::set_entry(path_options.costs, entry); });
}

// The largest --threads that is accepted. The work is limited to the number of cores anyway.
constexpr int max_threads = 4096;

std::pair<std::int64_t, std::int64_t> parse_chunk(std::string_view text) {
    const auto number = [](std::string_view word) {
        constexpr std::int64_t limit = 1'000'000'000;
        return maps::integer_for("each of X,Y", maps::trimmed(word), -limit, limit);
    };
    try {
        const std::size_t comma = text.find(',');
        return {number(text.substr(0, comma)),
                number(comma == std::string_view::npos ? "" : text.substr(comma + 1))};
    } catch (const maps::InputError& error) {
        throw CLI::ValidationError("--chunk", error.what());
    }
}

void declare_bake(CLI::App& app) {
    struct BakeArguments {
        BakeCommand command;
        tools::SettingsFlags flags;
    };
    auto& [command, flags] = bind_options<BakeArguments>(app, [](BakeArguments& options) {
        if (options.command.levels.size() > 1 && !options.command.saved_config.empty())
            throw CLI::ValidationError("--save-config", "takes one level");
        options.command.config = options.flags.config;
        options.command.profiles = options.flags.resolve();
        run(options.command);
    });
    app.add_option("LEVEL", command.levels,
                   "A flat .geojson, .tmx, .tmj, .json, .map or .mesh; a 3D .obj, .gltf, .glb, "
                   ".fbx, .dae, .stl or .ply; or Detour's .bin")
        ->type_name("FILE")
        ->check(tools::not_empty)
        ->required();
    add_file(app, "-o,--output", command.output,
             "The map to write, or a folder for maps; by default each is beside its level");
    add_file(app, "--depfile", command.depfile,
             "Also write a Make rule that lists every file read");
    app.add_option("--marks", command.marks,
                   "GeoJSON regions, doors, links and nodes to add; repeats")
        ->type_name("FILE")
        ->check(tools::not_empty)
        ->allow_extra_args(false);
    tools::add_settings_flags(app, flags);
    add_file(app, "--save-config", command.saved_config, "Also write the settings used, as TOML");
    app.add_option("--threads", command.threads, "Use at most this many; the map is the same")
        ->check(CLI::Range(1, max_threads));
    CLI::Option* const chunk_size =
        app.add_option("--chunk-size", command.chunk_size,
                       "Cut the levels, as one world, into chunk files this wide, for streaming")
            ->check(tools::not_empty)
            ->excludes("--save-config");
    const auto add_chunks = [&chunks = command.chunks](const std::vector<std::string>& texts) {
        std::ranges::transform(texts, std::back_inserter(chunks), parse_chunk);
    };
    app.add_option_function<std::vector<std::string>>("--chunk", add_chunks,
                                                      "Bake only this chunk; repeats")
        ->type_name("X,Y")
        ->allow_extra_args(false)
        ->needs(chunk_size);
    app.add_flag("--full-report", command.full_report,
                 "List every island, trap, near miss and dropped piece");
    app.add_flag("-q,--quiet", command.quiet, "Print only warnings and errors");
    app.footer("Example: taut bake castle.geojson --radius 0.5 -o castle.taut");
}

void declare_info(CLI::App& app) {
    auto& command = bind_command<InfoCommand>(app);
    add_map(app, command.map);
    add_profile(app, command.profile);
    app.add_flag("--json", command.json, "Print JSON");
}

void declare_path(CLI::App& app) {
    auto& command = bind_options<PathCommand>(app, [](PathCommand& parsed) {
        if (!parsed.path_options.from && parsed.path_options.queries.empty())
            throw CLI::RequiredError("--queries, or --from with --to,");
        run(parsed);
    });
    add_map(app, command.map);
    add_path_options(app, command.path_options);
    app.add_flag("--follow-ground", command.follow_ground,
                 "Add points so that a 3D path keeps to slopes and steps");
    app.add_flag("--json", command.json, "Print a line of JSON for each path");
    app.footer("Example: taut path castle.taut --from=2,3 --to=-18,7.5");
}

void declare_simulate(CLI::App& app) {
    auto& command = bind_command<SimulateCommand>(app);
    add_map(app, command.map);
    add_file(app, "SCENE", command.scene, "A JSON file of agents")->required();
    add_file(app, "--trace", command.trace, "Write every agent's position at every step, as CSV");
    add_file(app, "--events", command.events, "Write what happened to each agent, as CSV");
    app.add_option("--threads", command.threads, "Use at most this many; the walks are the same")
        ->check(CLI::Range(1, max_threads))
        ->capture_default_str();
    add_profile(app, command.profile);
    app.footer(
        R"(A scene: {"duration": 10, "agents": [{"from": [2, 3], "to": [18, 3], "speed": 3.5}]})");
}

void declare_render(CLI::App& app) {
    // The range of --size, in pixels.
    constexpr int min_picture_size = 64;
    constexpr int max_picture_size = 16384;
    auto& command = bind_options<RenderCommand>(app, [](RenderCommand& parsed) {
        const std::string extension = maps::lower_case(parsed.output.extension().string());
        if (extension != ".png" && extension != ".svg")
            throw CLI::ValidationError("--output", "must end in .png or .svg");
        if (std::isnan(parsed.picture.tilt + parsed.picture.yaw + parsed.picture.below))
            throw CLI::ValidationError("--tilt, --yaw and --below must be numbers");
        parsed.picture.format =
            extension == ".png" ? tools::PictureFormat::png : tools::PictureFormat::svg;
        run(parsed);
    });
    add_map(app, command.map);
    add_file(app, "-o,--output", command.output, "The .png or .svg to write")->required();
    add_path_options(app, command.path_options);
    add_file(app, "--trace", command.trace, "Draw the walks in a trace from `taut simulate`");
    app.add_option("--size", command.picture.size, "The longer side, in pixels")
        ->check(CLI::Range(min_picture_size, max_picture_size))
        ->capture_default_str();
    app.add_flag("--y-down", command.picture.y_down,
                 "Draw y downwards, as a .map file is laid out");
    constexpr double max_tilt = 85;
    app.add_option("--tilt", command.picture.tilt,
                   "3D levels: degrees from straight down. With 0, floors get a panel each")
        ->check(tools::not_empty)
        ->check(CLI::Range(0.0, max_tilt))
        ->capture_default_str();
    app.add_option("--yaw", command.picture.yaw,
                   "3D levels: degrees to turn the level by, if tilted")
        ->check(tools::not_empty)
        ->check(CLI::Range(-360.0, 360.0))
        ->capture_default_str();
    app.add_option("--below", command.picture.below,
                   "3D levels: cut away what is above this height, if tilted")
        ->check(tools::not_empty);
    const auto add_layer = [&](const std::string& name, std::optional<bool>& is_shown,
                               const std::string& what) {
        app.add_flag_callback(
            "--no-" + name, [&is_shown] { is_shown = false; }, "Leave out " + what);
        app.add_flag_callback(
               "--" + name, [&is_shown] { is_shown = true; }, "Draw them even in a tilted view")
            ->excludes("--no-" + name);
    };
    add_layer("mesh", command.shows_mesh, "the triangles");
    add_layer("network", command.shows_network, "the nodes and edges");
    app.add_flag_callback(
        "--no-marks", [&command] { command.shows_marks = false; },
        "Leave out regions, doors, links and named nodes");
    app.footer("Example: taut render castle.taut --from=2,3 --to=18,7 -o castle.png");
}

void declare_check(CLI::App& app) {
    auto& command = bind_command<CheckCommand>(app);
    add_map(app, command.map);
    add_file(app, "--level", command.level,
             "Also measure a 3D map's clearance and heights against these triangles");
}

void declare_export(CLI::App& app) {
    auto& command = bind_options<ExportCommand>(app, [](ExportCommand& parsed) {
        const std::string extension = maps::lower_case(parsed.output.extension().string());
        const std::map<std::string, ExportFormat> formats{{".bin", ExportFormat::detour},
                                                          {".glb", ExportFormat::glb},
                                                          {".obj", ExportFormat::obj},
                                                          {".geojson", ExportFormat::geojson}};
        if (!formats.contains(extension))
            throw CLI::ValidationError("--output", "must end in .bin, .glb, .obj or .geojson");
        if (extension != ".bin" && (parsed.tile_size || parsed.origin))
            throw CLI::ValidationError("--tile-size and --origin are for a .bin");
        if (parsed.tile_size && !(*parsed.tile_size > 0))
            throw CLI::ValidationError("--tile-size", "must be above 0");
        parsed.format = formats.at(extension);
        run(parsed);
    });
    add_map(app, command.map);
    add_file(app, "-o,--output", command.output,
             "The .bin for Detour, .glb, .obj or .geojson to write")
        ->required();
    add_profile(app, command.profile);
    app.add_option("--tile-size", command.tile_size,
                   "The width of Detour's tiles; by default there are few")
        ->check(tools::not_empty);
    add_position(app, "--origin", command.origin, "The point of the level that is Detour's origin");
    app.footer("Example: taut export castle.taut -o castle.bin");
}

void declare_upgrade(CLI::App& app) {
    auto& command = bind_command<UpgradeCommand>(app);
    add_map(app, command.map);
    add_file(app, "-o,--output", command.output, "The map to write")->required();
    app.footer("Example: taut upgrade old/castle.taut -o castle.taut");
}

void declare_generate(CLI::App& app) {
    auto& command = bind_options<GenerateCommand>(app, [](GenerateCommand& parsed) {
        const std::string extension = maps::lower_case(parsed.output.extension().string());
        if (extension != ".geojson" && extension != ".json")
            throw CLI::ValidationError("--output", "must end in .geojson or .json");
        run(parsed);
    });
    add_file(app, "RECIPE", command.recipe, "A TOML list of steps")->required();
    add_file(app, "-o,--output", command.output, "The GeoJSON level to write")->required();
    app.add_option("--seed", command.seed, "The same seed gives the same level")
        ->check(tools::not_empty)
        ->capture_default_str();
    app.add_option("--scale", command.scale,
                   "Multiply the area, and the numbers of rooms and obstacles")
        ->check(CLI::PositiveNumber)
        ->capture_default_str();
    add_file(app, "--trace", command.trace, "Write where each key place and door went, as CSV");
    app.footer("Example: taut generate maps/recipes/corners.toml --seed 7 -o dungeon.geojson");
}

void declare_tactics(CLI::App& app) {
    auto& flags = bind_options<tools::SettingsFlags>(app, [](tools::SettingsFlags& parsed) {
        fmt::print("{}", tools::tactics_reference(parsed.resolve()[0]));
    });
    add_file(app, "--config", flags.config, "Settings with requirements or a tree of their own");
}

void declare_commands(CLI::App& app) {
    app.description("Bakes game levels into networks of truly shortest paths, and tries them out.");
    app.footer("`taut COMMAND --help` says more. Exit codes: 0 done, 1 bad input or a failed "
               "check, 2 bad usage.");
    app.require_subcommand(0, 1);
    app.callback([&app] {
        if (app.get_subcommands().empty()) throw CLI::RequiredError("A command");
    });
    declare_bake(*app.add_subcommand("bake", "Bake levels into maps"));
    declare_info(*app.add_subcommand("info", "Print a map's settings, counts and sizes"));
    declare_check(
        *app.add_subcommand("check", "Prove that a map's network is clear, whole and shortest"));
    declare_path(*app.add_subcommand("path", "Find shortest paths"));
    declare_simulate(
        *app.add_subcommand("simulate", "Walk a scene's agents, and report how it went"));
    declare_render(*app.add_subcommand("render", "Draw a map, with any paths or walks"));
    declare_export(
        *app.add_subcommand("export", "Write a map's ground for Detour and other tools"));
    declare_upgrade(*app.add_subcommand("upgrade", "Rewrite an older map in the current format"));
    declare_generate(*app.add_subcommand("generate", "Make a dungeon level from a recipe"));
    declare_tactics(*app.add_subcommand(
        "tactics", "Print the requirements and moves that a tree may use, and the tree"));
    app.add_subcommand("settings", "Print the reference page of bake settings")->callback([] {
        fmt::print("{}", tools::settings_reference());
    });
}

} // namespace
} // namespace taut::cli

int main(int argc, char** argv) {
    return taut::tools::run_program("taut", argc, argv, taut::cli::declare_commands);
}
