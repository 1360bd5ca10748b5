#pragma once

// Plays a game at random: it gives a world every kind of command, frame after frame. The commands
// follow from a seed and from what the world shows, so two worlds in the same state get the same
// ones. The tests of saves and of threads, the fuzzer and the portable hash all use it.

#include "taut/world.hpp"

#include <vector>

namespace taut::fuzz {

// Adds agents of all the map's profiles and of mixed sizes, and sends them to random places.
void add_random_agents(World& world, const Map& map, std::uint64_t seed, std::size_t count);

// Gives the commands for one frame. It does not step the world.
void give_random_commands(World& world, const Map& map, std::uint64_t seed);

std::vector<std::byte> save_of(const World& world);

} // namespace taut::fuzz
