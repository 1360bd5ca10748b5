#pragma once

// A driven agent makes no decisions, but its neighbours still need to know where it is heading.
// This gives it the signals that a walker would have.

#include "crowd/agent.hpp"

namespace taut {

// Sets the signals from the body's velocity.
inline void signal_motion(Agent& agent) {
    // A physics engine's bodies never quite stop. One that is slower than this is standing, so
    // others plan their way round it and do not wait for it to pass.
    constexpr double min_radii_per_second = 0.5;
    const double speed = length(agent.body.velocity);
    const bool is_moving = speed > min_radii_per_second * agent.length_scale();
    agent.signals.desired_direction = agent.signals.travel_direction =
        is_moving ? agent.body.velocity / speed : Vec2{};
    agent.signals.remaining_distance = speed; // They expect it to go on for a second.
}

// Brings the signals up to date, for a body that a wall has stopped or the game no longer moves.
inline void refresh_driven(Agent& agent, double now) {
    constexpr double lapse_seconds = 0.25;
    if (agent.body.is_carried && now > agent.journey.placed_at + lapse_seconds)
        agent.body.velocity = agent.avoidance.intent.drift = {};
    signal_motion(agent);
}

} // namespace taut
