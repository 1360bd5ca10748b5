#pragma once

// The settings of one profile, which are the counterpart of Recast's `rcConfig`. Each setting
// carries its own key, default, range and help text. The command-line flags, the TOML reader and
// writer, the range checks, the viewer's panel and docs/settings.md are all generated from this one
// declaration, by way of `for_each_setting`.

#include "bake/settings/tactics_tree.hpp"
#include "maps/level/limits.hpp"
#include "maps/level/read_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace taut::bake {

// A numeric setting, with an inclusive range. The specialisations below hold other kinds of value.
template <class T> struct Setting {
    const char* key; // Its name, both as a flag and as a TOML key.
    T value;
    T min;
    T max;
    const char* help;
    bool is_given = false; // True if a file or a flag set it, so that it is not just the default.

    // Whether a value is in range, which NaN never is.
    [[nodiscard]] bool allows(T other) const { return other >= min && other <= max; }
    // The error message for a value that is not allowed.
    [[nodiscard]] std::string range_error_message(T other) const {
        return fmt::format("{} must be from {} to {}, not {}", key, min, max, other);
    }
    // The allowed values, as the help shows them.
    [[nodiscard]] std::string range() const { return fmt::format("{} to {}", min, max); }
};

// A setting whose value is one of a fixed list of words.
template <> struct Setting<std::string> {
    const char* key;
    std::string value;
    std::vector<std::string> words;
    const char* help;

    [[nodiscard]] bool allows(const std::string& other) const {
        return std::ranges::count(words, other) > 0;
    }
    [[nodiscard]] std::string range_error_message(const std::string& other) const {
        return fmt::format("{} must be one of {}, not {:?}", key, range(), other);
    }
    [[nodiscard]] std::string range() const { return fmt::to_string(fmt::join(words, ", ")); }
};

using Names = std::vector<std::string>;

// A setting whose value is a list of names.
template <> struct Setting<Names> {
    const char* key;
    Names value;
    const char* help;

    [[nodiscard]] static std::string range() { return "names"; }
};

// A map from names to values, such as from terrains to their costs.
template <class T> using Table = std::map<std::string, T>;

template <class T> struct Setting<Table<T>> {
    const char* key;
    Table<T> value;
    const char* values; // Describes the allowed values, for the help.
    const char* help;

    [[nodiscard]] std::string range() const { return values; }
};

// A setting that is too structured for a flag, and can be given only in a file.
template <class T> struct FileSetting {
    const char* key;
    T value;
    const char* help;

    [[nodiscard]] static std::string range() { return "in a file only"; }
};

