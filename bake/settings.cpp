#include "bake/settings.hpp"

#include "maps/input.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <set>

namespace taut::bake {
namespace {

using maps::InputError;

// toml++ recurses once for each part of a dotted key, so a huge file could overflow the stack.
constexpr std::size_t most_toml_bytes = 16 << 10;

toml::table parse_toml(std::string_view text) {
    if (text.size() > most_toml_bytes) {
        throw InputError("settings are larger than the limit of {} KiB", most_toml_bytes >> 10);
    }
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw InputError("line {}: bad TOML: {}", error.source().begin.line, error.description());
    }
}

template <class T> void check_range(const Setting<T>& setting) {
    if (!setting.allows(setting.value)) throw InputError("{}", setting.complaint(setting.value));
}

template <class T> void assign(Setting<T>& setting, const toml::node& node) {
    const auto value = node.is_number() ? node.value<T>() : std::nullopt;
    if (!value) {
        throw InputError("{} must be a {}, with no quotes", setting.key,
                         std::is_integral_v<T> ? "whole number" : "number");
    }
    setting.value = *value;
    check_range(setting);
}

void assign(Setting<std::string>& setting, const toml::node& node) {
    if (!node.is_string()) throw InputError("{} must be a word, in quotes", setting.key);
    setting.value = maps::lower_case(node.value_or(""));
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

} // namespace

void check_ranges(const Settings& settings) {
    each_setting(settings, [](const auto& setting) { check_range(setting); });
}

Settings settings_from_toml(std::string_view text) {
    Settings settings;
    std::set<std::string> seen;
    for (const auto& entry : parse_toml(text)) {
        maps::at_place(fmt::format("line {}", entry.first.source().begin.line), [&] {
            const std::string key = maps::lower_case(entry.first.str());
            if (!seen.insert(key).second) throw InputError("{} is set twice", maps::quote(key));
            assign_by_key(settings, key, entry.second);
        });
    }
    return settings;
}

std::string to_toml(const Settings& settings) {
    std::string text;
    each_setting(settings, [&](const auto& setting) {
        constexpr bool is_word = std::is_same_v<decltype(setting.value), std::string>;
        text += fmt::format("{0} = {2}{1}{2}\n", setting.key, setting.value, is_word ? "\"" : "");
    });
    return text;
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
        page += fmt::format("| `{}` | {} | {} | {} |\n", setting.key, setting.value,
                            setting.range(), setting.help);
    });
    return page;
}

} // namespace taut::bake
