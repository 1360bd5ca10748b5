#pragma once

// The queries that weigh many places by the cost of walking to them. Each makes one search from its
// start, and turns that towards one place after another, so that no ground is searched twice.
// Positions and costs are in the level's own axes and units.

#include "query/query_scratch.hpp"

namespace taut {

// These implement `Pathfinder`'s `distances`, `nearest`, `random_point` and `point_away_from`.
Status find_distances(QueryScratch& scratch, const Reach& reach, std::span<const Vec3> goals,
                      std::span<Distance> distances);
QueryResult<NearestGoal> find_nearest_goal(QueryScratch& scratch, const Reach& reach,
                                           std::span<const Vec3> goals);
QueryResult<Vec3> find_random_point(QueryScratch& scratch, const Reach& reach, std::uint64_t seed);
QueryResult<Vec3> find_point_away_from(QueryScratch& scratch, const Reach& reach, Vec3 threat);

} // namespace taut
