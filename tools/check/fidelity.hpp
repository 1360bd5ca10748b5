#pragma once

// Measures how closely a baked 3D map follows the source triangles of its level: whether the mesh's
// boundary keeps the agent's radius from walls, and whether its heights match the ground. `taut
// check --level` and the benchmarks report the result.

#include "taut/level.hpp"
#include "taut/profile.hpp"

namespace taut::tools {

// The result of sampling a 3D map against its level. Fractions run from 0 to 1.
//
// Clearance is sampled along the mesh's boundary, a quarter of a radius apart, or further if the
// boundary is very long. It is the horizontal distance to the nearest source geometry that lies
// between the agent's climb and its head height.
struct Fidelity {
    // The clearance that a sample needs in order to pass, in agent radii.
    static constexpr double required_clearance_radii = 0.95;

    // The fraction of boundary samples that have enough clearance from all geometry.
    double clear_fraction = 0;
    // The smallest clearance from all geometry, in agent radii, capped at 1.
    double min_clearance_radii = 1;
    // The fraction of boundary samples that have enough clearance from walls. A wall is what lies
    // between the climb and the head once the agent has walked up to it, over any steps and slopes.
    double wall_clear_fraction = 0;
    // The boundary sample that is nearest to a wall, in the level's coordinates.
    Vec3 tightest_position;
    // The fraction of height samples that are within a quarter of the climb of the source ground.
    // These samples are spread evenly over the mesh's area.
    double accurate_height_fraction = 0;
    // The height sample with the largest error, in the level's coordinates.
    Vec3 worst_height_position;
    // How many of the profile's links the baker made, and the smallest clearance of a body along
    // any of their arcs, in agent radii and capped at 1. A body is tried at every twentieth of a
    // radius.
    std::size_t leap_count = 0;
    double leap_clearance_radii = 1;
    Vec3 tightest_leap_position{};
};

// Compares a 3D profile with the model that it was baked from. `max_slope` is the steepest walkable
// slope, as rise over run. The samples are the same on every run.
Fidelity measure_fidelity(const Profile& profile, const maps::Model& model, double max_slope);

} // namespace taut::tools
