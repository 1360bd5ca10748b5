#pragma once

// Writes a map as the bytes of a .taut file, which is the last stage of a bake. The layout is
// described once, for both saving and loading, in runtime/src/file/format.hpp. This file supplies
// only the header and the frame of each section.

#include "runtime/internal/map.hpp"

#include <vector>

namespace taut::bake {

// Returns the whole file, including its header.
std::vector<std::byte> encode(const StoredMap& contents);

// Rewrites the size and the checksum in a file's header to match the bytes that follow. The file
// must be at least as long as a header. Tests use this to get damaged files past the checksum.
void write_size_and_checksum(std::span<std::byte> file);

} // namespace taut::bake
