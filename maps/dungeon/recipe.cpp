#include "maps/dungeon/recipe.hpp"

#include "maps/text/rates.hpp"
#include "maps/text/toml.hpp"

#include <algorithm>
#include <cmath>

namespace taut::maps::dungeon {
namespace {

constexpr int max_side = 4096;       // Of the grid, in cells.
constexpr int max_count = 1'000'000; // Rooms or pillars in one step.

constexpr int min_side = 5; // Of the grid, in cells.
// The sizes that a recipe may give its rooms, in cells, and the range if it gives none.
constexpr int min_room_side = 3;
constexpr int max_room_side = 256;
constexpr int default_min_room_side = 4;
constexpr int default_max_room_side = 8;

// In the level's units.
constexpr double default_cell_width = 2;
constexpr double min_cell_width = 1e-3;
constexpr double max_cell_width = 1e5;

// Reads a list of exactly `count` integers, each within the range.
std::vector<int> numbers_in(TomlReader& entries, const std::string& key, std::size_t count, int min,
                            int max) {
    std::vector<int> numbers;
    for (const toml::node* const node : entries.list(key))
        numbers.push_back(static_cast<int>(integer_for(key, *node, min, max)));
    if (numbers.size() != count)
        throw InputError("{} must be a list of {} whole numbers", key, count);
    return numbers;
}

std::string name_in(TomlReader& entries) {
    std::string name = checked_name(entries.text("name"));
    if (name.empty()) throw InputError("it needs a name");
    return name;
}

std::vector<std::string> sections_in(TomlReader& entries) {
    std::vector<std::string> names;
    for (const toml::node* const node : entries.list("between"))
        names.push_back(text_for("a section", *node));
    if (names.size() == 1) throw InputError("between must name two sections or more");
    return names;
}

Restrict restrict_from(TomlReader& entries) {
    if (entries.find("area") == nullptr) return {name_in(entries), std::nullopt};
    const std::vector<int> box = numbers_in(entries, "area", 4, 0, max_side);
    return {name_in(entries), CellRect{{box[0], box[1]}, {box[0] + box[2], box[1] + box[3]}}};
}

AddRooms rooms_from(TomlReader& entries) {
    AddRooms rooms{entries.whole("count", 1, 1, max_count),
                   {},
                   default_min_room_side,
                   default_max_room_side,
                   checked_name(entries.text("name")),
                   checked_name(entries.text("terrain"))};
    // The words are in the order of `RoomShape`.
    for (const toml::node* const node : entries.list("shapes"))
        rooms.shapes.push_back(static_cast<RoomShape>(
            choice_for("a shape", *node, {"rectangle", "round", "diamond", "cave", "nested"})));
    if (rooms.shapes.empty()) rooms.shapes = {RoomShape::rectangle};
    if (entries.find("size") != nullptr) {
        const std::vector<int> size = numbers_in(entries, "size", 2, min_room_side, max_room_side);
        std::tie(rooms.min_size, rooms.max_size) = std::minmax(size[0], size[1]);
    }
    return rooms;
}

AddDoor door_from(TomlReader& entries) {
    AddDoor door{name_in(entries), sections_in(entries), entries.flag("open", true)};
    if (door.between.size() != 2) throw InputError("between must name two sections");
    return door;
}

RecipeStep step_from(const toml::node& node, std::size_t number) {
    const std::vector<std::string> verbs{"restrict", "lift",    "rooms", "connect",
                                         "door",     "scatter", "place"};
    RecipeStep step{fmt::format("step {} (line {})", number, node.source().begin.line), Lift{}};
    // The label is copied, because it is replaced inside once the verb is known.
    with_error_context(std::string(step.label), [&] {
        TomlReader entries(node);
        const std::string& verb = verbs[choice_for("do", entries.need("do"), verbs)];
        step.label = fmt::format("step {} ({}, line {})", number, verb, node.source().begin.line);
        if (verb == "restrict") step.action = restrict_from(entries);
        if (verb == "rooms") step.action = rooms_from(entries);
        if (verb == "door") step.action = door_from(entries);
        if (verb == "scatter") step.action = Scatter{entries.whole("count", 1, 1, max_count)};
        if (verb == "place") step.action = AddPlace{name_in(entries)};
        if (verb == "connect") {
            step.action = Connect{entries.choice("passages", {"straight", "wandering"}) == 1,
                                  entries.choice("layout", {"chain", "loop"}) == 1,
                                  entries.flag("sealed", false), sections_in(entries)};
        }
        entries.finish();
    });
    return step;
}

} // namespace

Recipe parse_recipe(std::string_view text) {
    const toml::table root = parse_toml(text);
    TomlReader entries(root);
    const std::vector<int> size = numbers_in(entries, "size", 2, min_side, max_side);
    Recipe recipe{{size[0], size[1]},
                  entries.number("cell", default_cell_width, min_cell_width, max_cell_width),
                  {}};
    for (const toml::node* const step : entries.list("step"))
        recipe.steps.push_back(step_from(*step, recipe.steps.size() + 1));
    entries.finish();
    return recipe;
}

Recipe scaled(Recipe recipe, double scale) {
    const double linear_scale = std::sqrt(scale);
    if (!(scale > 0 && linear_scale * std::max(recipe.size.x, recipe.size.y) <= max_side))
        throw InputError("at a scale of {} the dungeon is not from 1 to the limit of {} cells wide",
                         scale, max_side);
    const auto stretched = [&](CellCoord cell) {
        return CellCoord{static_cast<int>(cell.x * linear_scale),
                         static_cast<int>(cell.y * linear_scale)};
    };
    const auto multiplied = [&](std::int64_t count) {
        return std::max<std::int64_t>(1, std::llround(static_cast<double>(count) * scale));
    };
    recipe.size = stretched(recipe.size);
    // Whether rooms have been multiplied since the latest new section began. Pillars are multiplied
    // only then, since otherwise they would have no more space than before.
    bool rooms_were_multiplied = false;
    for (RecipeStep& step : recipe.steps) {
        if (auto* const section = std::get_if<Restrict>(&step.action);
            section != nullptr && section->area)
            section->area = CellRect{stretched(section->area->low), stretched(section->area->high)};
        if (const auto* const section = std::get_if<Restrict>(&step.action))
            rooms_were_multiplied = rooms_were_multiplied && !section->area;
        // A room with a name is one of a kind, so its count stays.
        if (auto* const rooms = std::get_if<AddRooms>(&step.action);
            rooms != nullptr && rooms->name.empty()) {
            rooms->count = multiplied(rooms->count);
            rooms_were_multiplied = true;
        }
        if (auto* const scatter = std::get_if<Scatter>(&step.action);
            scatter != nullptr && rooms_were_multiplied)
            scatter->count = multiplied(scatter->count);
    }
    return recipe;
}

} // namespace taut::maps::dungeon
