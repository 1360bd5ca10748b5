#pragma once

#include "bake/position.hpp"
#include "maps/scene.hpp"
#include "taut/world.hpp"

#include <functional>
#include <vector>

namespace taut::bake {

// Sees everyone's position at time 0, and after each step.
using Spectator = std::function<void(double time, std::span<const Vec2> positions)>;

struct Performance {
    std::size_t walkers = 0;
    std::vector<std::size_t> stranded; // The walkers that never arrived.
    double last_arrival = 0;
    double deepest_overlap = 0; // As a share of an agent's width.
    double step_us = 0;         // For each agent and step.
};

// The deepest overlap of discs at these positions, as a share of their width.
double deepest_overlap(std::span<const Vec2> positions, double radius);

// Throws InputError if an agent starts or ends off the mesh, or cannot reach its goal.
Performance play(const Profile& profile, const maps::Scene& scene, const Spectator& spectator = {});

} // namespace taut::bake
