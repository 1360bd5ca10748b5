#pragma once

// The baker as a library, with its readers, for a tool that makes or reads levels. Link
// `taut::bake`. A game links `taut::builder` instead; see taut/builder.hpp.
//
// Each function takes its settings as TOML text, as described in docs/settings.md, and empty text
// gives the defaults. The functions use every core, and give the same bytes as `taut bake`. For bad
// input they throw std::runtime_error, whose message gives the place and the cause.

#include "taut/level.hpp"

#include <cstddef>
#include <filesystem>
#include <string_view>

#if defined(_WIN32)
#define TAUT_BAKE_API
#else
#define TAUT_BAKE_API __attribute__((visibility("default")))
#endif

namespace taut {

struct BakedMap {
    std::vector<std::byte> file; // The bytes of a .taut file, to save or to pass to `Map::load`.
    std::vector<std::string> warnings;
    std::vector<std::string> notes{}; // How a level file was read, such as which layers block.
};

// Bakes a flat level, with the marks that it holds.
TAUT_BAKE_API BakedMap bake_level(const maps::Level& level, std::string_view settings = {});
// Bakes a 3D level from its triangles.
TAUT_BAKE_API BakedMap bake_model(const maps::Model& model, std::string_view settings = {},
                                  const maps::Marks& marks = {});
// Reads a level in any format that `taut bake` takes, and bakes it with `marks` added.
TAUT_BAKE_API BakedMap bake_file(const std::filesystem::path& level, std::string_view settings = {},
                                 const maps::Marks& marks = {});

} // namespace taut
