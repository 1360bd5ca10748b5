#include "taut/world.hpp"

#include "agents/course.hpp"
#include "agents/motion.hpp"
#include "agents/steering.hpp"
#include "agents/whiskers.hpp"
#include "base/random.hpp"
#include "world/slots.hpp"

namespace taut {
namespace {

// Longer steps are split, so that the rate of stepping hardly changes what agents do.
constexpr double longest_moment = 1.0 / 30;
// Past this many moments a step drops the rest of its time, and so always returns.
constexpr double most_moments = 10'000;

bool is_usable(double value) { return value >= 1e-12 && value <= 1e12; }

} // namespace

struct World::State {
    const ProfileData* level;
    Slots<Agent> agents;
    Search search;
    Neighbours neighbours;
    Motion motion;
    std::span<Event> events;
    std::size_t event_count = 0;

    void advance(double seconds) {
        const std::span<Agent> all = agents.all();
        neighbours.rebuild(all, level->grid.origin, std::max(4 * level->radius, level->grid.step));
        for (Agent& agent : all) {
            if (agent.activity != Activity::idle) pass_corner(*level, agent);
            if ((agent.until_thought -= seconds) > 0) continue;
            // Each has its own rhythm, which spreads the work over the steps.
            const double rhythm = 1 - 0.2 * Random(agent.id.slot).fraction();
            agent.until_thought =
                std::max(agent.until_thought, -seconds) + thinking_interval(agent) * rhythm;
            think(*level, search, all, neighbours, agent);
        }
        for (Agent& agent : all) agent.velocity = steered_velocity(*level, agent, seconds);
        motion.advance(*level, all, neighbours, seconds);
        for (Agent& agent : all) {
            if (agent.activity != Activity::walking || !is_at_goal(*level, agent)) continue;
            agent.activity = Activity::arrived;
            events[event_count++] = {EventKind::arrived, agent.id};
        }
    }
};

World::World(const Profile& profile, WorldOptions options) {
    const ProfileData& level = profile.data();
    Arena arena(level.allocator);
    const State state{&level,
                      Slots<Agent>(options.max_agents, arena),
                      Search(level.mesh, level.network, arena),
                      Neighbours(options.max_agents, arena),
                      Motion(options.max_agents, arena),
                      arena.take<Event>(options.max_agents)};
    state_ = std::move(arena).hand_to(state);
}

std::optional<AgentId> World::add_agent(const AgentOptions& options) {
    if (!state_ || !is_usable(options.speed) || !is_usable(options.acceleration) ||
        !is_usable(options.mass)) {
        return std::nullopt;
    }
    const ProfileData& level = *state_->level;
    const auto location = level.snapped(options.position);
    if (!location) return std::nullopt;
    Agent agent;
    agent.position = level.position_of(*location, options.position);
    agent.location = *location;
    agent.radius = level.radius;
    agent.speed = options.speed;
    agent.acceleration = options.acceleration;
    agent.inverse_mass = options.fixed ? 0 : 1 / options.mass;
    return state_->agents.add(agent);
}

bool World::remove(AgentId agent) { return state_ && state_->agents.remove(agent); }

Status World::send(AgentId agent, Vec2 goal) {
    Agent* const walker = state_ ? state_->agents.find(agent) : nullptr;
    if (walker == nullptr || walker->is_fixed()) return Status::unreachable;
    const auto location = state_->level->snapped(goal);
    if (!location) return Status::off_mesh;
    const auto course = plan_course(*state_->level, state_->search, *walker, *location);
    if (!course) return Status::unreachable;
    walker->goal = *location;
    walker->course = *course;
    walker->activity = Activity::walking;
    walker->until_thought = 0;
    return Status::found;
}

std::span<const Event> World::step(double seconds) {
    if (!state_ || !is_usable(seconds)) return {};
    double moment = longest_moment;
    for (const Agent& agent : state_->agents.all())
        moment = std::min(moment, agent.scale() / (2 * agent.speed));
    const double moments = std::min(std::ceil(seconds / moment), most_moments);
    state_->event_count = 0;
    for (int i = 0; i < static_cast<int>(moments); ++i)
        state_->advance(std::min(moment, seconds / moments));
    return state_->events.first(state_->event_count);
}

std::optional<AgentState> World::state_of(AgentId agent) const {
    const Agent* const found = state_ ? state_->agents.find(agent) : nullptr;
    if (found == nullptr) return std::nullopt;
    return AgentState{found->position, found->velocity, found->activity};
}

void World::paint(Painter& painter) const {
    if (!state_) return;
    for (const Agent& agent : state_->agents.all()) {
        const Vec2 way = unit(state_->level->grid.to_level(agent.course.corner()) - agent.position);
        for (std::size_t i = 0; i < whisker_count; ++i) {
            const Vec2 reach = rotate(way, whisker_turns[i]) * agent.intent.whiskers[i];
            if (reach != Vec2{}) painter.line(agent.position, agent.position + reach, Ink::whisker);
        }
    }
    for (const Agent& agent : state_->agents.all())
        painter.disc(agent.position, agent.radius, Ink::agent);
}

} // namespace taut
