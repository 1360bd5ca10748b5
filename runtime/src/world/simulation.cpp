#include "world/simulation.hpp"

#include "agents/course.hpp"
#include "agents/planning.hpp"
#include "agents/progress.hpp"
#include "agents/shoving.hpp"
#include "agents/steering.hpp"
#include "agents/vaulting.hpp"

namespace taut {
namespace {

// Longer steps are split, so that the rate of stepping hardly changes what agents do.
constexpr double longest_moment = 1.0 / 30;
// Past this many moments a step drops the rest of its time, and so always returns.
constexpr double most_moments = 10'000;

// Agents take turns, so that none waits for ever. Returns what is left of the budget.
std::int64_t plan_within(Simulation& world, std::int64_t budget) {
    const std::span<Agent> agents = world.agents.all();
    for (std::size_t turns = 0; turns < agents.size(); ++turns) {
        if (budget <= 0) return budget;
        world.next_to_plan = world.next_to_plan + 1 < agents.size() ? world.next_to_plan + 1 : 0;
        Agent& agent = agents[world.next_to_plan];
        if (agent.need != Need::nothing)
            budget -= plan_for(world.ground(), world.planner, agent, world.now, world.journal);
    }
    world.plans_are_wanted = false;
    return budget;
}

void advance(Simulation& world, double seconds) {
    const Situation situation{world.ground(), world.agents.all(), world.index(), world.planner,
                              world.now};
    for (Agent& agent : world.agents.all()) {
        check_arrival(agent, world.journal);
        if (world.now >= agent.next_thought) {
            think(situation, agent, world.journal);
        } else if (agent.travels && is_past_corner(agent) && !look_ahead(situation.ground, agent) &&
                   agent.need == Need::nothing) {
            agent.need = Need::course;
        }
        world.plans_are_wanted = world.plans_are_wanted || agent.need != Need::nothing;
    }
    world.pace = 0;
    for (Agent& agent : world.agents.all()) {
        agent.velocity = steered_velocity(agent, seconds);
        world.pace = std::max(world.pace, pace_of(agent));
        if (agent.travels && agent.has_errand() &&
            (agent.leg.vaults || agent.activity == Activity::vaulting)) {
            check_vault(situation.ground, agent, seconds, world.journal);
        }
        if (world.obstacles.all().empty()) continue;
        if (agent.activity == Activity::blocked)
            world.obstacles.loosen_near(agent.location.point,
                                        4 * agent.scale() / world.level->grid.step, world.now);
        shove(*world.level, world.obstacles, agent, world.now, seconds);
        agent.velocity = velocity_if_shoved(*world.level, world.obstacles, agent, seconds);
    }
    world.motion.advance(situation.ground, world.agents.all(), situation.neighbours,
                         {world.now, seconds, world.options.rebound}, world.journal);
    world.index_is_stale = true;
    world.now += seconds;
}

} // namespace

Simulation::Simulation(const ProfileData& profile, const WorldOptions& limits, Arena& arena)
    : level(&profile), options(limits), agents(limits.max_agents, arena),
      courses(arena.take<Course>(limits.max_agents)), obstacles(profile, limits, arena),
      planner(profile, limits, arena), neighbours(limits.max_agents, arena),
      motion(limits.max_agents, arena), journal(limits.max_agents, arena),
      chosen(arena.take<std::pair<double, std::uint32_t>>(limits.max_agents)) {}

const Neighbours& Simulation::index() {
    if (std::exchange(index_is_stale, false)) neighbours.rebuild(agents.all(), level->grid);
    return neighbours;
}

void Simulation::step(double seconds) {
    journal.clear([&](AgentId id) { return agents.find(id); });
    // A step such as 0.0333334 is a rounded fraction, which must not cost a second moment.
    const double moment = 1.001 / std::max(1 / longest_moment, 2 * pace);
    const double moments = std::min(std::ceil(seconds / moment), most_moments);
    std::int64_t budget = options.planning_budget;
    for (int i = 0; i < static_cast<int>(moments); ++i) {
        if (plans_are_wanted) budget = plan_within(*this, budget);
        advance(*this, std::min(moment, seconds / moments));
    }
}

} // namespace taut
