#pragma once

// Turns an agent's steering intent into its velocity, at every substep. The intent changes only at
// a decision (see local_avoidance.hpp), but it is relative to the direction of the next corner, so
// the agent keeps tracking its path in between.

#include "crowd/agent.hpp"

namespace taut {

// Sets the agent's desired velocity for the next substep, brings its velocity as near to that as
// its acceleration allows, and turns its facing.
void steer(Agent& agent, double seconds);

// Whether `steer` would change nothing, and the agent would not move by itself.
inline bool is_at_rest(const Agent& agent) {
    const Avoidance& avoidance = agent.avoidance;
    return agent.body.velocity == Vec2{} && avoidance.intent.mode == SteeringMode::stand &&
           avoidance.intent.drift == Vec2{} && avoidance.desired_velocity == Vec2{} &&
           agent.journey.wanted_facing == Vec2{};
}

} // namespace taut
