#include "query/partial_goal.hpp"

#include "context/nearest_free.hpp"

namespace taut {
namespace {

// In grid units. Candidates for that end are nudged by up to half this much.
constexpr double refusal_tolerance = 256;

// Accepts the places that are not yet known to be unreachable.
struct MayBeReachable final : LocationTest {
    MayBeReachable(const QueryContext& query_context, PathPlanner& path_planner, Location start,
                   Place goal_place, const Refusals& refusals_so_far)
        : context(query_context), planner(path_planner), from(start), goal(goal_place),
          refusals(refusals_so_far) {}

    [[nodiscard]] bool accepts(Location location) const override {
        // The two faces of a door with no thickness are as near as that, but are different places.
        const auto is_here = [&](Location refused) {
            return distance(location.point, refused.point) < refusal_tolerance &&
                   context.has_line_of_sight(location, refused) &&
                   !context.obstacle_crossing(location, refused.point).blocked;
        };
        return distance(place_of(context.profile.mesh, location), goal) >=
                   refusals.distance - refusal_tolerance &&
               std::ranges::none_of(refusals.listed(), is_here) &&
               planner.may_reach(context, from, location, Enclosures::Look::thoroughly);
    }

    const QueryContext& context;
    PathPlanner& planner;
    Location from;
    Place goal;
    const Refusals& refusals;
};

} // namespace

Location next_partial_end(const QueryContext& context, PathPlanner& planner, Location from,
                          Place goal, const Refusals& refusals) {
    if (refusals.are_too_many()) return from;
    const ProfileData& profile = context.profile;
    const MayBeReachable test(context, planner, from, goal, refusals);
    // Without links, only a point on the start's own island could be reached.
    const FreePointFilter point_filter{
        .island = profile.overlay.has_links ? none : profile.island_of(from), .test = &test};
    return nearest_free(context, goal, infinite_cost, point_filter).value_or(from);
}

} // namespace taut
