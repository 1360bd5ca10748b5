#include "world/simulation.hpp"

#include "crowd/links.hpp"
#include "crowd/path_follower.hpp"
#include "crowd/planning.hpp"
#include "crowd/progress.hpp"
#include "crowd/pushing.hpp"
#include "crowd/steering.hpp"
#include "crowd/vaulting.hpp"
#include "tactics/decision.hpp"
#include "world/commands.hpp"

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
// A blocked agent frees the jammed obstacles within this distance, if they are due another push.
constexpr double unjam_radii = 4;

// Phases 2 to 5.
void run_substep(Simulation& world, double seconds) {
    // Decide. Between decisions, an agent still turns to the next corner as soon as it passes one.
    const CrowdView crowd{world.agents.all(), world.fresh_proximity_grid(), world.now,
                          world.is_in_requirement, world.query_scratch};
    for (Agent& agent : world.agents.all()) {
        check_arrival(agent, world.events);
        if (agent.has_path && agent.leg.ends_at_link)
            check_link_arrival(agent, seconds, world.events);
        if (world.now >= agent.next_decision_at) {
            make_decision(crowd, agent, world.events);
        } else if (agent.has_path && is_past_corner(agent) &&
                   !update_next_corner(agent.context(), agent) &&
                   agent.plan_request == PlanRequest::nothing) {
            agent.plan_request = PlanRequest::silent;
        }
        world.has_plan_requests =
            world.has_plan_requests || agent.plan_request != PlanRequest::nothing;
    }

    // Steer.
    world.max_pace = 0;
    for (Agent& agent : world.agents.all()) {
        agent.velocity = steered_velocity(agent, seconds);
        world.max_pace = std::max(world.max_pace, pace_of(agent));
        if (agent.has_path && agent.is_en_route() &&
            ((agent.may_vault && agent.leg.vaults) || agent.activity == Activity::vaulting)) {
            update_vault(agent.context(), agent, seconds, world.events);
        }
        if (agent.profile_state->obstacles.all().empty()) continue;
        if (agent.activity == Activity::blocked)
            world.profile_states.unjam_near(agent.position, unjam_radii * agent.length_scale(),
                                            world.now);
        if (agent.may_push) push_obstacle_ahead(world.profile_states, agent, world.now, seconds);
        agent.velocity = velocity_out_of_pushable(agent, seconds);
    }

    // Move.
    world.movement.advance(world.agents.all(), crowd.proximity_grid,
                           {world.now, seconds, world.options.rebound}, world.events,
                           world.watches.empty() ? nullptr : &world.watches);
    world.is_proximity_grid_stale = true;
    world.now += seconds;

    // Notify.
    if (!world.watches.empty()) world.watches.notify(world.agents);
}

// Moves the agents at links to their far ends. They raised `link` in an earlier step, so the game
// has had its chance to move them itself. An agent whose link has closed plans again, and one that
// has no room to land, or that a watcher refuses, waits.
void cross_links(Simulation& world) {
    for (Agent& agent : world.agents.all()) {
        if (agent.activity != Activity::at_link) continue;
        if (!can_take_link(agent.context(), *agent.follower)) {
            start_walking(world, agent);
        } else if (!agent.waits_at_links) {
            const auto landing =
                find_link_landing(agent, world.agents.all(), world.fresh_proximity_grid());
            if (landing && world.watches.allows_landing(agent, *landing))
                land_after_link(world, agent, *landing);
            else
                report_if_stuck(agent, world.now, world.events);
        }
    }
}

} // namespace

Simulation::Simulation(std::span<const Profile> profiles, const WorldOptions& limits, Arena& arena)
    : first_profile(&profiles[0].data()), options(limits), agents(limits.max_agents, arena),
      followers(arena.allocate<PathFollower>(limits.max_agents)),
      filters(allocate_filters(*first_profile->marks, limits.max_agents, arena)),
      profile_states(profiles, limits, arena),
      path_queue(profile_states, limits.max_agents > 0, arena),
      query_scratch(arena.make<QueryScratch>(
          profile_states.all().size(),
          [&](std::size_t i) { return QueryScratch(profile_states.all()[i], arena); })),
      watches(*first_profile, limits, arena), proximity_grid(limits.max_agents, arena),
      movement(limits.max_agents, arena), events(limits.max_agents, arena),
      selection_scratch(arena.allocate<std::pair<double, std::uint32_t>>(limits.max_agents)) {}

const ProximityGrid& Simulation::fresh_proximity_grid() {
    if (std::exchange(is_proximity_grid_stale, false))
        proximity_grid.rebuild(agents.all(), first_profile->grid);
    return proximity_grid;
}

void Simulation::step(double seconds) {
    assert(seconds > 0);
    events.clear([&](AgentId id) { return agents.find(id); });
    if (!first_profile->marks->links.empty()) cross_links(*this);
    const double longest_substep =
        substep_tolerance / std::max(1 / max_substep_seconds, min_substeps_per_radius * max_pace);
    const double substep_count = std::min(std::ceil(seconds / longest_substep), max_substeps);
    path_queue.add_budget(options.planning_budget);
    for (int i = 0; i < static_cast<int>(substep_count); ++i) {
        profile_states.commit_changes();
        if (has_plan_requests) has_plan_requests = path_queue.serve(agents, now, events);
        run_substep(*this, std::min(longest_substep, seconds / substep_count));
    }
}

} // namespace taut
