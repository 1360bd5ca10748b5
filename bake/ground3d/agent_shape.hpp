#pragma once

// The agent's size on a 3D level, and every length that the 3D stages derive from it. It has the
// role of Recast's rcConfig, except that the user gives only the radius, height, climb and slope.

#include "bake/geometry/simplify.hpp"
#include "bake/settings/settings.hpp"

namespace taut::bake {

// All lengths are in the units of the lattice that the ground is built on (tiling.hpp).
struct AgentShape {
    double radius = 0;
    double height = 0;
    double climb = 0;           // The tallest step that it can take, up or down.
    double max_gradient = 0;    // The steepest slope that it can walk on, as rise over run.
    std::int32_t cell_size = 0; // The distance between floor samples, at most half the radius.

    // A length that is too small to matter. It is also how far from an edge we look to see what
    // lies right beside it.
    [[nodiscard]] double epsilon() const { return 0.005 * radius; }
    // Two surfaces that differ in height by less than this are one.
    [[nodiscard]] double level_tolerance() const { return std::min(climb / 2, 2 * epsilon()); }
    // The agent steps over a crack of this width or less, and never over a wider one.
    [[nodiscard]] double max_crack() const { return 0.5005 * radius; }

    // The steepest flight of stairs, as rise over run. It is more than the steepest ramp, because
    // games' stairs often are.
    [[nodiscard]] double max_pitch() const { return 1.5 * max_gradient; }
    // How far apart two risers may be and still be too steep together.
    [[nodiscard]] double pitch_reach() const { return std::min(climb / max_pitch(), radius); }
    // The widest strip of steep faces that can be a step. The cap matters only if the slope is low.
    [[nodiscard]] double max_bevel_width() const {
        return std::min(climb / max_gradient, 6 * radius);
    }
    // The most that walkable ground can rise or fall within a distance.
    [[nodiscard]] double max_rise_within(double distance) const {
        return climb + max_pitch() * distance + level_tolerance();
    }

    // The manual promises that the mesh keeps 0.95 radii from walls, and that a gap of 2.2 radii is
    // open. These four share out that allowance. A right angle is rounded with two vertices, which
    // stand 1.09 radii out. Simplifying the barriers and then the outline gives back 0.045 at most.
    // The outline may lose more than it gains, since remeshing never lets that close a gap.
    [[nodiscard]] Offset padding() const { return {1.005 * radius, degrees(46)}; }
    [[nodiscard]] OutlineTolerance barrier_tolerance() const {
        return {0.02 * radius, 0.02 * radius};
    }
    [[nodiscard]] OutlineTolerance outline_tolerance() const {
        return {0.025 * radius, 0.09 * radius};
    }
    // How far from the free space a barrier can still shape it.
    [[nodiscard]] double barrier_reach() const { return 1.15 * radius; }

    // The manual promises heights within a quarter of the climb. This leaves a little for rounding.
    [[nodiscard]] double height_tolerance() const { return std::max(climb, height / 32) * 0.247; }
};

// `step` is the lattice's step, in the level's units.
AgentShape agent_shape_of(const Settings& settings, double step);

// An angle in degrees as rise over run, with a little to spare for a ramp that is built at exactly
// that angle.
double gradient_with_spare(double angle);

inline double max_gradient_of(const Settings& settings) {
    return gradient_with_spare(settings.slope.value);
}

} // namespace taut::bake
