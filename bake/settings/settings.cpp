#include "bake/settings/settings.hpp"

#include "bake/settings/write_toml.hpp"
#include "runtime/internal/map.hpp"

#include <algorithm>
#include <set>

namespace taut::bake {

using maps::InputError;

void check_range(const Setting<Table<double>>& setting) {
    for (const auto& [name, rate] : setting.value) {
        if (!is_valid_rate(rate))
            throw InputError("the cost of {} must be from 1e-6 to 1e6, or impassable, not {}",
                             maps::quote(name), rate);
    }
}

void check_range(const Setting<Table<std::string>>& setting) {
    for (const auto& [name, value] : setting.value) {
        if (maps::checked_name(value).empty())
            throw InputError("in {}, the value for {} has no name", setting.key, maps::quote(name));
    }
}

void check_range(const Setting<Names>& setting) {
    for (const std::string& name : setting.value) maps::checked_name(name);
}

bool belongs_to_the_level(std::string_view key) {
    constexpr std::array keys{"steep",         "up",        "exclude", "only",
                              "exclude_flags", "collision", "kinds",   "terrains"};
    return std::ranges::count(keys, key) > 0;
}

void check_ranges(const Settings& settings) {
    for_each_setting(settings, [](const auto& setting) { check_range(setting); });
    check_tree(settings.tactics.value, vocabulary_with(settings.requirements.value));
}

void check_profiles(std::span<const Settings> profiles) {
    constexpr std::size_t max_profiles = 32;
    if (profiles.empty() || profiles.size() > max_profiles)
        throw InputError("a map has from 1 to {} profiles, not {}", max_profiles, profiles.size());
    std::set<std::string> names;
    for (const Settings& profile : profiles) {
        if (!names.insert(maps::lower_case(maps::checked_name(profile.name))).second)
            throw InputError("two profiles are named {}", maps::quote(profile.name));
        for_each_setting(profile, [&](const auto& setting) {
            if (belongs_to_the_level(setting.key) &&
                toml_value(setting.value) != setting_as_toml(profiles[0], setting.key))
                throw InputError("{} belongs to the level, and must be the same for every profile",
                                 setting.key);
        });
    }
}

} // namespace taut::bake
