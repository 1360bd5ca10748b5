#pragma once

#include "agents/journal.hpp"
#include "agents/neighbours.hpp"
#include "obstacles/planner.hpp"

namespace taut {

// All that an agent can see, at one time.
struct Situation {
    std::span<const Agent> agents;
    const Neighbours& neighbours;
    double now = 0;
};

// Looks at the course and the neighbours, and decides what to do until the next time.
void think(const Situation& situation, Agent& agent, Journal& journal);

// The velocity for the next moment: as near to what the agent wants as its acceleration allows.
Vec2 steered_velocity(const Agent& agent, double seconds);

} // namespace taut
