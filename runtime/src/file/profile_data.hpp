#pragma once

#include "file/contents.hpp"
#include "mesh/locate.hpp"
#include "taut/allocator.hpp"

#include <optional>

namespace taut {

// A loaded profile: what the public `Profile` stands for.
struct ProfileData {
    Allocator allocator;
    double radius = 0; // In the level's units.
    Grid grid;
    Box bounds;
    Mesh mesh;
    Network network;
    Floor floor;

    // In grid units. The least covers the error of a point that was kept as a float.
    [[nodiscard]] double snap_reach() const { return std::max(2 * radius / grid.step, 256.0); }

    [[nodiscard]] std::optional<Location> snapped(Vec2 position) const {
        return snap(mesh, grid.to_grid(position), snap_reach());
    }

    // A location in the level's units: the caller's own digits, if it is the place that they name.
    [[nodiscard]] Vec2 position_of(Location location, Vec2 asked) const {
        const Vec2 error = grid.to_grid(asked) - to_vec(location.point);
        const bool same = std::abs(error.x) < 0.5 && std::abs(error.y) < 0.5;
        return same ? asked : grid.to_level(location.point);
    }
};

// Checks a stored profile and derives the rest. Gives nothing if a check fails or memory runs out.
std::optional<ProfileData> build_profile(const StoredProfile& stored, Arena& arena, Arena& scratch);

} // namespace taut
