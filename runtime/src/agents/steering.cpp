#include "agents/steering.hpp"

#include "agents/course.hpp"
#include "agents/whiskers.hpp"

namespace taut {
namespace {

Vec2 wanted_velocity(const ProfileData& level, const Agent& agent, double seconds) {
    if (agent.activity == Activity::idle) return {};
    const Vec2 ahead = level.grid.to_level(agent.course.corner()) - agent.position;
    const double gap = length(ahead);
    double speed = std::min(agent.intent.speed, safe_speed(agent, gap));
    if (agent.course.on_last_leg()) speed = std::min(speed, gap / seconds);
    return at_most(rotate(unit(ahead), agent.intent.swerve) * speed + agent.intent.shove,
                   agent.speed);
}

} // namespace

double thinking_interval(const Agent& agent) {
    return std::min(0.1, 0.7 * agent.scale() / agent.speed);
}

void think(const ProfileData& level, Search& search, std::span<const Agent> agents,
           const Neighbours& neighbours, Agent& agent) {
    if (agent.activity == Activity::idle) return;
    if (!look_ahead(level, agent)) {
        agent.course = plan_course(level, search, agent, agent.goal).value_or(agent.course);
    }
    agent.intent = feel_ahead(level, agents, neighbours, agent);
}

Vec2 steered_velocity(const ProfileData& level, const Agent& agent, double seconds) {
    const Vec2 change = wanted_velocity(level, agent, seconds) - agent.velocity;
    return agent.velocity + at_most(change, agent.acceleration * seconds);
}

bool is_at_goal(const ProfileData& level, const Agent& agent) {
    const Vec2 left = level.grid.to_level(agent.goal.point) - agent.position;
    const double near = agent.scale() / 10;
    return agent.course.on_last_leg() && dot(left, left) <= near * near;
}

} // namespace taut
