#include "query/many_goals.hpp"

#include "base/angles.hpp"
#include "base/random.hpp"
#include "context/snapping.hpp"
#include "query/rays.hpp"

namespace taut {
namespace {

// A random point is drawn from a disc until one can be reached. After each run of this many
// failures the disc is halved, so that a start in a closet still gets an answer soon.
constexpr int tries_per_disc = 64;
constexpr int max_disc_halvings = 16;
// The places that a flight weighs: the ends of straight runs, and random points round corners.
constexpr std::size_t flight_directions = 16;
constexpr std::size_t flight_samples = 32;

// One start, from which the costs to many places are measured by one search.
class Walker {
public:
    Walker(const QueryContext& context, PathPlanner& planner, Location from)
        : context_(context), planner_(planner), from_(from) {}

    [[nodiscard]] const QueryContext& context() const { return context_; }
    [[nodiscard]] Location from() const { return from_; }

    // No path to the place costs less than this. In grid units.
    [[nodiscard]] double least_cost_to(Vec2 place) const {
        return distance(to_vec(from_.point), place) * context_.filter.scales.line;
    }

    // The result is in the level's units, and `max_cost` in grid units.
    Distance walk_to(Location to, double max_cost) {
        if (least_cost_to(to_vec(to.point)) > max_cost) return {Status::unreachable};
        const Ticks before = context_.ticks();
        planner_.begin(context_, {.from = from_,
                                  .to = to,
                                  .max_cost = max_cost,
                                  .wanted = Wanted::length,
                                  .tree = std::exchange(tree_, SearchTree::reused)});
        const PlanOutcome outcome = planner_.advance(context_, unlimited_ticks);
        const std::uint32_t work = work_of(context_.ticks() - before);
        if (outcome != PlanOutcome::found)
            return {.status = outcome == PlanOutcome::out_of_work ? Status::out_of_work
                                                                  : Status::unreachable,
                    .work = work};
        const double step = context_.profile.grid.step;
        return {Status::found, planner_.length(context_) * step, planner_.cost() * step, work};
    }

