#pragma once

#include "world/simulation.hpp"

namespace taut {

// Agents in the simulation's scratch, each as a key and a slot. They last until the next choice.
using Chosen = std::span<const std::pair<double, std::uint32_t>>;

// In the order of their slots.
WorldResult<Chosen> choose(Simulation& world, const Selection& selection);

// Nearest first, with their squared distances.
Chosen choose_nearest(Simulation& world, Vec3 point, std::size_t count);

// The nearest that covers the point on its floor, or null.
const Agent* choose_at(Simulation& world, Vec3 point);

} // namespace taut
