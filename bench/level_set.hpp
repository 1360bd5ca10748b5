#pragma once

// Turns taut-bench's arguments into the list of levels to measure. An argument may be a level file,
// a folder of levels, a dungeon recipe, or a set, which is a TOML file that lists levels and
// recipes with their settings. docs/benchmarks.md shows a set.

#include "bake/settings/settings.hpp"
#include "maps/dungeon/recipe.hpp"
#include "maps/formats.hpp"
#include "maps/parsing/files.hpp"

namespace taut::bench {

struct SeededRecipe {
    maps::dungeon::Recipe recipe;
    std::uint64_t seed = 1;
};

// A level of open_levels.hpp.
struct OpenLevel {
    std::string kind; // "valley", "forest" or "speckled".
    int width = 0;
    std::uint64_t seed = 1;
};

// How many of each feature to add to a level. See features.hpp.
struct Features {
    std::uint32_t doors = 0;
    std::uint32_t links = 0;
    std::uint32_t regions = 0;
    std::uint32_t obstacles = 0;

    friend bool operator==(Features, Features) = default;
};
constexpr Features max_features{10'000, 10'000, 200, 10'000};

// One level to measure.
struct LevelEntry {
    std::string name; // Labels its results, and matches it in a baseline.
    // A file to read, or a level to generate.
    std::variant<std::filesystem::path, SeededRecipe, OpenLevel> source;
    bake::Settings settings{};
    std::filesystem::path scenario{};     // A query file to sample, or empty for random queries.
    std::optional<std::size_t> queries{}; // How many queries to time, if the set says.
    Features features{};
};

// With no files, returns the built-in set of dungeons. `settings` are the defaults, which a set may
// override. A repeated name gets a number after it. Throws InputError.
std::vector<LevelEntry> entries_of(const maps::Files& files, const bake::Settings& settings);

// The game set (game_set.toml). Its files are looked for anywhere under `folder`, and a level whose
// file is not there fails when it is read.
std::vector<LevelEntry> game_set_entries(const std::filesystem::path& folder,
                                         const bake::Settings& settings);

// Reads or generates the level. Throws InputError.
maps::AnyLevel level_of(const LevelEntry& entry);

} // namespace taut::bench
