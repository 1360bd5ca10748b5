#pragma once

// The first step of loading a map, which decodes the bytes of a .taut file into a `StoredMap`.
// `Map::load` then passes that to `build_mark_table` and `build_profile`.

#include "base/arena.hpp"
#include "map/stored_map.hpp"
#include "taut/map.hpp"

namespace taut {

struct ReadResult {
    LoadError error = LoadError::no_error;
    // These two are meaningful only if there is no error.
    StoredMap contents;
    std::uint32_t version = 0; // The version of the format that the file is in.
};

// Checks a file's magic, version, size and checksum. A chunk file has the same header as a map.
LoadError check_header(std::span<const std::byte> file, std::string_view magic,
                       std::uint32_t version);

// Checks the header and decodes the rest into `arena`. Any bytes are safe to pass, and the memory
// used is proportional to the file's size. The counts and indices in the result have not yet been
// checked against each other.
ReadResult read_stored_map(std::span<const std::byte> file, Arena& arena);

} // namespace taut
