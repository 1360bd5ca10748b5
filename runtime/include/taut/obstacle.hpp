#pragma once

#include "taut/vec3.hpp"

#include <cstdint>
#include <optional>
#include <span>

namespace taut {

// Stays safe to use after its obstacle is removed. A default one names no obstacle.
struct ObstacleId {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    friend constexpr bool operator==(ObstacleId, ObstacleId) = default;
};

// All within `radius` of some points: one makes a disc, two a wall, and more a polygon, which may
// be concave and wind either way. The points are not needed after the call that takes them.
// On a 3D level their heights pick the floor.
struct Shape {
    std::span<const Vec3> points;
    double radius = 0;
};

enum class Pass : std::uint8_t {
    around, // Paths go round it.
    vault,  // Paths cross it at a cost, or go round if that is cheaper.
    push,   // Paths ignore it, and agents shove it aside.
};

struct ObstacleOptions {
    Shape shape; // A polygon must not cross itself.
    Pass pass = Pass::around;
    // How much farther an agent would walk to avoid a vault. By default, the width of a disc of its
    // area.
    std::optional<double> vault_cost{};
    // Against an agent's, if it is pushed. By default it follows from the size, as an agent's does.
    std::optional<double> mass{};
};

} // namespace taut
