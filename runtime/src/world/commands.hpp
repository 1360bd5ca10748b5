#pragma once

// What a game can do to one agent. A refusal changes nothing.

#include "world/simulation.hpp"

namespace taut {

WorldResult<AgentId> enter(Simulation& world, const AgentOptions& options);
WorldError put(Simulation& world, Agent& agent, Vec3 position, Vec3 velocity);
WorldError send_to(Simulation& world, Agent& agent, Location goal);
void halt(const Simulation& world, Agent& agent);
void leave(Simulation& world, const Agent& agent);

} // namespace taut
