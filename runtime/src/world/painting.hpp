#pragma once

#include "world/simulation.hpp"

namespace taut {

void paint_world(const Simulation& world, Painter& painter);

} // namespace taut
