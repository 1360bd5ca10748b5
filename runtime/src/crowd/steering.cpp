#include "crowd/steering.hpp"

#include "base/angles.hpp"
#include "crowd/path_follower.hpp"

namespace taut {
namespace {

Vec2 desired_velocity(const Agent& agent, double seconds) {
    if (agent.avoidance.intent.mode != SteeringMode::follow) return agent.avoidance.intent.drift;
    const Vec2 ahead = agent.path.leg.corner - agent.body.position;
    const double corner_distance = length(ahead);
    if (corner_distance == 0) return {};
    const SteeringIntent& intent = agent.avoidance.intent;
    double speed = intent.speed;
    if (const double squared = squared_safe_speed(agent, corner_distance); squared < speed * speed)
        speed = std::sqrt(squared);
    // Do not overshoot the goal within this substep.
    if (speed * seconds > corner_distance && agent.path.leg.ends_at_goal &&
        !agent.path.leg.passes_through)
        speed = corner_distance / seconds;
    const Vec2 velocity = rotate(ahead, intent.swerve) * (speed / corner_distance);
    return intent.drift == Vec2{}
               ? velocity
               : clamp_length(velocity + intent.drift, agent.parameters.max_speed);
}

Vec2 turned_facing(const Agent& agent, double seconds) {
    // Under this fraction of its top speed, an agent is only shuffling, and does not turn to it.
    constexpr double min_speed_fraction = 0.15;
    // The sine of an angle that no one could see. Skipping such turns saves their square roots.
    constexpr double negligible_sine = 5e-3;
    const Body& body = agent.body;
    const double min_speed = min_speed_fraction * agent.parameters.max_speed;
    const bool faces_its_way = !agent.journey.is_facing_ordered &&
                               dot(body.velocity, body.velocity) > min_speed * min_speed &&
                               (agent.avoidance.intent.mode != SteeringMode::stand ||
                                body.is_carried || agent.is_driven());
    const Vec2 wanted = faces_its_way ? body.velocity : agent.journey.wanted_facing;
    const Vec2 relative{dot(body.facing, wanted), cross(body.facing, wanted)};
    if (std::abs(relative.y) <= negligible_sine * relative.x) return body.facing;
    // This is the tangent of half the greatest turn, from the first terms of its series, which err
    // on the low side.
    const double half_angle = agent.parameters.turn_rate * seconds / 2;
    const double tangent = half_angle * (1 + half_angle * half_angle / 3);
    const double size = length(relative);
    if (std::abs(relative.y) <= tangent * (size + relative.x) && relative.x > -size)
        return wanted * (1 / size);
    return normalized(
        rotate(body.facing, {1 - tangent * tangent, relative.y < 0 ? -2 * tangent : 2 * tangent}));
}

} // namespace

void steer(Agent& agent, double seconds) {
    Body& body = agent.body;
    const Vec2 desired = agent.avoidance.desired_velocity = desired_velocity(agent, seconds);
    if (!body.is_carried)
        body.velocity =
            agent.is_driven()
                ? desired
                : body.velocity + clamp_length(desired - body.velocity,
                                               agent.parameters.max_acceleration * seconds);
    body.facing = turned_facing(agent, seconds);
}

} // namespace taut
