#pragma once

// Decides whether a level is open ground, such as a field with scattered rocks. Each end of a query
// sees very many corners there, so the runtime first searches only where a nearly straight path
// could go. That attempt is wasted where paths wind, so the baker samples paths to see whether it
// pays.

#include "bake/graph/visibility_graph.hpp"

namespace taut::bake {

// Whether most sampled shortest paths are at most `nearly_straight_ratio` times as long as the
// straight line between their ends.
bool is_open_ground(const ProfileData& profile, const VisibilityGraph& graph);

} // namespace taut::bake
