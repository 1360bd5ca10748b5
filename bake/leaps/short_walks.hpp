#pragma once

// Measures short walks on a mesh that has no network yet. It is A* over the triangles, as in
// Detour, with each side crossed where that best leads to the goal. So a length is that of a real
// walk, and seldom much more than the shortest.

#include "runtime/internal/mesh.hpp"

#include <vector>

namespace taut::bake {

class ShortWalks {
public:
    explicit ShortWalks(const Mesh& mesh) : mesh_(mesh), visited_(mesh.triangles.size()) {}

    // The length of a walk between two locations, or infinity if none is found within `limit`.
    double length(Location from, Location to, double limit);

private:
    struct Step {
        double estimate = 0;
        std::uint32_t triangle = none;
        double so_far = 0;
        Vec2 at;
    };

    const Mesh& mesh_;
    std::vector<std::uint32_t> visited_; // For each triangle, the last search that expanded it.
    std::uint32_t search_ = 0;
    std::vector<Step> open_;
};

} // namespace taut::bake
