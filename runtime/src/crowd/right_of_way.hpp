#pragma once

// Decides who gives way to whom. Local avoidance alone deadlocks where two agents cannot pass, so
// the first to be held up there claims the right of way. The claim spreads from neighbour to
// neighbour, with no central record. Those who travel its way go on and keep it alive, while the
// others wait and step aside. An agent with no goal gives way to any that has one, and any agent
// gives way to one of higher priority, or to one that the game is moving.
//
// The tactics tree acts on the answers, through the requirements `must_wait` and `in_the_way`.

#include "context/query_context.hpp"
#include "crowd/neighbour_list.hpp"

namespace taut {

// The claim that the agent is under from this decision on. That is the strongest among its own and
// its close neighbours', renewed if the agent's side holds it and still meets opposition. If none
// is in force and the agent is held up by an oncoming one, it is a new claim.
RightOfWayClaim next_claim(const QueryContext& context, const Agent& agent,
                           const NeighbourList& neighbours, double now);

// Whether the agent is under a claim that runs against its direction of travel.
inline bool must_wait(const Signals& agent, double now) {
    return agent.claim.valid_until > now && dot(agent.claim.heading, agent.travel_direction) < 0;
}

// The nearest neighbour whose lane the agent should leave, or null if there is none.
const Neighbour* find_neighbour_to_yield_to(const Agent& agent, const NeighbourList& neighbours,
                                            double now);

} // namespace taut
