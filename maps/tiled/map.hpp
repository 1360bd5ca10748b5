#pragma once

#include "maps/tiled/document.hpp"

namespace taut::maps::tiled {

// As against GeoJSON, whose files may have the same ending.
bool is_map(const Json& root);

// `collision` names the layers that block, or is empty for the usual rule. Throws InputError.
Level level_of(const Json& map, const std::filesystem::path& folder,
               const std::vector<std::string>& collision, const ReadText& read);

} // namespace taut::maps::tiled
