#include "world/simulation.hpp"

#include "base/prefetch.hpp"
#include "crowd/driven.hpp"
#include "crowd/path_follower.hpp"
#include "crowd/progress.hpp"
#include "crowd/pushing.hpp"
#include "crowd/steering.hpp"
#include "crowd/vaulting.hpp"
#include "tactics/decision.hpp"
#include "world/crossings.hpp"

#include <cassert>

namespace taut {
namespace {

// Longer steps are split, so that the game's frame rate hardly changes what agents do.
constexpr double max_substep_seconds = 1.0 / 30;
// Substeps are also short enough that no agent goes more than half a radius in one, which the
// movement solver relies on.
constexpr double min_substeps_per_radius = 2;
// A substep may be longer by this factor. A step such as 0.0333334 is a rounded fraction, and must
// not cost a second substep.
constexpr double substep_tolerance = 1.001;
// Past this many substeps, a step drops the rest of its time, so that it always returns.
constexpr double max_substeps = 10'000;

// A large crowd does not fit in the cache, so each loop fetches what it will read this many agents
// ahead.
constexpr std::uint32_t prefetch_lead = 8;

void prefetch_ahead(std::span<const Agent> agents, std::uint32_t index) {
    const Agent& later = agents[std::min<std::size_t>(index + prefetch_lead, agents.size() - 1)];
    prefetch(later.body);
    prefetch(later.profile_state);
    prefetch(later.journey);
    prefetch(later.path.leg);
    prefetch(later.avoidance.intent);
    prefetch(later.avoidance.next_decision_at);
}

void plan(Simulation& world) {
    world.path_queue.note_edits(world.profile_states.first().obstacles);
    world.profile_states.commit_changes();
    world.congestion.update(world.agents.all(), world.link_traffic, world.now,
                            [&](const Agent& agent) { world.path_queue.list(agent); });
    world.path_queue.serve(world.crowd(), world.congestion, world.events);
}

// What an agent does at every substep, whether or not a decision is due.
void keep_to_path(Agent& agent, double now) {
    if (has_reached_end(agent)) {
        agent.is_presence_stale = true;
        if (!agent.journey.is_paused) arrive(agent);
    } else if (agent.path.leg.ends_at_link) {
        take_ticket_if_near(agent, now);
    } else if (now < agent.avoidance.next_decision_at && is_past_corner(agent)) {
        agent.is_presence_stale = true;
        if (!update_next_corner(agent.context(), agent) &&
            agent.path.plan_request == PlanRequest::nothing)
            agent.path.plan_request = PlanRequest::silent;
    }
}

bool is_vaulting_or_about_to(const Agent& agent) {
    return ((agent.avoidance.may_vault && agent.path.leg.vaults) ||
            agent.activity() == Activity::vaulting) &&
           agent.has_path() && agent.is_en_route();
}

bool uses_link(const Agent& agent) {
    return agent.journey.ticket.exists() || agent.activity() == Activity::at_link;
}

void decide_batch(Simulation& world, const CrowdView& crowd, std::uint32_t batch,
                  IndexRange range) {
    auto& serial_turns = world.serial_turns.begin(batch);
    const bool has_obstacles = !world.profile_states.first().obstacles.all().empty();
    const bool has_links = !world.first_profile->marks->links.empty();
    BatchLimits limits;
    for (std::uint32_t index = range.first; index < range.end; ++index) {
        prefetch_ahead(crowd.agents.all(), index);
        Agent& agent = crowd.agents.all()[index];
        if (agent.has_path()) keep_to_path(agent, crowd.now);
        const bool is_due = crowd.now >= agent.avoidance.next_decision_at;
        const bool has_decided = is_due && make_decision(crowd, world.congestion, agent, nullptr);
        if (is_due) agent.is_presence_stale = true;
        if (is_due != has_decided || agent.unlogged_events != 0 ||
            (has_links && uses_link(agent)) || agent.avoidance.may_push ||
            is_vaulting_or_about_to(agent) ||
            (agent.path.plan_request != PlanRequest::nothing &&
             !world.path_queue.is_listed(agent)) ||
            (is_due && has_obstacles && (agent.is_cut_off() || is_stalled(agent, crowd.now))))
            serial_turns.add({index, is_due != has_decided, is_due});
        limits.squared_speed = std::max(limits.squared_speed, squared_top_speed_of(agent));
        limits.squared_pace = std::max(limits.squared_pace, squared_pace_of(agent));
    }
    world.batch_limits[batch] = limits;
}

// Makes the jammed obstacles that have cut agents off pushable again, if their jams have lasted
// long enough. Whatever held them may have gone.
void retry_jams(Simulation& world, const ObstacleMask& blocking) {
    world.may_have_jams = false;
    for (const Obstacle& obstacle : world.profile_states.first().obstacles.all()) {
        if (obstacle.jammed && blocking.may_have(obstacle.id.slot) &&
            world.now >= obstacle.jammed_at + obstacle.jam_seconds)
            world.profile_states.unjam(obstacle.id.slot);
        world.may_have_jams = world.may_have_jams || obstacle.jammed;
    }
}

// Has the agent vault, push or jam the obstacles in its way.
void work_on_obstacles(Simulation& world, Agent& agent, bool has_decided, double seconds) {
    if (is_vaulting_or_about_to(agent)) update_vault(agent.context(), agent, seconds, world.events);
    if (agent.avoidance.may_push) {
        push_obstacle_ahead(world.profile_states, agent, world.now, seconds);
        world.may_have_jams = true;
    }
    if (has_decided && is_stalled(agent, world.now) &&
        jam_obstacles_beside(world.profile_states, agent, world.now))
        world.may_have_jams = true;
}

void admit_link_users(Simulation& world, std::span<Agent* const> users, double seconds) {
    world.link_traffic.admit(users, world.now, seconds);
    for (Agent* const agent : users) {
        world.events.collect(*agent);
        world.may_have_crossers = world.may_have_crossers || agent->activity() == Activity::at_link;
    }
}

void take_serial_turns(Simulation& world, const CrowdView& crowd, double seconds) {
    const SerialResources serial{world.is_in_requirement, world.query_scratch};
    std::optional<ObstacleMask> blocking;
    std::size_t user_count = 0;
    for (const auto& list : world.serial_turns.lists_for(crowd.agents.all().size())) {
        for (const auto [index, must_decide, has_decided] : list.items()) {
            Agent& agent = crowd.agents.all()[index];
            agent.is_presence_stale = true;
            if (must_decide) make_decision(crowd, world.congestion, agent, &serial);
            world.events.collect(agent);

            work_on_obstacles(world, agent, has_decided, seconds);
            if (has_decided && agent.is_cut_off())
                (blocking ? *blocking : blocking.emplace())
                    .add(agent.path.follower->obstacles_blocking);
            if (agent.path.plan_request != PlanRequest::nothing) world.path_queue.list(agent);
            if (uses_link(agent)) world.link_users[user_count++] = &agent;
        }
    }
    if (blocking && world.may_have_jams) retry_jams(world, *blocking);
    admit_link_users(world, world.link_users.first(user_count), seconds);
}

void steer_batch(Simulation& world, std::uint32_t batch, IndexRange range, double seconds) {
    const std::span<Agent> agents = world.agents.all();
    const bool has_obstacles = !world.profile_states.first().obstacles.all().empty();
    for (std::uint32_t index = range.first; index < range.end; ++index) {
        prefetch_ahead(agents, index);
        const Agent& soon = agents[std::min(index + prefetch_lead / 2, range.end - 1)];
        prefetch(soon.profile().mesh.triangles[soon.body.location.triangle]);
        Agent& agent = agents[index];
        if (agent.is_presence_stale) {
            if (agent.is_driven()) refresh_driven(agent, world.now);
            agent.publish();
        }
        if (!is_at_rest(agent)) steer(agent, seconds);
        if (has_obstacles && !agent.body.is_carried)
            agent.body.velocity = velocity_out_of_pushable(agent, seconds);
        world.movement.move_alone(index);
    }
    world.movement.find_pairs(batch, range);
}

// Phases 3 to 6.
void move_crowd(Simulation& world, double seconds, JobSystem* jobs) {
    const CrowdView crowd = world.crowd();
    const std::span<Agent> agents = world.agents.all();
    for_each_batch(jobs, count_of(agents), [&](std::uint32_t batch, IndexRange range) {
        decide_batch(world, crowd, batch, range);
    });
    take_serial_turns(world, crowd, seconds);

    BatchLimits limits;
    for (const auto [squared_speed, squared_pace] :
         world.batch_limits.first(batch_count_for(agents.size())))
        limits = {std::max(limits.squared_speed, squared_speed),
                  std::max(limits.squared_pace, squared_pace)};
    world.max_squared_pace = limits.squared_pace;
    world.movement.begin(
        agents, crowd.proximity_grid,
        {world.now, seconds, world.options.rebound, std::sqrt(limits.squared_speed)});
    for_each_batch(jobs, count_of(agents), [&](std::uint32_t batch, IndexRange range) {
        steer_batch(world, batch, range, seconds);
    });

    world.movement.resolve_contacts(world.events, world.watches.empty() ? nullptr : &world.watches,
                                    jobs);
    for_each_batch(jobs, count_of(agents), [&](std::uint32_t batch, IndexRange range) {
        world.movement.finish(batch, range, world.proximity_grid);
    });
    world.is_proximity_grid_stale = true;
}

} // namespace

Simulation::Simulation(std::span<const Profile> profiles, const WorldOptions& limits, Arena& arena)
    : first_profile(&profiles[0].data()), options(limits), agents(limits.max_agents, arena),
      followers(arena.allocate<PathFollower>(limits.max_agents)),
      filters(allocate_filters(*first_profile->marks, limits.max_agents, arena)),
      profile_states(profiles, limits, arena), path_queue(profile_states, limits.max_agents, arena),
      link_traffic(*first_profile->marks, limits.max_agents > 0, arena),
      watches(*first_profile, limits, arena),
      query_scratch(arena.make<QueryScratch>(
          profile_states.all().size(),
          [&](std::size_t i) { return QueryScratch(profile_states.all()[i], arena); })),
      proximity_grid(limits.max_agents, arena), movement(limits.max_agents, arena),
      events(limits.max_agents, arena), serial_turns(limits.max_agents, 1, arena),
      batch_limits(arena.allocate<BatchLimits>(batch_count_for(limits.max_agents))),
      link_users(arena.allocate<Agent*>(limits.max_agents)),
      selection_scratch(arena.allocate<std::pair<double, std::uint32_t>>(limits.max_agents)),
      shape_scratch(
          arena.allocate<Vec3>(limits.max_obstacles > 0 ? limits.max_obstacle_corners : 0)),
      slot_scratch{arena.allocate<std::uint64_t>(BitSet::words_for(
          std::max({limits.max_agents, limits.max_obstacles, limits.max_watches})))} {}

const ProximityGrid& Simulation::fresh_proximity_grid() {
    if (std::exchange(is_proximity_grid_stale, false))
        proximity_grid.rebuild(count_of(agents.all()), first_profile->grid);
    return proximity_grid;
}

void Simulation::note_change(Agent& agent) {
    agent.publish();
    if (agent.path.plan_request != PlanRequest::nothing) path_queue.list(agent);
    may_have_crossers = may_have_crossers || agent.activity() == Activity::at_link;
    // The next step sizes its substeps before it steers, so it must already know of this agent.
    max_squared_pace = std::max(max_squared_pace, squared_pace_of(agent));
    const auto index = static_cast<std::uint32_t>(&agent - agents.all().data());
    if (!proximity_grid.set(index, agent)) return;
    is_proximity_grid_stale = true;
    movement.note_moved(index, agent);
}

void Simulation::step(double seconds, JobSystem* jobs) {
    assert(seconds > 0);
    events.clear([&](AgentId id) { return agents.find(id); });
    const double longest_substep =
        substep_tolerance /
        std::max(1 / max_substep_seconds, min_substeps_per_radius * std::sqrt(max_squared_pace));
    const double substep_count = std::min(std::ceil(seconds / longest_substep), max_substeps);
    const double substep_seconds = std::min(longest_substep, seconds / substep_count);
    last_step_seconds = seconds;
    path_queue.add_budget(options.planning_budget);
    for (int i = 0; i < static_cast<int>(substep_count); ++i) {
        advance_crossings(*this, i == 0);
        plan(*this);
        move_crowd(*this, substep_seconds, jobs);
        now += substep_seconds;
        if (!watches.empty()) watches.notify(agents);
    }
}

} // namespace taut
