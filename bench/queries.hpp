#pragma once

// Chooses the path queries that both sides of a benchmark are timed on. The choice is repeatable.
// Both ends of every query are on the mesh and on the same island.

#include "taut/pathfinder.hpp"

#include <filesystem>
#include <vector>

namespace taut::bench {

// Whether the baker made any links. Random queries then run between any ground that they join.
bool has_leaps(const Profile& profile);

// Seeded pairs of points, spread uniformly by area.
std::vector<Query> random_queries(const Profile& profile, std::size_t count);

// Takes up to `count` evenly spaced rows of the query file `scenario`, with their ends snapped to
// the mesh, or random pairs if `scenario` is empty. Throws InputError if no row is usable.
std::vector<Query> queries_for(const std::filesystem::path& scenario, const Profile& profile,
                               std::size_t count);

} // namespace taut::bench
