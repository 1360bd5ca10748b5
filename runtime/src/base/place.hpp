#pragma once

#include "base/vec2.hpp"
#include "taut/vec3.hpp"

namespace taut {

// A position as seen from above, and its height. All but the public calls work in these terms.
struct Place {
    Vec2 plan;
    double height = 0;

    friend constexpr bool operator==(Place, Place) = default;
};

// Both ways are a rotation, so left stays left. Subtracting from 0 never gives -0.
constexpr Place from_above(Vec3 position, Up up) {
    return up == Up::y ? Place{{position.x, 0 - position.z}, position.y}
                       : Place{{position.x, position.y}, position.z};
}

constexpr Vec3 in_space(Place place, Up up) {
    return up == Up::y ? Vec3{place.plan.x, place.height, 0 - place.plan.y}
                       : Vec3{place.plan.x, place.plan.y, place.height};
}

constexpr double squared_distance(Place a, Place b) {
    return dot(b.plan - a.plan, b.plan - a.plan) + (b.height - a.height) * (b.height - a.height);
}

inline double distance(Place a, Place b) { return std::sqrt(squared_distance(a, b)); }

constexpr Place between(Place a, Place b, double share) {
    return {a.plan + (b.plan - a.plan) * share, a.height + (b.height - a.height) * share};
}

} // namespace taut
