#include "crowd/planning.hpp"

#include "crowd/journey.hpp"
#include "crowd/moving_target.hpp"
#include "crowd/path_follower.hpp"
#include "crowd/progress.hpp"

#include <bit>

namespace taut {
namespace {

bool can_walk_to(const QueryContext& context, const Agent& agent, Location corner) {
    const Location here = agent.body.location;
    return !context.obstacle_crossing(here, corner.point).blocked &&
           (context.filter.has_impassable() ? context.terrain_cost(here, corner).cost != impassable
                                            : context.has_line_of_sight(here, corner));
}

// The first corner that a path leads to. The start is left out, unless a link begins there.
std::size_t first_corner_of(const Route& route) {
    return std::min<std::size_t>(last_before_link(route), 1);
}

// The corner at which another agent of the group can join a route, if it can.
std::optional<std::size_t> corner_to_join(const QueryContext& context, const Agent& agent,
                                          const Route& route) {
    // Each try costs a raycast, and an agent that sees none of these is not with the group.
    constexpr std::size_t max_tries = 6;
    // Nor is one that is farther than this from the route's start, as a share of the route's
    // length.
    constexpr double max_offset_share = 0.5;
    const auto corners = route.corners();
    if (last_before_link(route) > 0 && corners.size() > 2 &&
        distance(agent.body.location.point, corners[0].point) >
            max_offset_share * length_of(corners))
        return std::nullopt;
    for (std::size_t i = first_corner_of(route); i <= std::min(last_before_link(route), max_tries);
         ++i) {
        if (can_walk_to(context, agent, corners[i])) return i;
    }
    return std::nullopt;
}

} // namespace

PathQueue::PathQueue(const ProfileStates& profile_states, std::uint32_t max_agents, Arena& arena)
    : plan_(profile_states, max_agents > 0, arena),
      listed_{arena.allocate<std::uint64_t>(BitSet::words_for(max_agents))} {}

void PathQueue::add_budget(std::uint32_t work) {
    ticks_ -= std::min(ticks_, until_);
    until_ = ticks_of(work);
}

QueryContext PathQueue::metered(const Agent& agent) {
    QueryContext context = agent.context();
    context.meter = &ticks_;
    return context;
}

void PathQueue::note_edits(const Obstacles& obstacles) {
    if (!job_) return;
    obstacles.for_each_edit([&](std::uint32_t slot, const Obstacles::Edit&) {
        // Most plans fit in a step, so the first restart simply sees the world as it then is.
        if (!job_->has_restarted || plan_.view().hide(slot)) job_->must_restart = true;
    });
}

// Looks through the listed slots from the cursor on, as far as `slots_left` allows.
Agent* PathQueue::next_in_turn(const CrowdView& crowd, std::uint32_t& slots_left) {
    const std::uint32_t slot_count = crowd.agents.slots_used();
    for (std::uint32_t slot = cursor_; slots_left > 0;) {
        if (slot >= slot_count) slot = 0;
        const std::uint64_t rest = listed_.words[slot / 64] >> (slot % 64);
        const std::uint32_t unlisted = std::min(
            {rest == 0 ? 64 - slot % 64 : static_cast<std::uint32_t>(std::countr_zero(rest)),
             slot_count - slot, slots_left});
        slots_left -= std::max(unlisted, 1U);
        slot += std::max(unlisted, 1U);
        if (unlisted > 0) continue;
        Agent* const agent = crowd.agents.in_slot(slot - 1);
        if (agent == nullptr || agent->path.plan_request == PlanRequest::nothing) {
            listed_.flip(slot - 1);
        } else if (!agent->context().is_in_solid(agent->body.location)) {
            // No path starts inside something solid, so a buried agent's request waits until it is
            // out.
            cursor_ = slot;
            return agent;
        }
    }
    return nullptr;
}

void PathQueue::begin(Agent& agent, const CrowdView& crowd, const Congestion& congestion,
                      bool is_restart) {
    if (!is_restart) plan_.view().hide_nothing();
    job_ = {.agent = agent.id,
            .target = agent.journey.target,
            .orders = agent.journey.orders,
            .is_to_target = agent.is_en_route() || may_be_unblocked(agent),
            .log_place = agent.profile_state->changes.end(),
            .has_restarted = is_restart};
    plan_.begin(agent, job_->is_to_target, crowd, congestion, ticks_);
}

void PathQueue::follow(Agent& agent, std::size_t first_corner, double now) {
    const Route& route = plan_.route();
    PathFollower& follower = *agent.path.follower;
    const ProfileData& profile = agent.profile();
    // If obstacles or gates have changed, the new path may rightly be longer, so progress is
    // measured from its length. Otherwise the old record stands, so that planning again does not
    // hide that an agent is stuck. A detour or a new target adds only its own extra length to that.
    const bool is_new_route =
        !agent.has_path() || follower.is_in_doubt || follower.log_place != job_->log_place;
    const double old_distance = distance_to_go(agent);
    agent.journey.stop_place = profile.place_on_level(route.corners().back());
    set_path(metered(agent), agent, route, first_corner, now);
    follower.log_place = job_->log_place;
    follower.obstacles_met = plan_.obstacles_met();
    follower.is_detour = plan_.view().has_agent_tolls();
    if (is_new_route)
        agent.path.min_remaining_distance = distance_to_go(agent);
    else if (agent.path.pays_tolls || follower.planned_target != job_->target)
        agent.path.min_remaining_distance += distance_to_go(agent) - old_distance;
    if (!std::exchange(agent.path.is_held, true)) reset_progress(agent, now);
    agent.path.plan_request = PlanRequest::nothing;
    if (!job_->is_to_target) return;
    follower.planned_target = job_->target;
    follower.shortfall = distance(agent.journey.stop_place.xy, job_->target.xy);
    agent.journey.has_target_moved = agent.journey.target != job_->target;
    agent.journey.group = 0;
}

// Records what must change before it is worth planning to the agent's target again.
void PathQueue::note_refusal(Agent& agent, PlanOutcome outcome) {
    PathFollower& follower = *agent.path.follower;
    follower.must_retry = agent.journey.target != job_->target;
    follower.blocked_log_place = job_->log_place;
    follower.obstacles_blocking = plan_.obstacles_met();
    if (outcome == PlanOutcome::out_of_work) follower.obstacles_blocking.add_all();
}

// Whether the answer still suits the agent, whose orders or place may have changed meanwhile.
bool PathQueue::is_still_wanted(const Agent& agent, PlanOutcome outcome) {
    // An answer for where a moving target was is better than none, if it has not gone farther than
    // this.
    constexpr double max_drift_radii = 4;
    const bool wants_target = agent.is_en_route() || (agent.is_cut_off() && job_->is_to_target);
    if (agent.path.plan_request == PlanRequest::nothing || wants_target != job_->is_to_target ||
        !plan_.view().filter().is_same_as(*agent.filter) || agent.journey.orders != job_->orders)
        return false;
    if (outcome != PlanOutcome::found)
        return distance(agent.journey.target, job_->target) <=
               max_drift_radii * agent.length_scale();
    const QueryContext context = metered(agent);
    const Route& route = plan_.route();
    return (!plan_.view().is_incomplete() || route.is_clear(context)) &&
           (agent.body.location.point == route.corners()[0].point ||
            can_walk_to(context, agent, route.corners()[first_corner_of(route)]));
}

void PathQueue::finish(Agent& agent, PlanOutcome outcome, double now) {
    const bool is_found = outcome == PlanOutcome::found;
    if (!job_->is_to_target) {
        // The agent has only been pushed off its place, and takes no link to get back.
        if (is_found && plan_.route().links().empty()) return follow(agent, 1, now);
        drop_path(agent);
        agent.journey.stop_place = agent.body.place();
        agent.path.follower->planned_at = now;
        agent.path.plan_request = PlanRequest::nothing;
        return;
    }
    const bool ends_short = is_found && plan_.task().ends_short;
    if (!is_found || ends_short) note_refusal(agent, outcome);
    // One that has arrived short stays, unless it can now get clearly nearer.
    const auto gap_from = [&](Vec2 end) { return distance(end, agent.journey.target.xy); };
    const bool stays =
        agent.activity() == Activity::arrived &&
        (!is_found || (ends_short && gap_from(agent.profile().grid.to_level(
                                         plan_.route().corners().back().point)) >
                                         gap_from(agent.body.position) - agent.length_scale()));
    if (stays || !is_found) {
        if (!stays) block(agent, now);
        agent.path.follower->planned_at = now;
        agent.path.follower->planned_target = job_->target;
        agent.path.plan_request = PlanRequest::nothing;
        return;
    }
    if (agent.is_cut_off() || agent.path.plan_request == PlanRequest::announced)
        raise(agent, EventKind::replanned);
    if (agent.is_cut_off()) start_walking(agent);
    agent.journey.ends_short = ends_short;
    job_->group = ends_short ? 0 : agent.journey.group;
    follow(agent, first_corner_of(plan_.route()), now);
}

// Gives the route to one more agent of the group, if it suits. The end is then moved to that
// agent's own target, as it would be if the target had moved there.
void PathQueue::offer_to_next_member(const CrowdView& crowd) {
    if (job_->next_member >= crowd.agents.slots_used()) return job_.reset();
    const std::uint32_t slot = job_->next_member++;
    Agent* const member = listed_.has(slot) ? crowd.agents.in_slot(slot) : nullptr;
    if (member == nullptr || member->journey.group != job_->group ||
        member->activity() != Activity::walking ||
        member->path.plan_request == PlanRequest::nothing ||
        member->profile_state->number != plan_.task().profile ||
        !plan_.view().filter().is_same_as(*member->filter))
        return;
    const QueryContext context = metered(*member);
    context.charge(ticks_for::agent_plan);
    const auto first = context.is_in_solid(member->body.location)
                           ? std::nullopt
                           : corner_to_join(context, *member, plan_.route());
    if (!first) return;
    member->journey.ends_short = false;
    follow(*member, *first, crowd.now);
    member->path.follower->planned_target = member->journey.target;
    if (member->journey.has_target_moved) bend_path_to_target(context, *member);
    member->path.follower->is_in_doubt = false;
    member->publish();
}

void PathQueue::serve_group(const CrowdView& crowd) {
    if (job_->must_restart || plan_.advance(ticks_, 0) != PlanOutcome::found) job_.reset();
    while (job_ && ticks_ < until_) offer_to_next_member(crowd);
}

void PathQueue::advance_job(Agent& agent, double now, Congestion& congestion, EventLog& events) {
    const PlanOutcome outcome = plan_.advance(ticks_, until_);
    if (outcome == PlanOutcome::running) return;
    if (is_still_wanted(agent, outcome)) {
        finish(agent, outcome, now);
        if (agent.has_path() && agent.path.pays_tolls) congestion.note_new_path(agent, now);
        events.collect(agent);
        agent.publish();
    }
    if (job_->group == 0) job_.reset();
}

void PathQueue::serve(const CrowdView& crowd, Congestion& congestion, EventLog& events) {
    // Each agent has at most one turn in a call, so a plan that is thrown away is not made again at
    // once.
    std::uint32_t slots_left = crowd.agents.slots_used();
    while (ticks_ < until_) {
        Agent* const agent =
            job_ ? crowd.agents.find(job_->agent) : next_in_turn(crowd, slots_left);
        if (!job_) {
            if (agent == nullptr) return;
            begin(*agent, crowd, congestion, false);
        } else if (job_->group != 0) {
            serve_group(crowd);
        } else if (agent == nullptr || agent->path.plan_request == PlanRequest::nothing ||
                   agent->profile_state->number != plan_.task().profile ||
                   (job_->must_restart && agent->context().is_in_solid(agent->body.location))) {
            job_.reset();
        } else if (job_->must_restart) {
            begin(*agent, crowd, congestion, true);
        } else {
            advance_job(*agent, crowd.now, congestion, events);
        }
    }
}

} // namespace taut
