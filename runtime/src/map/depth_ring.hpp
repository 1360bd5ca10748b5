#pragma once

// A depth buffer that goes all the way round an eye, as a cube map does in three dimensions. It
// records how far each of a fixed set of rays gets before it meets a terrain border. Positions are
// offsets from the eye, and a "depth" is the larger of an offset's two coordinates, in size.
//
// A point counts as hidden only if both of the rays beside it stop short of it. One that is visible
// through a gap between two rays may thus be lost. A path to it passes the corners of that gap,
// which are nodes themselves, so it is hardly longer for going by way of them.

#include "base/point.hpp"

namespace taut {

class DepthRing {
public:
    static constexpr int ray_count = 256;

    // The directions from `first` anticlockwise to `last`. They are measured in rays, so that ray i
    // has the direction i. `first` is below `ray_count`, and `last` may pass it.
    struct Arc {
        float first = 0;
        float last = ray_count;
    };
    // `left` must be less than a half turn anticlockwise from `right`.
    static Arc arc_between(Vec2 right, Vec2 left);

    void clear();
    // Stops the rays of `cone` that meet a segment.
    void add_occluder(Vec2 from, Vec2 to, Arc cone);
    [[nodiscard]] bool hides(Vec2 point) const;
    // Whether all of a box that lies in `cone` is hidden.
    [[nodiscard]] bool hides(Vec2 low, Vec2 high, Arc cone) const;

private:
    [[nodiscard]] float depth_of_ray(int ray) const {
        return depths_[static_cast<std::size_t>(ray) % ray_count];
    }

    std::array<float, ray_count> depths_{};
    bool has_occluder_ = true; // False while every depth is infinite.
};

} // namespace taut
