#pragma once

// Declares the subcommands of `taut`. Each has a struct of parsed options, which main.cpp fills in,
// and an overload of `run` in a source file of its own. `run` prints its result and returns, or
// throws an exception that names the file at fault.
//
// An empty file name means that the option was not given. An empty profile name means the map's
// first profile.

#include "bake/settings/settings.hpp"
#include "maps/scenes/query_file.hpp"
#include "tools/pictures/picture.hpp"

#include <filesystem>
#include <optional>

namespace taut::cli {

using FileName = std::filesystem::path;

struct BakeCommand {
    std::vector<FileName> levels;
    FileName output;
    FileName depfile;
    FileName config; // The settings file, which `profiles` was read from.
    std::vector<FileName> marks;
    FileName saved_config; // Where to write the settings that were used.
    std::vector<bake::Settings> profiles;
    int threads = 0; // The most to use, or 0 for every core.
    bool full_report = false;
    bool quiet = false;
    std::optional<double> chunk_size; // If it is set, the levels are cut into chunk files.
    std::vector<std::pair<std::int64_t, std::int64_t>> chunks; // Which of them, or none for all.
};

inline void print_warnings(const FileName& file, const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings)
        fmt::print(stderr, "taut: warning: {}: {}\n", file.string(), warning);
}

struct InfoCommand {
    FileName map;
    std::string profile;
    bool json = false;
};

struct CheckCommand {
    FileName map;
    FileName level; // The source triangles to measure a 3D map against.
};

struct UpgradeCommand {
    FileName map;
    FileName output;
};

enum class ExportFormat : std::uint8_t { detour, obj, geojson, glb };

struct ExportCommand {
    FileName map;
    std::string profile;
    FileName output;
    ExportFormat format = ExportFormat::detour;
    std::optional<double> tile_size;      // The width of a Detour tile, in level units.
    std::optional<maps::Position> origin; // The point that becomes Detour's origin.
};

// The options with which `taut path` and `taut render` ask for paths.
struct PathQueryOptions {
    std::optional<maps::Position> from;
    std::optional<maps::Position> to;
    FileName queries;     // A file of starts and goals.
    FileName obstacles;   // A GeoJSON file of run-time obstacles.
    bool partial = false; // Whether to go as near as possible to an unreachable goal.
    double slack = 0;     // As in `Query`.
    std::string profile;
    std::vector<std::string> closed; // The names of gates to close.
    std::vector<std::string> opened; // The names of gates to open.
    std::vector<std::string> via;    // The named nodes that each path must go through.
    bake::Table<double> costs;       // Cost rates, by the name of the terrain.
};

struct PathCommand {
    FileName map;
    PathQueryOptions path_options;
    bool follow_ground = false;
    bool json = false;
};

struct SimulateCommand {
    FileName map;
    FileName scene;
    FileName trace;
    FileName events;
    std::string profile;
    int threads = 1; // The most to use.
};

struct RenderCommand {
    FileName map;
    FileName output;
    PathQueryOptions path_options;
    FileName trace;
    tools::PictureOptions picture;
    std::optional<bool> shows_mesh; // These two are set only if a flag says.
    std::optional<bool> shows_network;
    bool shows_marks = true;
};

struct GenerateCommand {
    FileName recipe;
    FileName output;
    FileName trace;
    std::uint32_t seed = 1;
    double scale = 1; // Multiplies the area, and the numbers of rooms and obstacles.
};

void run(const BakeCommand& command);
void run(const GenerateCommand& command);
void run(const InfoCommand& command);
void run(const CheckCommand& command);
void run(const ExportCommand& command);
void run(const PathCommand& command);
void run(const SimulateCommand& command);
void run(const RenderCommand& command);
void run(const UpgradeCommand& command);

} // namespace taut::cli