    Distance walk_to(Vec3 goal, double max_cost) {
        const auto to = snap_to_free_ground(context_, goal);
        return to ? walk_to(*to, max_cost) : Distance{Status::off_mesh};
    }

private:
    QueryContext context_;
    PathPlanner& planner_;
    Location from_;
    SearchTree tree_ = SearchTree::planted;
};

// Checks a query and snaps its start, and then calls `answer(walker, max_cost)`.
template <class Answer>
auto with_walker(QueryScratch& scratch, const Reach& reach, Answer answer)
    -> decltype(answer(std::declval<Walker&>(), 0.0)) {
    const auto context = scratch.begin_search(reach.filter);
    if (!context || !(reach.within >= 0)) return Status::bad_query;
    const auto from = snap_to_free_ground(*context, reach.from);
    if (!from) return Status::off_mesh;
    Walker walker(*context, scratch.planner, *from);
    return answer(walker, reach.within / context->profile.grid.step);
}

// The radius of a disc round the start that holds all the ground within a walk, in grid units.
double radius_of_walk(const Walker& walker, double max_cost) {
    const Box bounds = walker.context().profile.bounds;
    return std::min(max_cost / walker.context().filter.min_rate, distance(bounds.low, bounds.high));
}

// Draws one point of a disc round the start. Gives nothing unless there is free ground there. Of
// several floors, each is as likely.
std::optional<Location> draw_location(const Walker& walker, double radius, Random& random) {
    const ProfileData& profile = walker.context().profile;
    const Vec2 centre = to_vec(walker.from().point);
    const auto between = [&](double middle, double low, double high) {
        return random.between(std::max(middle - radius, low), std::min(middle + radius, high));
    };
    const Point point = to_point({between(centre.x, profile.bounds.low.x, profile.bounds.high.x),
                                  between(centre.y, profile.bounds.low.y, profile.bounds.high.y)});
    if (distance(to_vec(point), centre) > radius) return std::nullopt;
    std::optional<Location> found;
    std::uint32_t floor_count = 0;
    auto consider = [&](std::uint32_t triangle) {
        if (contains(profile.mesh.triangles[triangle], point) && random.below(++floor_count) == 0)
            found = away_from_pinch_points(profile.mesh, {point, triangle});
        return false;
    };
    any_overlapping(profile.mesh.boxes, clamped_to_grid({point, point}), consider,
                    profile.mesh.boxes.top);
    return found && !walker.context().is_in_solid(*found) ? found : std::nullopt;
}

struct Refuge {
    Location at;
    double cost = 0; // Of walking there, in the level's units.
};

// Lists places within a walk of the start, of which the first is the start itself.
std::span<const Refuge> list_refuges(Walker& walker, double max_cost, std::span<Refuge> buffer) {
    // A run stops this far short of its full length, so that rounding cannot put it out of reach.
    constexpr double run_fraction = 0.999;
    const double radius = radius_of_walk(walker, max_cost);
    std::size_t count = 0;
    const auto add_if_in_reach = [&](Location at) {
        if (const Distance walk = walker.walk_to(at, max_cost); walk.status == Status::found)
            buffer[count++] = {at, walk.cost};
    };
    buffer[count++] = {walker.from()};
    for (std::size_t i = 0; i < flight_directions; ++i) {
        const Vec2 run =
            direction_at(degrees(360) * static_cast<double>(i) / flight_directions - degrees(180)) *
            (radius * run_fraction);
        add_if_in_reach(
            end_of_ray(walker.context(), walker.from(),
                       ray_target(walker.from().point, to_vec(walker.from().point) + run)));
    }
    Random random(1);
    for (int tries = 0; count < buffer.size() && tries < 2 * tries_per_disc; ++tries) {
        if (const auto at = draw_location(walker, radius, random)) add_if_in_reach(*at);
    }
    return buffer.first(count);
}

} // namespace

Status find_distances(QueryScratch& scratch, const Reach& reach, std::span<const Vec3> goals,
                      std::span<Distance> distances) {
    if (distances.size() < goals.size()) return Status::buffer_too_small;
    return with_walker(scratch, reach, [&](Walker& walker, double max_cost) {
        for (std::size_t i = 0; i < goals.size(); ++i)
            distances[i] = walker.walk_to(goals[i], max_cost);
        return Status::found;
    });
}

QueryResult<NearestGoal> find_nearest_goal(QueryScratch& scratch, const Reach& reach,
                                           std::span<const Vec3> goals) {
    return with_walker(
        scratch, reach, [&](Walker& walker, double max_cost) -> QueryResult<NearestGoal> {
            const ProfileData& profile = walker.context().profile;
            // A goal may snap towards the start by as much as this.
            const double snap_cost = profile.snap_radius() * walker.context().filter.scales.line;
            const auto least_cost = [&](Vec3 goal) {
                return is_finite(goal) ? walker.least_cost_to(profile.grid.place_of(goal).xy)
                                       : infinite_cost;
            };
            std::optional<NearestGoal> best;
            Status failure = Status::unreachable;
            const auto try_goal = [&](std::size_t index) {
                if (least_cost(goals[index]) - snap_cost > max_cost) return;
                const Distance walk = walker.walk_to(goals[index], max_cost);
                if (walk.status == Status::out_of_work) failure = walk.status;
                if (walk.status != Status::found ||
                    (best && std::pair(walk.cost, index) >= std::pair(best->cost, best->index)))
                    return;
                best = {index, walk.length, walk.cost};
                max_cost = walk.cost / profile.grid.step;
            };
            // The goal that is nearest in a straight line is usually the answer, and rules out most
            // others.
            const auto first = static_cast<std::size_t>(
                std::ranges::min_element(goals, {}, least_cost) - goals.begin());
            if (!goals.empty()) try_goal(first);
            for (std::size_t index = 0; index < goals.size(); ++index) {
                if (index != first) try_goal(index);
            }
            if (!best || failure == Status::out_of_work) return failure;
            return *best;
        });
}

QueryResult<Vec3> find_random_point(QueryScratch& scratch, const Reach& reach, std::uint64_t seed) {
    return with_walker(scratch, reach, [&](Walker& walker, double max_cost) -> QueryResult<Vec3> {
        Random random(Random(seed).next());
        double radius = radius_of_walk(walker, max_cost);
        for (int tries = 1; tries <= tries_per_disc * max_disc_halvings; ++tries) {
            const auto at = draw_location(walker, radius, random);
            if (at && walker.walk_to(*at, max_cost).status == Status::found)
                return walker.context().profile.position_of(*at);
            if (tries % tries_per_disc == 0) radius /= 2;
        }
        return walker.context().profile.position_of(walker.from(), reach.from);
    });
}

QueryResult<Vec3> find_point_away_from(QueryScratch& scratch, const Reach& reach, Vec3 threat) {
    if (!is_finite(threat)) return Status::bad_query;
    return with_walker(scratch, reach, [&](Walker& walker, double max_cost) -> QueryResult<Vec3> {
        const QueryContext& context = walker.context();
        std::array<Refuge, 1 + flight_directions + flight_samples> buffer;
        const auto refuges = list_refuges(walker, max_cost, buffer);
        const auto threat_start = snap_to_free_ground(context, threat);
        Walker pursuer(context, scratch.planner, threat_start.value_or(Location{}));
        // A place that the threat cannot reach beats any that it can. Among those, and for a threat
        // that is not on the ground, the straight distance decides.
        std::pair best_safety(-infinite_cost, 0.0);
        Location best = walker.from();
        double start_cost = 0; // The threat's cost to the start.
        for (const Refuge& refuge : refuges) {
            const Distance chase =
                threat_start ? pursuer.walk_to(refuge.at, infinite_cost) : Distance{};
            if (chase.status == Status::out_of_work) continue;
            double cost = infinite_cost;
            if (chase.status == Status::found) cost = chase.cost;
            if (&refuge == refuges.data()) start_cost = cost;
            // If the threat gets there first, or the lead has shrunk by half, the way leads past
            // it.
            if (cost != infinite_cost && cost - refuge.cost < std::min(start_cost, cost) / 2 &&
                &refuge != refuges.data())
                continue;
            const std::pair safety(cost, distance(context.profile.position_of(refuge.at), threat));
            if (safety <= best_safety) continue;
            best_safety = safety;
            best = refuge.at;
        }
        return context.profile.position_of(best, reach.from);
    });
}

} // namespace taut
