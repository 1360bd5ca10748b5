#pragma once

// Bakes the tables for the landmark heuristic (ALT: A*, landmarks and the triangle inequality).
// Each node stores its true cost to `landmark_count` landmarks, and the difference between two
// nodes' costs to one landmark is a lower bound on the cost between them. It stays one when a door
// closes or an obstacle is added.
//
// Landmarks are chosen by farthest-point selection. No path joins two islands unless links do, so
// each group of islands has its own landmarks, and they share the columns of one table.

#include "bake/graph/shortest_path_tree.hpp"

namespace taut::bake {

// Every node's distances to the landmarks, as 16-bit multiples of `step`.
struct LandmarkTable {
    double step = 1;                  // In grid units.
    std::vector<LandmarkSteps> steps; // Per node.
};

LandmarkTable place_landmarks(const CostedGraph& costed, const Progress& progress);

} // namespace taut::bake
