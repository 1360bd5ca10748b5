#pragma once

#include "taut/pathfinder.hpp"

#include <filesystem>
#include <vector>

namespace taut::bench {

// Seeded pairs of points, uniform by area, that reach each other.
std::vector<Query> random_queries(const Profile& profile, std::size_t count);

// An even sample of a scenario, or random pairs if its name is empty.
// Every end is on the mesh, and reaches the other.
std::vector<Query> queries_for(const std::filesystem::path& scenario, const Profile& profile,
                               std::size_t count);

} // namespace taut::bench
