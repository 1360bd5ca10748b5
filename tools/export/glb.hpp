#pragma once

// Exports a profile's ground and links as binary glTF, to lay over the level in an editor.

#include "taut/profile.hpp"

#include <string>

namespace taut::tools {

// Returns the bytes of a .glb file. It has a node for each island, and one for each kind of link,
// as lines. Lengths are the level's own. A glTF file has y up, so a level with z up is turned, and
// an editor with z up turns it back.
std::string export_glb(const Profile& profile);

} // namespace taut::tools
