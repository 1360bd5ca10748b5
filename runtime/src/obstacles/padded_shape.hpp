#pragma once

// Turns a game's `Shape` into an obstacle's footprint, in a buffer of its own. A world does this
// before it changes any obstacle, so a shape that is refused changes nothing. A query does it for
// a shape that the game is only asking about.

#include "map/profile_data.hpp"
#include "taut/world.hpp"

namespace taut {

class PaddedShape {
public:
    PaddedShape() = default;
    PaddedShape(std::uint32_t max_corners, Arena& arena)
        : ring_(arena.allocate<Point>(max_corners)), outline_(arena.allocate<Point>(max_corners)) {}

    // Validates a shape, and pads it by the profile's radius with the baker's own offset code.
    WorldError set(const ProfileData& profile, const Shape& shape);

    // The latest shape that was accepted, as a solid obstacle with no anchors.
    [[nodiscard]] Obstacle& obstacle() { return obstacle_; }

private:
    std::span<Point> ring_;
    std::span<Point> outline_;
    Obstacle obstacle_;
};

} // namespace taut
