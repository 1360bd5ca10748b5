#pragma once

// Generates the open levels of the game set, at any size. The same arguments give the same level.
// Lengths are in metres, or in tiles.

#include "taut/level.hpp"

namespace taut::bench {

// Hills and crags on a 2 m grid, with y up. It has a tree for each 200 square metres, a boulder
// for each 2,000 and a house for each 20,000.
maps::Model valley(int width, std::uint64_t seed);

// A flat level with as many trees and houses as a valley.
maps::Level forest(int width, std::uint64_t seed);

// A flat level with one well, on which a tenth of the tiles, at random, are "mud".
maps::Level speckled_tiles(int width, std::uint64_t seed);

} // namespace taut::bench
