#pragma once

#include "bake/settings.hpp"
#include "maps/toml.hpp"

namespace taut::bake {

// Sets those that a table within some other file gives. Throws InputError.
void assign_from(Settings& settings, const toml::node& table);

} // namespace taut::bake
