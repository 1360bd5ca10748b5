#pragma once

// The first phase of a substep, which moves the agents who are on links and puts them down at the
// far ends. crowd/links.hpp says how they get onto the links.

#include "world/simulation.hpp"

namespace taut {

void advance_crossings(Simulation& world, bool is_first_substep);

} // namespace taut
