#pragma once

#include "bake/network/graph.hpp"

namespace taut::bake {

struct Landmarks {
    double step = 1;                  // In grid units.
    std::vector<LandmarkSteps> steps; // Per node.
};

// Spreads landmarks over each island, and measures the true distance from every node to them.
Landmarks place_landmarks(const Mesh& mesh, const Graph& graph, const Progress& progress);

} // namespace taut::bake
