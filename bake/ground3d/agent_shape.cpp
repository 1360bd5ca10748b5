#include "bake/ground3d/agent_shape.hpp"

namespace taut::bake {

double gradient_with_spare(double angle) {
    constexpr double spare_degrees = 0.05;
    const Vec2 uphill = direction_at(degrees(angle + spare_degrees));
    return uphill.y / uphill.x;
}

AgentShape agent_shape_of(const Settings& settings, double step) {
    // The height and the climb have this fraction to spare, for a ceiling or a step that is built
    // to exactly that size.
    constexpr double spare = 0.001;
    AgentShape agent;
    agent.radius = settings.radius.value / step;
    agent.max_gradient = max_gradient_of(settings);
    agent.height = settings.height.value / step * (1 - spare);

    // Heights are compared an epsilon to either side of an edge. With less climb than this, the
    // seam between two faces of one ramp would be a step.
    const double steepness = std::max(1.0, agent.max_gradient);
    const double min_climb = 5 * agent.epsilon() * steepness;
    agent.climb = std::min(agent.height * (1 - spare),
                           std::max(settings.climb.value / step * (1 + spare), min_climb));

    // From one sample to the next, a slope must not rise by much of the space between two floors.
    const double widest_for_height = agent.height / (5 * steepness);
    agent.cell_size = static_cast<std::int32_t>(
        std::clamp(widest_for_height, agent.radius / 16, agent.radius / 2));
    return agent;
}

} // namespace taut::bake
