#pragma once

// The hidden state of the public `World`, which a `Pathfinder` that is made for it reads too.

#include "taut/world.hpp"
#include "world/simulation.hpp"

namespace taut {

struct World::State : Simulation {};

// Runs a call that changes the world, unless the game is calling from a requirement or a watcher's
// `may_enter`. Those run in the middle of a loop over the agents, and so may only read.
template <class MakeChange>
auto try_change(Simulation* world, MakeChange make_change) -> decltype(make_change()) {
    if (world == nullptr) return WorldError::unusable;
    if (world->watches.is_asking() || world->is_in_requirement) return WorldError::busy;
    return make_change();
}

} // namespace taut
