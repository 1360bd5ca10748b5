#pragma once

// Moves a world to a new map. A world's memory is sized for its map, so the game makes a second
// one, which it may do on any thread, and this copies the state across between two steps.

#include "world/simulation.hpp"

namespace taut {

// Implements `World::take_over`.
WorldError take_over_world(Simulation& world, const Simulation& old);

} // namespace taut
