#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace taut::bake {

template <class T> struct Setting {
    const char* key;
    T value;
    T min;
    T max;
    const char* help;

    // False for NaN too.
    [[nodiscard]] bool allows(T other) const { return other >= min && other <= max; }
    [[nodiscard]] std::string complaint(T other) const {
        return fmt::format("{} must be from {} to {}, not {}", key, min, max, other);
    }
};

// The one declaration behind the flags, the TOML files, the range checks and docs/settings.md.
struct Settings {
    Setting<double> radius{"radius", 0.4, 0, 1e9,
                           "Clearance from every wall, in the level's units."};
    Setting<int> effort{"effort", 100, 0, 10000,
                        "Work spent on shortcuts, in percent of the usual. Less bakes sooner and "
                        "searches slower; paths are as short either way."};
};

void each_setting(auto& settings, auto visit) {
    auto& [radius, effort] = settings; // A forgotten setting fails to compile.
    visit(radius);
    visit(effort);
}

// Throws InputError for a value out of range.
void check_ranges(const Settings& settings);

// Throws InputError for bad TOML, an unknown key, or a value of the wrong type or out of range.
Settings settings_from_toml(std::string_view text);
std::string to_toml(const Settings& settings);

std::string settings_reference();

} // namespace taut::bake
