#include "crowd/planning.hpp"

#include "context/nearest_free.hpp"
#include "crowd/path_follower.hpp"
#include "crowd/progress.hpp"

namespace taut {
namespace {

// An agent never walks its path exactly, so one that is this much dearer than the best is as good.
constexpr double agent_slack = 0.01;
// The goal may move this much farther than a point normally snaps, which is enough for the agent to
// stop beside a fixed agent that stands on its target.
constexpr double extra_goal_snap_radii = 1.5;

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
        profile.overlay.has_links ? none : profile.island_of(agent.location);
    return nearest_free(context, goal, reach, {.island = island, .snapped_from = &start});
}

// Leaves an agent that has no path where it is.
void stay_in_place(Agent& agent, double now) {
    agent.drop_path();
    agent.stop_place = agent.current_place();
    agent.follower->planned_at = now;
}

// Whether an agent that may have walked on since its plan began can still start along the route.
bool can_join(const QueryContext& context, const Agent& agent, const Route& route) {
    const bool starts_with_link = !route.links().empty() && route.links()[0].from == 0;
    const Location first = route.corners()[starts_with_link ? 0 : 1];
    return agent.location.point == route.corners()[0].point ||
           (context.has_line_of_sight(agent.location, first) &&
            !context.obstacle_crossing(agent.location, first.point).blocked);
}

} // namespace

PathQueue::PathQueue(const ProfileStates& profile_states, bool has_agents, Arena& arena)
    : planners_(arena.make<PathPlanner>(
          has_agents ? profile_states.all().size() : 0,
          [&](std::size_t i) { return PathPlanner(profile_states.all()[i], arena); })),
      filter_(arena.failed()
                  ? nullptr
                  : allocate_filters(*profile_states.first().profile->marks, 1, arena).data()) {}

void PathQueue::add_budget(std::uint32_t work) {
    ticks_ -= std::min(ticks_, until_);
    until_ = ticks_of(work);
}

QueryContext PathQueue::context_for(const Agent& agent) {
    QueryContext context = agent.profile_state->context_for(*filter_);
    context.meter = &ticks_;
    return context;
}

void PathQueue::begin(const Agent& agent, bool is_to_target) {
    filter_->assign(*agent.filter);
    const QueryContext context = context_for(agent);
    const ProfileData& profile = context.profile;
    const Place goal = profile.grid.on_grid(is_to_target ? agent.target : agent.stop_place);
    const double reach = is_to_target ? profile.snap_radius() +
                                            extra_goal_snap_radii * agent.radius / profile.grid.step
                                      : agent.length_scale() / profile.grid.step;
    const auto to = free_goal(context, agent, goal, reach);
    const std::uint32_t log_place = agent.profile_state->changes.end();
    job_ = {agent.id,       agent.target, agent.activity, is_to_target,
            to.has_value(), log_place,    log_place};
    if (!to || distance(to_vec(to->point), goal.xy) > 1) {
        context.any_obstacle_near(box_round(goal.xy, goal.xy, reach),
                                  [&](const Obstacle& obstacle) {
                                      job_->near_goal.add(obstacle);
                                      return false;
                                  });
    }
    if (to)
        planners_[agent.profile_state->number].begin(
            context, {.from = agent.location, .to = *to, .slack = agent_slack, .may_settle = true});
}

void PathQueue::follow(Agent& agent, const Route& route, double now) {
    PathFollower& follower = *agent.follower;
    const ProfileData& profile = agent.profile();
    // If obstacles or gates have changed, the new path may rightly be longer, so progress is
    // measured from its length. Otherwise the old record stands, so that planning again does not
    // hide that an agent is stuck.
    const bool is_new_route =
        !agent.has_path || follower.is_in_doubt || follower.log_place != job_->log_place;
    set_path(context_for(agent), agent, route, now);
    follower.log_place = job_->log_place;
    follower.obstacles_met = job_->near_goal;
    follower.obstacles_met.add(planners_[agent.profile_state->number].obstacles_met());
    agent.stop_place = profile.grid.on_level(place_of(profile.mesh, route.corners().back()));
    if (is_new_route)
        agent.min_remaining_distance =
            distance(agent.position, agent.leg.corner) + agent.leg.length_after;
    if (!std::exchange(agent.has_path, true)) reset_progress(agent, now);
}

