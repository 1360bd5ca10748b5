#include "map/depth_ring.hpp"

#include <limits>
#include <utility>

namespace taut {
namespace {

using Arc = DepthRing::Arc;

// The rays go through evenly spaced points on a square round the eye, whose sides have a length
// of 2. Ray 0 goes through the corner (1, -1).
constexpr int rays_per_side = DepthRing::ray_count / 4;
constexpr float full_turn = DepthRing::ray_count;

// A point on a border must not be hidden by that border. These allow for the rounding of floats,
// and for that of the borders and their nodes to the grid.
constexpr double depth_tolerance_factor = 1.001;
constexpr double depth_tolerance = 64;

double depth_of(Vec2 offset) { return std::max(std::abs(offset.x), std::abs(offset.y)); }

// `offset` must not be zero.
float direction_of(Vec2 offset) {
    const bool is_upright_side = std::abs(offset.x) >= std::abs(offset.y);
    const double round_the_square = is_upright_side ? (offset.x > 0 ? 1 : 5) + offset.y / offset.x
                                                    : (offset.y > 0 ? 3 : 7) - offset.x / offset.y;
    return static_cast<float>(round_the_square * (rays_per_side / 2.0));
}

constexpr auto ray_directions = [] {
    std::array<Vec2, DepthRing::ray_count> directions;
    for (std::size_t ray = 0; ray < directions.size(); ++ray) {
        directions[ray] = ray < rays_per_side
                              ? Vec2{1, 2.0 * static_cast<double>(ray) / rays_per_side - 1}
                              : left_of(directions[ray - rays_per_side]);
    }
    return directions;
}();

// The part of an arc that lies in a cone. If there is none, `last` is less than `first`.
Arc clipped(Arc arc, Arc cone) {
    if (cone.last - cone.first >= full_turn) return arc;
    const float shift = arc.last < cone.first ? full_turn : 0;
    if (arc.first > cone.last) cone = {cone.first + full_turn, cone.last + full_turn};
    return {std::max(arc.first + shift, cone.first), std::min(arc.last + shift, cone.last)};
}

} // namespace

Arc DepthRing::arc_between(Vec2 right, Vec2 left) {
    const float first = direction_of(right);
    const float last = direction_of(left);
    // Rounding can put two nearly equal directions in the wrong order.
    return {first, last < first - 1 ? last + full_turn : std::max(first, last)};
}

void DepthRing::clear() {
    if (std::exchange(has_occluder_, false)) depths_.fill(std::numeric_limits<float>::infinity());
}

void DepthRing::add_occluder(Vec2 from, Vec2 to, Arc cone) {
    if (cross(from, to) < 0) std::swap(from, to);
    const Vec2 along = to - from;
    const double twice_area = cross(from, to);
    // An eye that is on a border sees both of its sides.
    if (twice_area <= depth_tolerance * depth_of(along)) return;
    const Arc arc = clipped(arc_between(from, to), cone);
    const int first = static_cast<int>(arc.first) + 1;
    const int last = static_cast<int>(arc.last);
    for (int ray = first; ray <= last; ++ray) {
        const std::size_t index = static_cast<std::size_t>(ray) % ray_count;
        double depth = std::abs(twice_area / cross(ray_directions[index], along));
        // The corner at which two borders meet may be deeper than the rays on either side of it.
        if (ray == first) depth = std::max(depth, depth_of(from));
        if (ray == last) depth = std::max(depth, depth_of(to));
        depths_[index] = std::min(
            depths_[index], static_cast<float>(depth * depth_tolerance_factor + depth_tolerance));
        has_occluder_ = true;
    }
}

bool DepthRing::hides(Vec2 point) const {
    if (!has_occluder_ || point == Vec2{}) return false;
    const int ray = static_cast<int>(direction_of(point));
    return depth_of(point) > std::max(depth_of_ray(ray), depth_of_ray(ray + 1));
}

bool DepthRing::hides(Vec2 low, Vec2 high, Arc cone) const {
    const double depth = std::max({low.x, -high.x, low.y, -high.y});
    if (depth <= 0) return false;
    // These are the box's outermost corners, as the eye sees it.
    const Vec2 right{low.y > 0 || (high.y >= 0 && low.x <= 0) ? high.x : low.x,
                     low.x > 0 || (high.x >= 0 && low.y > 0) ? low.y : high.y};
    const Vec2 left{high.y < 0 || (low.y <= 0 && low.x <= 0) ? high.x : low.x,
                    high.x < 0 || (low.x <= 0 && low.y > 0) ? low.y : high.y};
    Arc arc = arc_between(right, left);
    // The margin keeps a box that only touches the cone from being lost to rounding.
    arc = clipped(arc, {std::max(cone.first - 1, 0.0F), cone.last + 1});
    for (int ray = static_cast<int>(arc.first); ray <= static_cast<int>(arc.last) + 1; ++ray) {
        if (depth <= depth_of_ray(ray)) return arc.last < arc.first;
    }
    return true;
}

} // namespace taut
