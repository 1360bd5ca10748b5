#pragma once

// The types that describe a `World`'s run-time obstacles, which take effect at once and need no
// rebake. Lengths are in the level's units.

#include "taut/vec3.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace taut {

// A handle to an obstacle. It stays safe to use after the obstacle is removed, and never comes to
// name another, unless `World::restore` goes back to before it was made. A default one names no
// obstacle.
struct ObstacleId {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    friend constexpr bool operator==(ObstacleId, ObstacleId) = default;
};

// An area as seen from above. One point makes a disc, two a wall, and more a polygon, which may be
// concave and wind either way. The area includes everything within `radius` of that. On a 3D level
// the points' heights pick the floor. The points are not needed after the call that takes them.
struct Shape {
    std::span<const Vec3> points;
    double radius = 0;
};

// How agents get past an obstacle.
enum class Pass : std::uint8_t {
    around, // Paths go round it.
    vault,  // Paths cross it at a cost, or go round if that is cheaper.
    push,   // Paths ignore it, and agents shove it aside.
};

struct ObstacleOptions {
    Shape shape; // A polygon must not cross itself.
    Pass pass = Pass::around;
    // For `Pass::vault`: how much farther an agent would walk to avoid the vault. The default is
    // the width of a disc with the shape's area.
    std::optional<double> vault_cost{};
    // For `Pass::push`: its mass, on the scale of `AgentOptions::mass`. The default is that of an
    // agent with the shape's area.
    std::optional<double> mass{};
};

// An obstacle as it is now. See `World::obstacle_of`.
struct ObstacleState {
    // Its points are at the front of the caller's buffer. They follow any pushes, and are rounded
    // to the map's grid. They may start at another corner, or wind the other way, than the game's
    // did.
    Shape shape;
    std::size_t point_count = 0; // More than the shape holds, if the buffer was too small.
    Pass pass = Pass::around;
    double vault_cost = 0;
    double mass = 0;
    bool is_jammed = false; // Whether it is pushable, but will not budge at present.
};

} // namespace taut
