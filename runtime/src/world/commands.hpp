#pragma once

// The commands that add, change and remove agents. api/world_agents.cpp checks that the world may
// be changed, finds the agents, calls these, and then calls `Simulation::note_change`. A command
// that returns an error has changed nothing. orders.hpp and placement.hpp have the other commands.

#include "world/simulation.hpp"

namespace taut {

// Checks that every rate is in range, and every terrain exists.
WorldError check_costs(const MarkTable& marks, std::span<const TerrainCost> costs);

// Whether the profile's tree tests a requirement that the game has not yet provided.
bool lacks_a_requirement(const ProfileState& profile_state);

// Adds an idle or driven agent, at the point of the mesh that its position snaps to.
WorldResult<AgentId> create_agent(Simulation& world, const AgentOptions& options);

bool are_valid(const AgentChanges& changes);
// The changes must be valid.
void change_agent(Agent& agent, const AgentChanges& changes);

void set_paused(Agent& agent, bool is_paused, double now);

// Has an agent that is en route or cut off plan again, because its costs or keys have changed.
void replan_for_new_filter(Agent& agent);

// Gives the callback to every node, in every profile's tree, that tests the game's requirement of
// this name. Returns `unknown_id` if there is no such node.
WorldError provide_requirement(Simulation& world, std::string_view name, Requirement& requirement);

// Another agent may move into this one's memory, so `agent` must not be used afterwards.
void remove_agent(Simulation& world, const Agent& agent);

} // namespace taut
