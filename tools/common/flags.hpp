#pragma once

// The command-line code that `taut`, `taut-bench` and `taut-view` share, built on CLI11. It
// generates a flag for each bake setting from the declarations in `bake::Settings`, and turns
// exceptions into messages and exit codes.

#include "bake/settings/read_settings.hpp"
#include "bake/settings/settings.hpp"
#include "maps/parsing/files.hpp"
#include "maps/text/rates.hpp"
#include "tools/jobs/tbb_jobs.hpp"

#include <CLI/CLI.hpp>

#include <cstdio>
#include <filesystem>
#include <functional>
#include <vector>

namespace taut::tools {

// A CLI11 validator that refuses an empty value, such as an unset shell variable gives. CLI11 would
// otherwise read it as 0, or as no file. Returns the error message, which is empty on success.
inline std::string not_empty(const std::string& text) {
    return text.empty() ? "needs a value" : "";
}

// The bake settings that a command line gave. Each flag is recorded as a function to apply later,
// because flags override the settings file, which has not been read when they are parsed.
struct SettingsFlags {
    std::filesystem::path config; // The TOML file from --config, or empty.
    std::vector<std::function<void(bake::Settings&)>> overrides;

    void apply(bake::Settings& settings) const {
        for (const auto& change : overrides) change(settings);
    }

    // Returns the settings of each profile: the defaults, overridden by the file and then by the
    // flags. The flags change the file's top level, so a value in a profile's own table still wins.
    [[nodiscard]] std::vector<bake::Settings> resolve() const {
        const auto parse = [&](std::string_view text) {
            return bake::profiles_from_toml(text,
                                            [&](bake::Settings& settings) { apply(settings); });
        };
        return config.empty() ? parse("") : maps::parse_file(config, parse);
    }

    // Records a change to the setting called `key`, whose value has type T. The text that `key`
    // views must outlive this object.
    template <class T> void add_override(std::string_view key, std::function<void(T&)> change) {
        overrides.emplace_back([key, change](bake::Settings& settings) {
            bake::for_each_setting(settings, [&](auto& setting) {
                if constexpr (std::is_same_v<decltype(setting.value), T>) {
                    if (setting.key != key) return;
                    change(setting.value);
                    if constexpr (std::is_arithmetic_v<T>) setting.is_given = true;
                }
            });
        });
    }
};

// Adds a repeatable flag that takes NAME=VALUE. Each entry is first tried on a scratch table, so
// that a bad one is reported as a usage error and `on_entry` receives only valid ones.
template <class T>
void add_table_flag(CLI::App& app, const std::string& flag, const std::string& help,
                    const std::function<void(const std::string&)>& on_entry) {
    const auto on_entries = [flag, on_entry](const std::vector<std::string>& entries) {
        for (const std::string& entry : entries) {
            try {
                bake::Table<T> scratch;
                bake::set_entry(scratch, entry);
            } catch (const maps::InputError& error) {
                throw CLI::ValidationError(flag, error.what());
            }
            on_entry(entry);
        }
    };
    app.add_option_function<std::vector<std::string>>(flag, on_entries, help)
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
}

// The overloads of `add_setting_flag` add the flag for one setting, according to its type. For a
// table, each use of the flag sets one entry.
template <class T>
void add_setting_flag(CLI::App& app, SettingsFlags& flags,
                      const bake::Setting<bake::Table<T>>& declared) {
    add_table_flag<T>(app, std::string("--") + declared.key, declared.help,
                      [&flags, key = declared.key](const std::string& entry) {
                          flags.add_override<bake::Table<T>>(key, [entry](bake::Table<T>& table) {
                              bake::set_entry(table, entry);
                          });
                      });
}

// For a list of names, the flag repeats, and the names given replace the whole list.
inline void add_setting_flag(CLI::App& app, SettingsFlags& flags,
                             const bake::Setting<bake::Names>& declared) {
    const auto on_value = [&flags, key = declared.key](const bake::Names& names) {
        flags.add_override<bake::Names>(key, [names](bake::Names& target) { target = names; });
    };
    app.add_option_function<bake::Names>(std::string("--") + declared.key, on_value, declared.help)
        ->type_name("NAME")
        ->check(not_empty)
        ->allow_extra_args(false);
}

// For a number or a word, the value is checked against the setting's range as it is parsed.
template <class T>
void add_setting_flag(CLI::App& app, SettingsFlags& flags, const bake::Setting<T>& declared) {
    std::string flag = std::string("--") + declared.key;
    std::ranges::replace(flag, '_', '-');
    const auto on_value = [&flags, declared, flag](const T& value) {
        if (!declared.allows(value))
            throw CLI::ValidationError(flag, declared.range_error_message(value));
        flags.add_override<T>(declared.key, [value](T& target) { target = value; });
    };
    app.add_option_function<T>(flag, on_value, declared.help)
        ->transform([](const std::string& text) { return maps::lower_case(text); })
        ->check(not_empty)
        ->default_str(fmt::format("{}", declared.value));
}

// A setting that only a file can give has no flag.
template <class T>
void add_setting_flag(CLI::App& /*app*/, SettingsFlags& /*flags*/,
                      const bake::FileSetting<T>& /*declared*/) {}

// Adds --config and a flag for each bake setting. `flags` must outlive the parsing.
inline void add_settings_flags(CLI::App& app, SettingsFlags& flags) {
    app.add_option("--config", flags.config, "A TOML file of settings, which flags override")
        ->type_name("FILE")
        ->check(not_empty);
    const bake::Settings defaults;
    bake::for_each_setting(defaults,
                           [&](const auto& setting) { add_setting_flag(app, flags, setting); });
}

// The body of each program's `main`. `declare` adds the options, and the callbacks that do the work
// during parsing. Returns the exit code: 0 for success, 1 for bad input or a failed check, and 2
// for bad usage.
inline int run_program(const char* name, int argc, char** argv,
                       const std::function<void(CLI::App&)>& declare) noexcept {
    try {
        const BakeThreads threads;
        CLI::App app("", name);
        app.set_version_flag("--version", TAUT_VERSION);
        declare(app);
        try {
            app.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            return app.exit(error) == 0 ? 0 : 2;
        }
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return 0;
        std::fprintf(stderr, "%s: cannot write to standard output\n", name);
    } catch (const std::bad_alloc&) {
        std::fprintf(stderr, "%s: out of memory\n", name);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", name, error.what());
    }
    return 1;
}

} // namespace taut::tools
