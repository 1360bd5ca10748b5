#pragma once

// Reads the two settings that describe tactics from TOML: the tree, and the requirements that the
// game defines. read_settings.cpp calls these, and checks the tree as a whole afterwards. Both
// functions throw InputError.

#include "bake/settings/tactics_tree.hpp"
#include "maps/text/toml.hpp"

namespace taut::bake {

// Reads the `tactics` list, which has a table for each node.
AuthoredTree read_tactics_tree(const toml::node& list);
// Reads the `requirements` table. The result is sorted by name.
TacticDeclarations read_requirements(const toml::node& table);

} // namespace taut::bake
