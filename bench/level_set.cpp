#include "bench/level_set.hpp"

#include "bake/settings/read_settings.hpp"
#include "bench/open_levels.hpp"
#include "bench/recipes.hpp"
#include "maps/dungeon/generate.hpp"
#include "maps/formats.hpp"
#include "maps/parsing/json.hpp"

#include <fstream>

namespace taut::bench {
namespace {

using maps::InputError;
using FilePath = std::filesystem::path;

// A level takes its queries from LEVEL.scen, if that file exists.
LevelEntry level_entry(const FilePath& file, std::string name, const bake::Settings& settings) {
    const FilePath scenario = file.string() + ".scen";
    return {std::move(name), file, settings, exists(scenario) ? scenario : FilePath()};
}

LevelEntry recipe_entry(std::string_view text, const std::string& stem, std::uint64_t seed,
                        double scale, const bake::Settings& settings) {
    return {stem + (scale == 1 ? "" : fmt::format(" x{}", scale)) +
                (seed == 1 ? "" : fmt::format(", seed {}", seed)),
            SeededRecipe{scaled(maps::dungeon::parse_recipe(text), scale), seed}, settings};
}

// Whether a file found in a folder is a level. Mark files, scenes, tilesets and glTF buffers lie
// among levels and share their endings, so .bin and .json files are told apart by their contents.
bool is_level(const FilePath& file) {
    const std::string name = maps::lower_case(file.filename().string());
    if (!maps::has_level_ending(file) || name.ends_with(".marks.geojson") || name.starts_with('.'))
        return false;
    if (name.ends_with(".bin")) {
        std::string magic(4, ' ');
        std::ifstream(file, std::ios::binary).read(magic.data(), 4);
        return magic == "TESM";
    }
    if (!name.ends_with(".json") && !name.ends_with(".jsonl") && !name.ends_with(".ndjson"))
        return true;
    const std::string text = maps::lower_case(maps::with_error_context(
        file.string(), [&] { return maps::read_bytes(file, maps::limits::text_bytes); }));
    return text.find("\"layers\"") != std::string::npos ||
           (text.find("\"coordinates\"") != std::string::npos &&
            text.find("\"agents\"") == std::string::npos);
}

std::vector<LevelEntry> folder_entries(const FilePath& folder, const bake::Settings& settings) {
    std::vector<LevelEntry> entries;
    for (const auto& found : std::filesystem::recursive_directory_iterator(folder)) {
        if (!found.is_directory() && is_level(found))
            entries.push_back(level_entry(
                found, found.path().lexically_relative(folder).generic_string(), settings));
    }
    if (entries.empty()) throw InputError("{}: it holds no levels", folder.string());
    std::ranges::sort(entries, {}, &LevelEntry::name);
    return entries;
}

// Reads the keys that both a whole set and each of its levels may give: "settings", and "queries",
// which is a count or a query file.
void read_shared_keys(maps::TomlReader& table, LevelEntry& entry, const FilePath& folder) {
    constexpr std::int64_t max_queries = 1'000'000;
    if (const toml::node* const settings = table.find("settings"))
        bake::read_settings_table(entry.settings, *settings);
    if (const toml::node* const queries = table.find("queries");
        queries != nullptr && queries->is_string())
        entry.scenario = maps::resolve_path(table.text("queries"), folder);
    else if (queries != nullptr)
        entry.queries = maps::integer_for("queries", *queries, 1, max_queries);
}

LevelEntry open_level_entry(maps::TomlReader& table, const bake::Settings& settings) {
    constexpr int min_width = 16;
    constexpr int max_width = 4096;
    const OpenLevel level{table.text("generate"),
                          static_cast<int>(table.whole("width", 256, min_width, max_width)),
                          static_cast<std::uint64_t>(table.whole("seed", 1, 0, UINT32_MAX))};
    if (level.kind != "valley" && level.kind != "forest" && level.kind != "speckled")
        throw InputError(R"(generate must be "valley", "forest" or "speckled")");
    return {fmt::format("{} {}{}", level.kind, level.width,
                        level.seed == 1 ? "" : fmt::format(", seed {}", level.seed)),
            level, settings};
}

// Reads one [[level]] of a set. `common` has what the whole set gives.
LevelEntry listed_entry(const toml::node& node, const LevelEntry& common, const FilePath& folder) {
    maps::TomlReader table(node);
    const FilePath file = maps::resolve_path(table.text("file"), folder);
    const FilePath recipe = maps::resolve_path(table.text("recipe"), folder);
    if (std::ranges::count_if(std::array{"file", "recipe", "generate"},
                              [&](const char* key) { return !table.text(key).empty(); }) != 1)
        throw InputError("it needs a file, a recipe or a level to generate, and only one of them");
    LevelEntry entry = level_entry(file, table.text("file"), common.settings);
    if (!table.text("generate").empty()) entry = open_level_entry(table, common.settings);
    if (!table.text("recipe").empty()) {
        const auto seed = static_cast<std::uint64_t>(table.whole("seed", 1, 0, UINT32_MAX));
        const double scale = table.number("scale", 1, 1e-3, 1e6);
        entry = maps::parse_file(recipe, [&](std::string_view text) {
            return recipe_entry(text, recipe.stem().string(), seed, scale, common.settings);
        });
    }
    const auto count = [&](const char* key, std::uint32_t most) {
        return static_cast<std::uint32_t>(table.whole(key, 0, 0, most));
    };
    entry.features = {count("doors", max_features.doors), count("links", max_features.links),
                      count("regions", max_features.regions),
                      count("obstacles", max_features.obstacles)};
    entry.queries = common.queries;
    if (!common.scenario.empty()) entry.scenario = common.scenario;
    if (!table.text("name").empty()) entry.name = table.text("name");
    read_shared_keys(table, entry, folder);
    table.finish();
    return entry;
}

// Reads a TOML file, which is a recipe if it has steps, and otherwise a set.
std::vector<LevelEntry> toml_entries(const FilePath& file, std::string_view text,
                                     const bake::Settings& settings) {
    const toml::table root = maps::parse_toml(text);
    if (maps::TomlReader(root).find("step") != nullptr)
        return {recipe_entry(text, file.stem().string(), 1, 1, settings)};
    maps::TomlReader table(root);
    LevelEntry common{"", {}, settings};
    read_shared_keys(table, common, file.parent_path());
    std::vector<LevelEntry> entries;
    for (const toml::node* const node : table.list("level"))
        entries.push_back(
            maps::with_error_context(fmt::format("level {}", entries.size() + 1), [&] {
                return listed_entry(*node, common, file.parent_path());
            }));
    table.finish();
    if (entries.empty()) throw InputError("it lists no [[level]]");
    return entries;
}

std::vector<LevelEntry> entries_in(const FilePath& file, const bake::Settings& settings) {
    if (is_directory(file)) return folder_entries(file, settings);
    if (maps::lower_case(file.extension().string()) != ".toml")
        return {level_entry(file, file.filename().string(), settings)};
    return maps::parse_file(
        file, [&](std::string_view text) { return toml_entries(file, text, settings); });
}

} // namespace

std::vector<LevelEntry> entries_of(const maps::Files& files, const bake::Settings& settings) {
    if (files.empty()) {
        return {recipe_entry(small_recipe, "small", 1, 1, settings),
                recipe_entry(corners_recipe, "corners", 1, 1, settings),
                recipe_entry(sprawl_recipe, "sprawl", 1, 1, settings),
                recipe_entry(sprawl_recipe, "sprawl", 1, 3, settings),
                recipe_entry(sprawl_recipe, "sprawl", 1, 10, settings)};
    }
    std::vector<LevelEntry> entries;
    std::map<std::string, int> name_counts;
    for (const FilePath& file : files) {
        for (LevelEntry& entry : entries_in(file, settings)) {
            if (const int count = ++name_counts[entry.name]; count > 1)
                entry.name += fmt::format(" ({})", count);
            entries.push_back(std::move(entry));
        }
    }
    return entries;
}

std::vector<LevelEntry> game_set_entries(const FilePath& folder, const bake::Settings& settings) {
    if (!is_directory(folder)) throw InputError("{}: there is no such folder", folder.string());
    std::map<FilePath, FilePath> files;
    for (const auto& found : std::filesystem::recursive_directory_iterator(folder)) {
        FilePath& known = files[found.path().filename()];
        if (known.empty() || found.path() < known) known = found.path();
    }
    std::vector<LevelEntry> entries = toml_entries(folder / "game set", game_set, settings);
    for (LevelEntry& entry : entries) {
        auto* const file = std::get_if<FilePath>(&entry.source);
        if (file != nullptr && files.contains(file->filename())) *file = files[file->filename()];
    }
    return entries;
}

maps::AnyLevel level_of(const LevelEntry& entry) {
    if (const auto* const open = std::get_if<OpenLevel>(&entry.source)) {
        if (open->kind == "valley") return valley(open->width, open->seed);
        return open->kind == "forest" ? forest(open->width, open->seed)
                                      : speckled_tiles(open->width, open->seed);
    }
    if (const auto* const seeded = std::get_if<SeededRecipe>(&entry.source))
        return maps::with_error_context(
            entry.name, [&] { return generate(seeded->recipe, seeded->seed).level; });
    return maps::read_level(std::get<FilePath>(entry.source), nullptr,
                            entry.settings.read_options());
}

} // namespace taut::bench
