#include "bake/settings/read_settings.hpp"

#include "bake/settings/read_tactics.hpp"
#include "maps/text/lines.hpp"
#include "maps/text/rates.hpp"

#include <algorithm>
#include <set>

namespace taut::bake {
namespace {

// The overloads of `assign` read one setting from its TOML value, according to the setting's type.
template <class T> void assign(Setting<T>& setting, const toml::node& node) {
    if constexpr (std::is_integral_v<T>)
        setting.value =
            static_cast<T>(maps::integer_for(setting.key, node, setting.min, setting.max));
    else
        setting.value = maps::number_for(setting.key, node, setting.min, setting.max);
    setting.is_given = true;
}

void assign(Setting<std::string>& setting, const toml::node& node) {
    if (!node.is_string()) throw maps::InputError("{} must be a word, in quotes", setting.key);
    setting.value = maps::lower_case(node.value_or(""));
    check_range(setting);
}

void assign(FileSetting<AuthoredTree>& setting, const toml::node& node) {
    setting.value = read_tactics_tree(node);
}
void assign(FileSetting<TacticDeclarations>& setting, const toml::node& node) {
    setting.value = read_requirements(node);
}

void assign(Setting<Names>& setting, const toml::node& node) {
    setting.value.clear();
    const auto add = [&](const toml::node& name) {
        if (!name.is_string())
            throw maps::InputError("{} must be a name in quotes, or a list of them", setting.key);
        setting.value.push_back(name.value_or(std::string()));
    };
    if (node.is_array())
        std::ranges::for_each(*node.as_array(), add);
    else
        add(node);
    check_range(setting);
}

// Stores one entry, replacing any of the same name. In a table of numbers, the text is a cost rate.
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

template <class T> void parse_entry(Table<T>& table, const std::string& entry) {
    const std::size_t equals = entry.rfind('=');
    const std::string name(maps::trimmed(std::string_view(entry).substr(0, equals)));
    if (equals == std::string::npos || name.empty() || equals + 1 == entry.size())
        throw maps::InputError("must be NAME=VALUE, not {}", maps::quote(entry));
    put_entry(table, name, std::string(maps::trimmed(std::string_view(entry).substr(equals + 1))));
}

// A table is merged into the entries already there, so a profile adds to the top level's table.
template <class T> void assign(Setting<Table<T>>& setting, const toml::node& node) {
    if (!node.is_table())
        throw maps::InputError("{} must be a table, such as {{ name = value }}", setting.key);
    for (const auto& [name, value] : *node.as_table()) {
        const std::string text =
            value.is_number() ? fmt::to_string(value.value_or(0.0)) : value.value_or(std::string());
        put_entry(setting.value, std::string(name.str()), text);
    }
    check_range(setting);
}

// Throws InputError, listing the known keys, if no setting has this key.
void assign_by_key(Settings& settings, const std::string& key, const toml::node& node) {
    std::string known;
    bool found = false;
    for_each_setting(settings, [&](auto& setting) {
        known += fmt::format("{}{}", known.empty() ? "" : ", ", setting.key);
        if (key != setting.key) return;
        assign(setting, node);
        found = true;
    });
    if (!found)
        throw maps::InputError("there is no setting {}; there are {}", maps::quote(key), known);
}

// Reads every setting in a table, and then checks the tactics tree, which may use requirements from
// the same table. Returns the `profiles` entry without reading it, or null if there is none.
const toml::node* assign_all(Settings& settings, const toml::table& table) {
    const toml::node* profiles = nullptr;
    std::set<std::string> seen;
    for (const auto& entry : table) {
        maps::with_error_context(fmt::format("line {}", entry.first.source().begin.line), [&] {
            const std::string key = maps::lower_case(entry.first.str());
            if (!seen.insert(key).second)
                throw maps::InputError("{} is set twice", maps::quote(key));
            if (key == "profiles" && settings.name.empty())
                profiles = &entry.second;
            else
                assign_by_key(settings, key, entry.second);
        });
    }
    check_tree(settings.tactics.value, vocabulary_with(settings.requirements.value));
    return profiles;
}

} // namespace

void set_entry(Table<double>& table, const std::string& entry) { parse_entry(table, entry); }
void set_entry(Table<std::string>& table, const std::string& entry) { parse_entry(table, entry); }

void read_settings_table(Settings& settings, const toml::node& table) {
    if (!table.is_table())
        throw maps::InputError("settings must be a table, such as {{ radius = 0.5 }}");
    if (assign_all(settings, *table.as_table()) != nullptr)
        throw maps::InputError("these settings cannot list profiles");
}

std::vector<Settings> profiles_from_toml(std::string_view text,
                                         const std::function<void(Settings&)>& adjust) {
    const toml::table root = maps::parse_toml(text);
    Settings top_level;
    const toml::node* const profile_tables = assign_all(top_level, root);
    if (adjust) adjust(top_level);
    if (profile_tables == nullptr) return {top_level};

    const auto malformed_profile = [] {
        return maps::InputError(
            "each profile must be a table with a name, such as [profiles.ogre]");
    };
    if (!profile_tables->is_table()) throw malformed_profile();
    // toml++ sorts a table by key, so source positions are needed to recover the order of the text.
    std::map<toml::source_position, Settings> by_position;
    for (const auto& [name, node] : *profile_tables->as_table()) {
        if (!node.is_table() || name.empty()) throw malformed_profile();
        Settings& profile = by_position[name.source().begin] = top_level;
        profile.name = name.str();
        assign_all(profile, *node.as_table());
    }
    std::vector<Settings> profiles;
    profiles.reserve(by_position.size());
    for (const auto& [position, profile] : by_position) profiles.push_back(profile);
    check_profiles(profiles);
    return profiles;
}

} // namespace taut::bake
