#pragma once

// Times queries on a level after adding seeded doors, links, regions and run-time obstacles to it.
// Detour gets the same doors as polygon flags, the same links as off-mesh connections and the same
// terrains as areas, and has the obstacles cut out of its mesh.

#include "bench/compare_queries.hpp"
#include "bench/level_set.hpp"

namespace taut::bench {

struct FeatureComparison {
    Features features; // How many of each there really are.
    QueryComparison comparison;
};

// `plain` is the level baked without the features. Throws InputError.
FeatureComparison compare_with_features(const maps::AnyLevel& level, bake::Settings settings,
                                        const Profile& plain, Features wanted,
                                        std::vector<Query> queries, int rounds);

} // namespace taut::bench
