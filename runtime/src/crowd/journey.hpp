#pragma once

// The transitions by which a journey starts and ends. agent_journey.hpp draws the state machine.
// links.hpp and vaulting.hpp make the transitions for crossings.

#include "crowd/agent.hpp"

namespace taut {

// Forgets the path and all that depends on it, including a place in a queue. The target stays.
void drop_path(Agent& agent);

// Gives up the agent's place in the queue for a link, if it has one.
void leave_queue(Agent& agent);

// Drops the agent's path, and requests one from where it stands to the target that it already has.
void start_walking(Agent& agent);

// Ends a path at `place`. An agent that was en route has then arrived, and raises the event.
void finish_journey(Agent& agent, Place place);

// Leaves an agent that is cut off from its goal where it is. It raises `blocked` unless it already
// was.
void block(Agent& agent, double now);

// Drops the agent's orders, and leaves it `idle`, `holding` or `driven`. Its target becomes the
// place where it will come to rest.
void halt(Agent& agent, Activity activity = Activity::idle);

// Puts the agent's feet on the ground at a location.
void put_on_ground(Agent& agent, Location location);

} // namespace taut
