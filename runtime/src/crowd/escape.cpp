#include "crowd/escape.hpp"

#include "context/nearest_free.hpp"

namespace taut {
namespace {

// Accepts the places to which a straight line enters nothing that the context heeds.
struct IsUnhindered final : LocationTest {
    IsUnhindered(const QueryContext& query_context, Location start)
        : context(query_context), from(start) {}

    [[nodiscard]] bool accepts(Location to) const override {
        return !first_hit(context, from, to.point, {.pushables = true});
    }

    const QueryContext& context;
    Location from;
};

} // namespace

Escape find_escape(const Agent& agent, PathPlanner& planner) {
    constexpr double anywhere = std::numeric_limits<double>::infinity();
    QueryContext context = agent.context();
    const Location here = agent.body.location;
    const std::uint32_t island = context.profile.island_of(here);
    const Place place = place_of(context.profile.mesh, here);
    const auto offset_to = [&](Location to) {
        return to_vec(to.point - here.point) * context.profile.grid.step;
    };
    // The nearest free point of all may be behind a wall, a door or another obstacle. So prefer one
    // that is on the agent's own side, then one that it can walk straight to, and then one that
    // only obstacles are in the way of.
    const SnapStart start{place, here};
    const QueryContext doors_only = context.without_obstacles();
    const IsUnhindered by_anything(context, here);
    const IsUnhindered by_doors(doors_only, here);
    for (const FreePointFilter filter : {FreePointFilter{island, &by_anything, &here, &start},
                                         {island, &by_anything, &here},
                                         {island, &by_doors, &here}}) {
        if (const auto exit = nearest_free(context, place, anywhere, filter))
            return {offset_to(*exit), filter.test == &by_doors};
    }
    // The way out is round a corner. It starts inside something solid, so it is planned round the
    // walls alone.
    const auto exit = nearest_free(context, place, anywhere, {island});
    Ticks ticks = 0;
    context.meter = &ticks;
    const Route* const route = exit ? planner.plan_round_walls(context, here, *exit) : nullptr;
    return route != nullptr ? Escape{offset_to(route->corners()[1]), true} : Escape{};
}

} // namespace taut
