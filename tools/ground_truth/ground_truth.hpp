#pragma once

// Says where a 3D level's ground and walls really are, one point at a time, by the rules that
// docs/commands.md gives for `taut check --level`. It is the judge of the baker, so it shares none
// of the baker's code or methods, and the build refuses any include from bake/. Its geometry is
// CGAL's, which this header keeps out of sight.

#include "runtime/internal/mesh.hpp"
#include "taut/level.hpp"
#include "tools/ground_truth/walker.hpp"

#include <memory>

namespace taut::tools {

class LevelFaces;

// Horizontal distances from an agent's centre, in radii, capped at 1.
struct Clearance {
    double to_anything = 1; // To whatever is between its climb and its head where it stands.
    double to_walls = 1;    // To whatever is between them once it has walked up to it.
};

// Places and lengths are in the units of `grid`. Any number of threads may query this at once.
class GroundTruth {
public:
    GroundTruth(const maps::Model& model, const Grid& grid, const Walker& walker);
    GroundTruth(const GroundTruth&) = delete;
    GroundTruth& operator=(const GroundTruth&) = delete;
    ~GroundTruth();

    // Stands the agent on the ground that is nearest above or below `place`, and measures from
    // there.
    [[nodiscard]] Clearance clearance_at(Place place) const;

    // Returns how far `place` is above or below the ground. This is infinite if there is no ground
    // within the agent's height, as over a hole or under a low ceiling.
    [[nodiscard]] double height_error_at(Place place) const;

    // Returns how far the nearest thing between the agent's climb and its head is, in radii and
    // capped at 1, with its feet at exactly this place, on the ground or in the air.
    [[nodiscard]] double body_clearance_at(Place feet) const;

private:
    Walker walker_;
    std::unique_ptr<const LevelFaces> level_;
};

} // namespace taut::tools
