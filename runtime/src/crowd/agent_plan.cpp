#include "crowd/agent_plan.hpp"

#include "context/nearest_free.hpp"

namespace taut {
namespace {

// An agent never walks its path exactly, so one that is this much dearer than the best is as good.
constexpr double agent_slack = 0.01;
// The goal may move this much farther than a point normally snaps, which is enough for the agent to
// stop beside a fixed agent that stands on its target.
constexpr double extra_goal_snap_radii = 1.5;
// Shorter slices keep closer to a step's budget, but stop and start the search more often.
constexpr Ticks slice_ticks = 512;

// The nearest free point within `reach` of a goal, on its side of walls, doors and obstacles. Both
// are in grid units.
std::optional<Location> free_goal(const QueryContext& context, const Agent& agent, Place goal,
                                  double reach) {
    const ProfileData& profile = context.profile;
    context.charge(ticks_for::agent_plan);
    const auto on_mesh = profile.snapped(goal, reach);
    if (!on_mesh) return std::nullopt;
    const SnapStart start{goal, *on_mesh};
    // Without links, only a point on the agent's own island could be reached.
    const std::uint32_t island =
        profile.overlay.has_links ? none : profile.island_of(agent.body.location);
    return nearest_free(context, goal, reach, {.island = island, .snapped_from = &start});
}

} // namespace

AgentPlan::AgentPlan(const ProfileStates& profile_states, bool has_agents, Arena& arena)
    : states_(profile_states.all()),
      planners_(arena.make<PathPlanner>(
          has_agents ? states_.size() : 0,
          [&](std::size_t i) {
              return PathPlanner(states_[i], PlanningView::room_for(states_[i]), arena);
          })),
      view_(arena
                .make<PlanningView>(planners_.empty() ? 0 : 1,
                                    [&](std::size_t) { return PlanningView(states_[0], arena); })
                .data()) {}

void AgentPlan::begin(const Agent& agent, bool is_to_target, const CrowdView& crowd,
                      const Congestion& congestion, Ticks& meter) {
    const Journey& journey = agent.journey;
    const ProfileData& profile = agent.profile();
    view_->begin(agent);
    if (is_to_target && agent.path.pays_tolls) view_->add_tolls(agent, crowd, congestion);
    QueryContext live = agent.context();
    live.meter = &meter;
    const Place goal = profile.grid.on_grid(is_to_target ? journey.target : journey.stop_place);
    const double reach =
        is_to_target
            ? profile.snap_radius() + extra_goal_snap_radii * agent.body.radius / profile.grid.step
            : agent.length_scale() / profile.grid.step;
    task_ = {.profile = agent.profile_state->number,
             .from = agent.body.location,
             .to = free_goal(live, agent, goal, reach),
             .is_partial = is_to_target && journey.orders.is_partial,
             .partial_goal = goal};
    // If the nearest side of an obstacle is out of reach, any other side is better than a spot near
    // that one.
    if (const Obstacle* const obstacle = live.obstacles.find(journey.orders.obstacle))
        task_.partial_goal = {obstacle->centre, obstacle->floor_plane.height_at(obstacle->centre)};
    if (!task_.to || distance(to_vec(task_.to->point), goal.xy) > 1) {
        live.any_obstacle_near(box_round(goal.xy, goal.xy, reach), [&](const Obstacle& obstacle) {
            task_.obstacles_met.add(obstacle);
            return false;
        });
    }
    task_.ends_short =
        task_.is_partial && task_.to &&
        distance(to_vec(task_.to->point), goal.xy) * profile.grid.step > agent.length_scale() / 2;
    must_replay_ = false;
    planners_[task_.profile].forget_obstacles_met();
    if (!task_.to && task_.is_partial) return aim_at_next_partial_end(meter);
    begin_search(meter);
}

void AgentPlan::begin_search(Ticks& meter) {
    task_.slices = 0;
    outcome_ = task_.to ? PlanOutcome::running : PlanOutcome::unreachable;
    if (task_.to)
        planners_[task_.profile].begin(context(meter), {.from = task_.from,
                                                        .to = *task_.to,
                                                        .slack = agent_slack,
                                                        .finds_enclosure = task_.is_partial,
                                                        .may_settle = true});
}

void AgentPlan::run_slice(Ticks& meter) {
    ++task_.slices;
    outcome_ = planners_[task_.profile].advance(context(meter), meter + slice_ticks);
}

void AgentPlan::aim_at_next_partial_end(Ticks& meter) {
    const QueryContext view = context(meter);
    task_.obstacles_met = obstacles_met();
    if (std::exchange(task_.ends_short, true) && task_.to)
        task_.refusals.add(view.profile.mesh, *task_.to, task_.partial_goal);
    task_.to = next_partial_end(view, planners_[task_.profile], task_.from, task_.partial_goal,
                                task_.refusals);
    task_.obstacles_met = obstacles_met();
    begin_search(meter);
}

PlanOutcome AgentPlan::advance(Ticks& meter, Ticks until) {
    if (std::exchange(must_replay_, false)) {
        // The saved world has paid for this work already.
        Ticks unpaid = 0;
        const std::uint32_t slices = task_.slices;
        for (begin_search(unpaid); task_.slices < slices && outcome_ == PlanOutcome::running;)
            run_slice(unpaid);
    }
    // Obstacles that the plan does not see may have come or gone, which moves the others in memory.
    if (task_.to) planners_[task_.profile].refresh(context(meter));
    while (outcome_ == PlanOutcome::running && meter < until) {
        run_slice(meter);
        if (outcome_ == PlanOutcome::unreachable && task_.is_partial &&
            !task_.refusals.are_too_many())
            aim_at_next_partial_end(meter);
    }
    return outcome_;
}

ObstacleMask AgentPlan::obstacles_met() const {
    ObstacleMask met = task_.obstacles_met;
    if (task_.to) met.add(planners_[task_.profile].obstacles_met());
    return met;
}

} // namespace taut