// Lengths are in the level's units. Each entry gives the key, the default, the range and the help.
struct Settings {
    Setting<double> radius{
        "radius", 0.4, 0, 1e9,
        "Clearance from every wall, in the level's units. A Tiled map's default is 0.4 of a tile."};
    Setting<double> height{"height", 1.8, 1e-9, 1e9,
                           "3D levels: the headroom that an agent needs."};
    Setting<double> climb{"climb", 0.4, 0, 1e9,
                          "3D levels: the highest step that it takes, up or down."};
    Setting<double> slope{"slope", 45, 0, 85,
                          "3D levels: the steepest ground that it walks on, in degrees."};
    Setting<double> drop{"drop", 0, 0, 1e9,
                         "3D levels: the highest ledge that it drops from. 0 makes no drops."};
    Setting<double> jump{
        "jump", 0, 0, 1e9,
        "3D levels: the widest gap that it jumps, from edge to edge. 0 makes no jumps."};
    Setting<double> leap_cost{
        "leap_cost", 1.25, 1, 1000,
        "3D levels: what a drop or a jump costs, as a multiple of the distance between its ends."};
    Setting<double> steep{"steep", 0, 0, 85,
                          "3D levels: ground that is steeper than this, in degrees, is the terrain "
                          "`steep`. 0 makes none so."};
    Setting<std::string> up{
        "up",
        "auto",
        {"auto", "y", "z"},
        "3D levels: the axis that points up. `auto` is what the file says, and otherwise y."};
    Setting<Names> exclude{"exclude",
                           {},
                           "3D levels: the nodes and materials to leave out. In a name, `*` stands "
                           "for any text and `?` for one character."};
    Setting<Names> only{
        "only", {}, "3D levels: the only nodes and materials to keep, named as for `exclude`."};
    Setting<int> exclude_flags{
        "exclude_flags", 0, 0, 0xFFFF,
        "Detour meshes: a mask, such as 0x10. Polygons with any of its flags are left out."};
    Setting<Names> collision{
        "collision", {}, "Tiled maps: the layers that block, in place of the usual rule."};
    Setting<Table<std::string>> kinds{
        "kinds",
        {},
        "names",
        "GeoJSON and Tiled: the kind that each of a level's own kinds or classes stands for, or "
        "`ignore`."};
    Setting<int> effort{"effort", 100, 0, 10000,
                        "Work spent on shortcuts, in percent of the usual. Less bakes sooner and "
                        "searches slower; paths are as short either way."};
    Setting<std::string> nodes{"nodes",
                               "corners",
                               {"corners", "manual"},
                               "`manual` makes the network from the level's own nodes alone."};
    Setting<Table<double>> costs{"costs",
                                 {},
                                 "1e-06 to 1e+06, impassable",
                                 "The profile's own rate for each terrain named. The rest cost 1."};
    Setting<Table<std::string>> terrains{"terrains",
                                         {},
                                         "names",
                                         "The terrain of each 3D material, node or Detour area "
                                         "named, or a new name for a tile's or a floor's."};
    FileSetting<TacticDeclarations> requirements{
        "requirements", {}, "The game's own tests, for its [tactics](tactics.md)."};
    FileSetting<AuthoredTree> tactics{
        "tactics", {}, "The tree that says what an agent does next, in place of the default one."};

    std::string name{}; // The profile's name. Empty if the settings list no profiles.

    // Whether paths bend only at the level's own nodes, instead of at the mesh's corners.
    [[nodiscard]] bool is_manual() const { return nodes.value == "manual"; }

    // The settings that the level's reader needs.
    [[nodiscard]] maps::ReadOptions read_options() const {
        return {.collision = collision.value,
                .kinds = kinds.value,
                .parts = {exclude.value, only.value},
                .exclude_flags = static_cast<std::uint16_t>(exclude_flags.value)};
    }
};

// Calls `visit` on each setting in turn. The structured binding must name every member, so a
// setting that is added above and forgotten here fails to compile.
void for_each_setting(auto& settings, auto visit) {
    auto& [radius, height, climb, slope, drop, jump, leap_cost, steep, up, exclude, only,
           exclude_flags, collision, kinds, effort, nodes, costs, terrains, requirements, tactics,
           name] = settings;
    visit(radius);
    visit(height);
    visit(climb);
    visit(slope);
    visit(drop);
    visit(jump);
    visit(leap_cost);
    visit(steep);
    visit(up);
    visit(exclude);
    visit(only);
    visit(exclude_flags);
    visit(collision);
    visit(kinds);
    visit(effort);
    visit(nodes);
    visit(costs);
    visit(terrains);
    visit(requirements);
    visit(tactics);
}

// Whether a setting describes the level rather than the agent, so that all the profiles of a map
// must agree on it.
bool belongs_to_the_level(std::string_view key);

// These throw InputError for a value out of range.
template <class T> void check_range(const Setting<T>& setting) {
    if (!setting.allows(setting.value))
        throw maps::InputError("{}", setting.range_error_message(setting.value));
}
void check_range(const Setting<Table<double>>& setting);
void check_range(const Setting<Table<std::string>>& setting);
void check_range(const Setting<Names>& setting);
// A tree cannot be checked alone, since it may use the game's requirements. `check_ranges` checks
// it.
template <class T> void check_range(const FileSetting<T>& /*setting*/) {}

// Checks every setting of a profile, including its tactics tree. Throws InputError.
void check_ranges(const Settings& settings);

// Throws InputError unless the profiles can share a map: there must be an allowed number of them,
// their names must differ, and they must agree on the settings that belong to the level.
void check_profiles(std::span<const Settings> profiles);

} // namespace taut::bake
