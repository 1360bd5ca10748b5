#pragma once

// Gives an obstacle its anchors, which tie its corners to the landmark heuristic. map/obstacle.hpp
// explains them.

#include "map/node_visibility.hpp"
#include "map/profile_data.hpp"

namespace taut {

// Allocates the scratch memory for visibility queries on a profile's network.
inline NodeVisibility node_visibility_on(const ProfileData& profile, Arena& arena) {
    return {profile.mesh, profile.network, profile.overlay.border_index, arena};
}

// Anchors need landmark distances that are true lengths.
inline bool has_anchors(const ProfileData& profile) {
    return !profile.network.is_manual && profile.overlay.has_plain_landmarks;
}

// Returns a point's distances to the landmarks. `visible` must be the nodes that it sees.
LandmarkSteps landmark_steps_at(const Network& network, Point at,
                                std::span<const std::uint32_t> visible);

// Spreads anchors round a footprint, as many as `buffer` holds at most, and returns them. More
// anchors tighten the heuristic, but make placing an obstacle slower.
std::span<const Anchor> place_anchors(const ProfileData& profile, NodeVisibility& node_visibility,
                                      const Footprint& footprint, std::span<Anchor> buffer);

} // namespace taut
