#pragma once

// Works out what the marks mean for one straight edge: its terrain, its gate, and which queries it
// serves. runtime/src/graph/extra_nodes.hpp explains the labels.

#include "runtime/internal/map.hpp"

namespace taut::bake {

// An edge that runs along a border may be walked on either side, and so is listed once for each
// terrain. A label that is not wanted has the use `never`.
using EdgeLabels = std::array<EdgeLabel, 2>;

// Labels the edge between two of the profile's nodes, which no wall may part.
EdgeLabels label_edge(const ProfileData& profile, std::uint32_t one, std::uint32_t other);

// The cost of a straight line at the rates of the landmarks, in grid units.
double landmark_cost(const ProfileData& profile, Location from, Point to);

} // namespace taut::bake