// Acts on a plan's outcome. If the agent's orders have changed meanwhile, its request stays set.
void PathQueue::finish(Agent& agent, PlanOutcome outcome, double now, EventLog& events) {
    const PathPlanner& planner = planners_[agent.profile_state->number];
    const bool is_found = outcome == PlanOutcome::found;
    const bool was_blocked = agent.activity == Activity::blocked;
    const bool has_same_target = agent.target == job_->target;
    // A path to where a moving target was is better than none, so only a refusal must be current.
    if (outcome == PlanOutcome::stale || agent.plan_request == PlanRequest::nothing ||
        !filter_->is_same_as(*agent.filter) ||
        (agent.activity != job_->activity && !(agent.is_en_route() && job_->is_to_target)) ||
        (is_found ? !can_join(context_for(agent), agent, planner.route()) : !has_same_target))
        return job_.reset();
    if (job_->is_to_target && !is_found) {
        if (!was_blocked) events.record(agent, EventKind::blocked);
        agent.activity = Activity::blocked;
        stay_in_place(agent, now);
        agent.follower->must_retry = false;
        agent.follower->blocked_log_place = job_->log_place;
        agent.follower->obstacles_blocking = job_->near_goal;
        if (job_->has_goal) agent.follower->obstacles_blocking.add(planner.obstacles_met());
        if (outcome == PlanOutcome::out_of_work) agent.follower->obstacles_blocking.add_all();
    } else if (job_->is_to_target) {
        if (was_blocked || agent.plan_request == PlanRequest::announced)
            events.record(agent, EventKind::replanned);
        if (was_blocked) agent.activity = Activity::walking;
        follow(agent, planner.route(), now);
    } else if (is_found && planner.route().links().empty()) {
        // The agent has only been pushed off its place, and takes no link to get back.
        follow(agent, planner.route(), now);
    } else {
        stay_in_place(agent, now);
    }
    agent.plan_request = has_same_target ? PlanRequest::nothing : PlanRequest::silent;
    job_.reset();
}

bool PathQueue::serve(const SlotMap<Agent>& agents, double now, EventLog& events) {
    const std::span<Agent> all = agents.all();
    for (std::size_t turns = 0; job_ || turns < all.size();) {
        if (ticks_ >= until_) return true;
        if (!job_) {
            ++turns;
            cursor_ = cursor_ + 1 < all.size() ? cursor_ + 1 : 0;
            Agent& agent = all[cursor_];
            // No path starts inside something solid, so a buried agent's request waits until it is
            // out.
            if (agent.plan_request != PlanRequest::nothing &&
                !agent.context().is_in_solid(agent.location))
                begin(agent, agent.is_en_route() || may_be_unblocked(agent));
            continue;
        }
        Agent* const agent = agents.find(job_->agent);
        if (agent == nullptr) {
            job_.reset();
            continue;
        }
        PathPlanner& planner = planners_[agent->profile_state->number];
        const QueryContext context = context_for(*agent);
        const std::uint32_t log_place = agent->profile_state->changes.end();
        if (job_->has_goal && std::exchange(job_->last_log_place, log_place) != log_place)
            planner.note_change(context);
        else if (job_->has_goal)
            planner.refresh(context);
        const PlanOutcome outcome =
            job_->has_goal ? planner.advance(context, until_) : PlanOutcome::unreachable;
        if (outcome != PlanOutcome::running) finish(*agent, outcome, now, events);
    }
    return false;
}

} // namespace taut
