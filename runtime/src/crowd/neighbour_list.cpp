#include "crowd/neighbour_list.hpp"

#include <cassert>

namespace taut {

NeighbourList find_neighbours(const CrowdView& crowd, Agent& agent) {
    const std::span<const Agent> agents = crowd.agents.all();
    const ProximityGrid& proximity_grid = crowd.proximity_grid;
    assert(&agent >= agents.data() && &agent < agents.data() + agents.size());
    NeighbourList neighbours;
    if (agent.body.radius == 0) return neighbours;
    const auto own_index = static_cast<std::uint32_t>(&agent - agents.data());
    const bool has_links = !agent.profile().marks->links.empty();
    // Squared distances and indices, kept in order by insertion sort. The spare element at the end
    // takes whichever agent drops off a full list.
    std::array<std::pair<double, std::uint32_t>, NeighbourList::capacity + 1> ranked{};
    const auto insert = [&](std::uint32_t index, double squared) {
        if (index == own_index || (has_links && agents[index].presence.is_intangible) ||
            !share_a_floor(agent, agents[index]))
            return;
        std::size_t rank = neighbours.count;
        for (; rank > 0 && ranked[rank - 1].first > squared; --rank)
            ranked[rank] = ranked[rank - 1];
        ranked[rank] = {squared, index};
        neighbours.count = std::min(neighbours.count + 1, NeighbourList::capacity);
    };
    // The range allows for the largest body. In a dense crowd a much smaller search fills the list,
    // with the same result, so first try the radius that was enough last time.
    const double full_radius =
        (avoidance_range_radii - 1) * agent.body.radius + proximity_grid.max_agent_radius();
    const double first_radius = agent.avoidance.neighbour_search_radius > 0
                                    ? std::min(agent.avoidance.neighbour_search_radius, full_radius)
                                    : full_radius;
    proximity_grid.for_each_within(agent.body.position, first_radius, insert);
    if (neighbours.count < NeighbourList::capacity && first_radius < full_radius) {
        neighbours.count = 0;
        proximity_grid.for_each_within(agent.body.position, full_radius, insert);
    }
    for (std::size_t i = 0; i < neighbours.count; ++i) {
        const Agent& other = agents[ranked[i].second];
        neighbours.nearest[i] = {&other.body, &other.presence,
                                 other.body.position - agent.body.position,
                                 std::sqrt(ranked[i].first), agent.body.radius + other.body.radius};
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
