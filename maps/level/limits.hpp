#pragma once

// The limits on the size of input, and the checks that several readers share. The limits bound the
// time and memory that a damaged or hostile file can cost. Every check throws InputError.

#include "maps/level/input_error.hpp"

#include <cstddef>
#include <string>

namespace taut::maps {

// Each of these is a maximum. The manual states them for users, mostly in docs/levels.md.
namespace limits {
constexpr std::size_t text_bytes = std::size_t{256} << 20; // A text file.
constexpr std::size_t map_bytes = std::size_t{1} << 30;    // A baked .taut file.
constexpr std::size_t model_bytes = std::size_t{1} << 30;  // A 3D file other than an OBJ.
constexpr std::size_t json_depth = 64;                     // Levels of nesting, in JSON or XML.
constexpr std::size_t json_values = 20'000'000;            // JSON values, or XML tags.
constexpr std::size_t vertices = 4'000'000;   // In a level as it is read, before padding.
constexpr std::size_t triangles = 20'000'000; // In a 3D model.
constexpr std::size_t face_corners = 10'000;  // Of one polygon in a 3D model.
constexpr std::size_t labels = 1 << 24; // Uses of a node's or a material's name in a 3D model.
constexpr std::size_t node_depth = 256; // Nesting of a Collada file's nodes, or of a skin's joints.
constexpr std::size_t grid_side = 16'384;     // Cells along a side of a grid or a tile layer.
constexpr std::size_t layer_cells = 64 << 20; // Cells in all the layers of a Tiled map.
constexpr std::size_t terrains = 255;         // Distinct terrains.
constexpr std::size_t toml_bytes = 256 << 10; // A TOML file.
constexpr std::ptrdiff_t toml_dots = 8000;    // Full stops in TOML; see `parse_toml`.
constexpr std::size_t name_bytes = 256;       // A name, such as a mark's or a terrain's.
constexpr double coordinate = 1e9;            // Either side of zero, in the level's units.
} // namespace limits

// Returns `value`, unless it is NaN or beyond `limits::coordinate`.
double checked_coordinate(double value);
void check_vertex_count(std::size_t count);
void check_triangle_count(std::size_t count);

// Returns `name`, unless it is too long, is not UTF-8, or has a control character.
std::string checked_name(std::string name);

} // namespace taut::maps
