#include "crowd/escape.hpp"

#include "context/nearest_free.hpp"

namespace taut {

std::optional<Vec2> find_escape_offset(const Agent& agent, PathPlanner& planner) {
    QueryContext context = agent.context();
    const Location here = agent.location;
    if (!context.is_in_solid(here)) return std::nullopt;
    constexpr double anywhere = std::numeric_limits<double>::infinity();
    const std::uint32_t island = context.profile.mesh.triangles[here.triangle].island;
    const Place place = place_of(context.profile.mesh, here);
    // The nearest free point of all may be behind a wall or a door, so prefer one that is in sight
    // and on the agent's own side.
    const SnapStart start{place, here};
    auto exit = nearest_free(context, place, anywhere,
                             {.island = island, .seen_from = &here, .snapped_from = &start});
    if (!exit)
        exit = nearest_free(context, place, anywhere, {.island = island, .seen_from = &here});
    if (!exit) exit = nearest_free(context, place, anywhere, {island});
    if (!exit) return std::nullopt;
    // The way out starts inside something solid, so it is planned round the walls alone.
    Ticks ticks = 0;
    context.meter = &ticks;
    const Route* const route = planner.plan_round_walls(context, here, *exit);
    if (route == nullptr) return std::nullopt;
    return to_vec(route->corners()[1].point - here.point) * context.profile.grid.step;
}

} // namespace taut
