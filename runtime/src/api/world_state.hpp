#pragma once

// The hidden state of the public `World`, which a `Pathfinder` that is made for it reads too.

#include "taut/world.hpp"
#include "world/simulation.hpp"

namespace taut {

struct World::State : Simulation {};

} // namespace taut
