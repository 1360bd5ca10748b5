#pragma once

// The queries that go in straight lines, and need no search: a raycast, a sliding move, and the
// nearest wall. They see the ground as their context has it. `Profile` gives them one with only the
// walls and the props, and `Pathfinder` adds its doors, obstacles and impassable terrain.
// Positions are in the level's own axes and units.

#include "context/query_context.hpp"
#include "taut/pathfinder.hpp"

namespace taut {

QueryResult<Ray> cast_ray(const QueryContext& context, Vec3 from, Vec3 to);
QueryResult<Vec3> move_along_ground(const QueryContext& context, Vec3 from, Vec3 to);
QueryResult<Wall> find_nearest_wall(const QueryContext& context, Vec3 point, double within);

// Where a straight line from a place ends: at `to`, or else just before what stops it.
Location end_of_ray(const QueryContext& context, Location from, Point to);

} // namespace taut
