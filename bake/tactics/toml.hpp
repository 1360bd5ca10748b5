#pragma once

// Trees and the game's requirements, as a settings file holds them. Reading throws InputError.

#include "bake/tactics/tree.hpp"
#include "maps/toml.hpp"

namespace taut::bake {

DraftTree tree_from(const toml::node& list);
Declarations requirements_from(const toml::node& table);

// Each is one TOML value.
std::string text_of(const DraftTree& tree);
std::string text_of(const Declarations& requirements);

} // namespace taut::bake
