#pragma once

// What a search needs to know to take an obstacle's corners as nodes.

#include "file/profile_data.hpp"
#include "mesh/sight.hpp"
#include "mesh/storey.hpp"
#include "obstacles/outline.hpp"

#include <limits>

namespace taut {

// Finding a point's distances to the landmarks takes a look all round, so only a few corners of an
// obstacle get their own. The rest are a known walk from one of those.
using Anchors = std::array<LandmarkSteps, 8>;

struct Footing {
    std::uint32_t triangle = none; // `none` unless the point is a corner, and on the mesh.
    std::uint32_t anchor = 0;
    float slack = std::numeric_limits<float>::infinity(); // The walk to the anchor.
};

// A point's distances to the landmarks, given all that it sees. Each is up to two steps short.
LandmarkSteps landmarks_at(const ProfileData& level, Location eye,
                           std::span<const std::uint32_t> seen);

void survey(const ProfileData& level, Sight& sight, Outline outline, const Storey& storey,
            std::span<Footing> footings, Anchors& anchors);

// One end of a search among obstacles.
struct Beacon {
    Point at;
    LandmarkSteps landmarks{};
    double landmark_step = 1;

    // Never more than the distance from a point, even with no obstacles.
    [[nodiscard]] double bound_from(Point point, const LandmarkSteps& steps,
                                    double slack = 0) const {
        Lanes most = all_lanes(0);
        for (std::size_t i = 0; i < landmark_count; i += lane_count) {
            const Lanes here = load_lanes(&landmarks[i]);
            const Lanes there = load_lanes(&steps[i]);
            most = max(most, max(here - there, there - here));
        }
        const double line = distance(point, at);
        const double detour = (largest(most) - 2) * landmark_step - slack;
        return line > detour ? line : detour;
    }
};

} // namespace taut
