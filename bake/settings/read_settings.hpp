#pragma once

// Reads bake settings from TOML. The text may come from a settings file, from a caller of the
// baking library, or from the copy stored in a baked map. Keys are matched in any letter case.
// bake/settings/write_toml.hpp does the reverse.

#include "bake/settings/settings.hpp"
#include "maps/text/toml.hpp"

#include <functional>

namespace taut::bake {

// Returns the settings of each profile that the text lists, in the order of the text, or a single
// unnamed profile if it lists none. A profile inherits whatever it leaves out from the top level.
// `adjust` may change the top level before that happens, which is how flags override a file.
//
// Throws InputError for bad TOML, an unknown key, or a value of the wrong type or out of range.
std::vector<Settings> profiles_from_toml(std::string_view text,
                                         const std::function<void(Settings&)>& adjust = {});

// Parses NAME=VALUE and stores it, replacing any entry whose name differs only in letter case. The
// text is split at its last equals sign, so the name may contain one. Throws InputError.
void set_entry(Table<double>& table, const std::string& entry);
void set_entry(Table<std::string>& table, const std::string& entry);

// Overrides `settings` with the values in a table that is embedded in some other TOML file. The
// table may not list profiles. Throws InputError.
void read_settings_table(Settings& settings, const toml::node& table);

} // namespace taut::bake
