#pragma once

#include "maps/level.hpp"
#include "maps/model.hpp"
#include "maps/navmesh.hpp"

#include <filesystem>
#include <string_view>
#include <variant>

namespace taut::maps {

using AnyLevel = std::variant<Level, Model, Navmesh>;

// All of these throw InputError.

// Chooses a reader by the file's ending, in any letter case.
// Any other files that it reads are added to `also_read`. `collision` is that setting.
AnyLevel read_level(const std::filesystem::path& file, Files* also_read = nullptr,
                    const std::vector<std::string>& collision = {});
bool has_level_ending(const std::filesystem::path& file);

Level parse_geojson(std::string_view text);
// GeoJSON of marks alone. `source` goes in front of each one's place.
Marks parse_marks(std::string_view text, std::string_view source);
Level parse_moving_ai(std::string_view text);
Level parse_polyanya(std::string_view text);

} // namespace taut::maps
