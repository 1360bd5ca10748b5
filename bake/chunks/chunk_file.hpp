#pragma once

// Writes and reads chunk files. docs/file-format.md gives the layout.
//
// A 3D chunk holds the triangles that can shape its tiles, and the tiles themselves, built for each
// size of agent. The triangles are there so that a game can build on a chunk, or dig into it, and
// have only the tiles that it touched built again. A flat chunk holds its shapes.

#include "bake/parts/part.hpp"

namespace taut::bake {

// `chunk` must have a flat level or a model, and its `ChunkData`.
std::vector<std::byte> encode_chunk(const Part& chunk);

// Returns the chunk as a part, with the tiles that were built for `profiles`. Any bytes are safe to
// pass. Throws InputError if they are not a sound chunk, or if it was baked for other agents.
Part decode_chunk(std::span<const std::byte> file, std::span<const Settings> profiles,
                  const std::string& name);

} // namespace taut::bake
