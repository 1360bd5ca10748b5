#pragma once

// The commands by which a game moves an agent's body. A game with its own physics gives one for
// each agent at every frame, so a short move costs one raycast, and restarts nothing. Like those of
// commands.hpp, they change nothing if they fail, and the caller must then call `note_change`.

#include "crowd/journey.hpp"
#include "world/simulation.hpp"

namespace taut {

// Whether a position, a velocity or a direction is small enough that nothing made from it
// overflows. False for NaN.
bool is_moderate(Vec3 vector);

// Locates a position that is a short, clear step from a known location, which is quicker than
// snapping it. Gives nothing for any other.
std::optional<Location> locate_nearby(const Agent& agent, Location from, Vec3 position);

// Snaps an agent's position. A fixed agent is itself an obstacle, so only walls limit where it
// goes.
WorldResult<Location> snap_position(const QueryContext& context, Vec3 position, bool is_fixed);
// Stands the agent on a location that was snapped from `position`.
void stand_at(Agent& agent, Location location, Vec3 position);

// These implement `World`'s `teleport`, `set_position` and `drive`.
WorldError teleport_agent(Simulation& world, Agent& agent, Vec3 position, Vec3 velocity);
WorldError set_agent_position(Simulation& world, Agent& agent, Vec3 position,
                              std::optional<Vec3> velocity);
WorldError drive_agent(Agent& agent, Vec3 velocity, double now);

// Puts the agent down at the far end of a link, and has it walk on.
void land_after_link(Agent& agent, Location landing);

} // namespace taut
