#pragma once

// Saves a world's state to bytes, and restores it. docs/saves.md is the guide.
//
// A save is a header, and then the parts that `code_world` in save.cpp lists. The header is the
// letters TSAV, a 32-bit version, and a 64-bit checksum of all that follows. coders.hpp explains
// how one description of the format serves to write, check and load it. Whatever follows from the
// rest, such as the proximity grid, is not saved but worked out again.
//
// A save is stored data. After a release, a change to any *_format.hpp file needs a new version,
// and the old one must still be read.

#include "world/simulation.hpp"

namespace taut {

// These implement `World::save` and `World::restore`. Saving changes nothing.
std::size_t save_world(Simulation& world, std::span<std::byte> buffer);
WorldError restore_world(Simulation& world, std::span<const std::byte> bytes);

// Writes the checksum of a save whose contents are complete. It must be at least a header long.
void seal_save(std::span<std::byte> bytes);
constexpr std::size_t save_header_size = 16;

} // namespace taut
