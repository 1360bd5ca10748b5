#pragma once

#include "taut/pathfinder.hpp"

#include <vector>

namespace taut::bench {

struct CrateFigures {
    std::uint32_t count = 0;
    std::size_t queries = 0;
    double share_diverted = 0; // Of the paths, made longer or cut off.
    double add_us = 0;         // With the others standing.
    double query_us = 0;
    double detour_us = 0; // On the bare mesh.
};

// Scatters square crates, each a hundredth of the level wide, at seeded places and angles.
// Throws InputError if Detour cannot hold the level.
CrateFigures time_crates(const Profile& profile, std::uint32_t count, std::vector<Query> queries,
                         int rounds);

} // namespace taut::bench
