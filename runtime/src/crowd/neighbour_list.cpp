#include "crowd/neighbour_list.hpp"

#include "base/prefetch.hpp"
#include "crowd/nearest_agents.hpp"

#include <cassert>

namespace taut {

NeighbourList find_neighbours(const CrowdView& crowd, Agent& agent) {
    const std::span<const Agent> agents = crowd.agents.all();
    const ProximityGrid& proximity_grid = crowd.proximity_grid;
    assert(&agent >= agents.data() && &agent < agents.data() + agents.size());
    NeighbourList neighbours;
    if (agent.body.radius == 0) return neighbours;
    const auto own_index = static_cast<std::uint32_t>(&agent - agents.data());
    const bool all_can_meet =
        agent.profile().mesh.is_flat() && agent.profile().marks->links.empty();
    NearestAgents<NeighbourList::capacity> nearest;
    const auto search = [&](double radius) {
        proximity_grid.for_each_near(
            agent.body.position, radius, [&](std::uint32_t index, double squared, bool is_within) {
                bool is_wanted =
                    (static_cast<int>(is_within) & static_cast<int>(index != own_index)) != 0;
                if (!all_can_meet && is_wanted)
                    is_wanted = !agents[index].presence.is_intangible &&
                                share_a_floor(agent, agents[index]);
                nearest.add(index, squared, is_wanted);
            });
    };
    // The range allows for the largest body. In a dense crowd a much smaller search fills the list,
    // with the same result, so first try the radius that was enough last time.
    const double full_radius =
        (avoidance_range_radii - 1) * agent.body.radius + proximity_grid.max_agent_radius();
    const double first_radius = agent.avoidance.neighbour_search_radius > 0
                                    ? std::min(agent.avoidance.neighbour_search_radius, full_radius)
                                    : full_radius;
    search(first_radius);
    if (nearest.count() < NeighbourList::capacity && first_radius < full_radius) {
        nearest.clear();
        search(full_radius);
    }
    for (const std::uint32_t index : nearest.keep_nearest()) {
        const Agent& other = agents[index];
        // A decision reads the whole of each presence, and a large crowd does not fit in the cache.
        prefetch(other.presence);
        prefetch(other.presence.ripple_started_at);
        prefetch(other.presence.is_intangible);
        const Vec2 offset = other.body.position - agent.body.position;
        neighbours.nearest[neighbours.count++] = {&other.body, &other.presence, offset,
                                                  length(offset),
                                                  agent.body.radius + other.body.radius};
    }
    // The margin allows for the neighbours moving off before the next decision.
    constexpr double margin_radii = 0.5;
    agent.avoidance.neighbour_search_radius =
        neighbours.count == NeighbourList::capacity
            ? neighbours.nearest.back().distance + agent.body.radius * margin_radii
            : 0;
    return neighbours;
}

} // namespace taut
