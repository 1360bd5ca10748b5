#include "bake/settings.hpp"

#include "bake/settings_toml.hpp"
#include "bake/tactics/toml.hpp"
#include "maps/input.hpp"
#include "maps/lines.hpp"
#include "maps/marks.hpp"
#include "maps/toml.hpp"
#include "marks/overlay.hpp"

#include <algorithm>
#include <set>

namespace taut::bake {
namespace {

using maps::InputError;

template <class T> void check_range(const Setting<T>& setting) {
    if (!setting.allows(setting.value)) throw InputError("{}", setting.complaint(setting.value));
}

void check_range(const Setting<Table<double>>& setting) {
    for (const auto& [name, rate] : setting.value) {
        if (!is_rate(rate))
            throw InputError("the cost of {} must be from 1e-6 to 1e6, or impassable, not {}",
                             maps::quote(name), rate);
    }
}

void check_range(const Setting<Table<std::string>>& setting) {
    for (const auto& [name, terrain] : setting.value) {
        if (maps::checked_name(terrain).empty())
            throw InputError("the terrain of {} has no name", maps::quote(name));
    }
}

// A tree is checked against the requirements, once all the settings are known.
template <class T> void check_range(const FileSetting<T>& /*setting*/) {}

void check_range(const Setting<Names>& setting) {
    for (const std::string& name : setting.value) maps::checked_name(name);
}

template <class T> void assign(Setting<T>& setting, const toml::node& node) {
    if constexpr (std::is_integral_v<T>)
        setting.value =
            static_cast<T>(maps::whole_for(setting.key, node, setting.min, setting.max));
    else
        setting.value = maps::number_for(setting.key, node, setting.min, setting.max);
    setting.is_given = true;
}

void assign(Setting<std::string>& setting, const toml::node& node) {
    if (!node.is_string()) throw InputError("{} must be a word, in quotes", setting.key);
    setting.value = maps::lower_case(node.value_or(""));
    check_range(setting);
}

void assign(FileSetting<DraftTree>& setting, const toml::node& node) {
    setting.value = tree_from(node);
}
void assign(FileSetting<Declarations>& setting, const toml::node& node) {
    setting.value = requirements_from(node);
}

void assign(Setting<Names>& setting, const toml::node& node) {
    setting.value.clear();
    const auto add = [&](const toml::node& name) {
        if (!name.is_string())
            throw InputError("{} must be a name in quotes, or a list of them", setting.key);
        setting.value.push_back(name.value_or(std::string()));
    };
    if (node.is_array())
        std::ranges::for_each(*node.as_array(), add);
    else
        add(node);
    check_range(setting);
}

template <class T>
void put_entry(Table<T>& table, const std::string& name, const std::string& text) {
    T value{};
    if constexpr (std::is_same_v<T, double>)
        value = maps::rate_from(text);
    else
        value = text;
    std::erase_if(table, [&](const auto& entry) { return is_same_name(entry.first, name); });
    table[name] = value;
}

template <class T> void put_entry(Table<T>& table, const std::string& entry) {
    const std::size_t sign = entry.rfind('=');
    const std::string name(maps::trimmed(std::string_view(entry).substr(0, sign)));
    if (sign == std::string::npos || name.empty() || sign + 1 == entry.size())
        throw InputError("must be NAME=VALUE, not {}", maps::quote(entry));
    put_entry(table, name, std::string(maps::trimmed(std::string_view(entry).substr(sign + 1))));
}

template <class T> void assign(Setting<Table<T>>& setting, const toml::node& node) {
    if (!node.is_table())
        throw InputError("{} must be a table, such as {{ name = value }}", setting.key);
    for (const auto& [name, value] : *node.as_table()) {
        const std::string text =
            value.is_number() ? fmt::to_string(value.value_or(0.0)) : value.value_or(std::string());
        put_entry(setting.value, std::string(name.str()), text);
    }
    check_range(setting);
}

void assign_by_key(Settings& settings, const std::string& key, const toml::node& node) {
    std::string known;
    bool found = false;
    each_setting(settings, [&](auto& setting) {
        known += fmt::format("{}{}", known.empty() ? "" : ", ", setting.key);
        if (key != setting.key) return;
        assign(setting, node);
        found = true;
    });
    if (!found) throw InputError("there is no setting {}; there are {}", maps::quote(key), known);
}

// Gives the table of profiles, if there is one.
const toml::node* assign_all(Settings& settings, const toml::table& table) {
    const toml::node* profiles = nullptr;
    std::set<std::string> seen;
    for (const auto& entry : table) {
        maps::at_place(fmt::format("line {}", entry.first.source().begin.line), [&] {
            const std::string key = maps::lower_case(entry.first.str());
            if (!seen.insert(key).second) throw InputError("{} is set twice", maps::quote(key));
            if (key == "profiles" && settings.name.empty())
                profiles = &entry.second;
            else
                assign_by_key(settings, key, entry.second);
        });
    }
    check_tree(settings.tactics.value, vocabulary_with(settings.requirements.value));
    return profiles;
}

std::string text_of(const std::string& word) { return maps::toml_text(word); }
using bake::text_of;
std::string text_of(double number) { return fmt::to_string(number); }
std::string text_of(int number) { return fmt::to_string(number); }

std::string text_of(Names names) {
    std::ranges::transform(names, names.begin(), maps::toml_text);
    return fmt::format("[{}]", fmt::join(names, ", "));
}

template <class T> std::string text_of(const Table<T>& table) {
    std::vector<std::string> entries;
    entries.reserve(table.size());
    for (const auto& [name, value] : table)
        entries.push_back(maps::toml_text(name) + " = " + text_of(value));
    return fmt::format("{{{}}}", fmt::join(entries, ", "));
}

} // namespace

bool belongs_to_the_level(std::string_view key) {
    return key == "up" || key == "collision" || key == "terrains";
}

void set_entry(Table<double>& table, const std::string& entry) { put_entry(table, entry); }
void set_entry(Table<std::string>& table, const std::string& entry) { put_entry(table, entry); }

void assign_from(Settings& settings, const toml::node& table) {
    if (!table.is_table()) throw InputError("settings must be a table, such as {{ radius = 0.5 }}");
    if (assign_all(settings, *table.as_table()) != nullptr)
        throw InputError("these settings cannot list profiles");
}

void check_ranges(const Settings& settings) {
    each_setting(settings, [](const auto& setting) { check_range(setting); });
    check_tree(settings.tactics.value, vocabulary_with(settings.requirements.value));
}

void check_profiles(std::span<const Settings> profiles) {
    constexpr std::size_t most = 32;
    if (profiles.empty() || profiles.size() > most)
        throw InputError("a map has from 1 to {} profiles, not {}", most, profiles.size());
    std::set<std::string> names;
    for (const Settings& profile : profiles) {
        if (!names.insert(maps::lower_case(maps::checked_name(profile.name))).second)
            throw InputError("two profiles are named {}", maps::quote(profile.name));
        each_setting(profile, [&](const auto& setting) {
            if (belongs_to_the_level(setting.key) &&
                text_of(setting.value) != value_text(profiles[0], setting.key))
                throw InputError("{} belongs to the level, and must be the same for every profile",
                                 setting.key);
        });
    }
}

std::vector<Settings> profiles_from_toml(std::string_view text,
                                         const std::function<void(Settings&)>& adjust) {
    const toml::table root = maps::parse_toml(text);
    Settings common;
    const toml::node* const listed = assign_all(common, root);
    if (adjust) adjust(common);
    if (listed == nullptr) return {common};

    const auto misshapen = [] {
        return InputError("each profile must be a table with a name, such as [profiles.ogre]");
    };
    if (!listed->is_table()) throw misshapen();
    std::map<toml::source_position, Settings> by_place;
    for (const auto& [name, node] : *listed->as_table()) {
        if (!node.is_table() || name.empty()) throw misshapen();
        Settings& profile = by_place[name.source().begin] = common;
        profile.name = name.str();
        assign_all(profile, *node.as_table());
    }
    std::vector<Settings> profiles;
    profiles.reserve(by_place.size());
    for (const auto& [place, profile] : by_place) profiles.push_back(profile);
    check_profiles(profiles);
    return profiles;
}

std::string value_text(const Settings& settings, std::string_view key) {
    std::string text;
    each_setting(settings, [&](const auto& setting) {
        if (setting.key == key) text = text_of(setting.value);
    });
    return text;
}

// The first profile's values are at the top, and the others list only where they differ. A table
// there would be added to, so those that are a profile's own stay with it.
std::string to_toml(std::span<const Settings> profiles) {
    Settings common = profiles[0];
    if (!common.name.empty()) common.costs.value.clear();
    std::string text;
    const auto add = [&](const Settings& settings, bool is_common) {
        each_setting(settings, [&](const auto& setting) {
            if (is_common || text_of(setting.value) != value_text(common, setting.key))
                text += fmt::format("{} = {}\n", setting.key, text_of(setting.value));
        });
    };
    add(common, true);
    for (const Settings& profile : profiles) {
        if (profile.name.empty()) continue;
        text += fmt::format("\n[profiles.{}]\n", maps::toml_text(profile.name));
        add(profile, false);
    }
    return text;
}

std::string tactics_reference(const Settings& settings) {
    return fmt::format("{}\n```toml\ntactics = {}\n```\n",
                       vocabulary_reference(vocabulary_with(settings.requirements.value)),
                       text_of(or_default(settings.tactics.value)));
}

std::string settings_reference() {
    std::string page =
        "# Settings\n\n"
        "A setting has one name, for its flag (`--radius 0.5`) and its TOML key (`radius = 0.5`).\n"
        "`taut bake --config FILE` reads them, flags override the file, and `--save-config FILE`\n"
        "writes the result. `taut settings` prints this page.\n\n"
        "| Setting | Default | Range | Meaning |\n"
        "|---|---|---|---|\n";
    const Settings defaults;
    each_setting(defaults, [&](const auto& setting) {
        page += fmt::format("| `{}` | {} | {} | {} |\n", setting.key, text_of(setting.value),
                            setting.range(), setting.help);
    });
    return page + "\nA list's flag repeats, and so does a table's, which takes `NAME=VALUE`. A "
                  "file may list up to 32 "
                  "profiles, which all go in one\n"
                  "map. Each takes what it leaves out from the top of the file, which is what "
                  "flags override.\n\n"
                  "```toml\n"
                  "terrains = { Mud_Material = \"mud\", lake = \"water\" }\n"
                  "costs = { mud = 3, water = \"impassable\" }\n\n"
                  "[profiles.guard]\n"
                  "radius = 0.4\n\n"
                  "[profiles.ogre]\n"
                  "radius = 1.1\n"
                  "height = 3\n"
                  "costs = { water = 2 }\n"
                  "```\n";
}

} // namespace taut::bake
