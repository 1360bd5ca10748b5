#include "agents/steering.hpp"

#include "agents/course.hpp"
#include "agents/escape.hpp"
#include "agents/making_room.hpp"
#include "agents/progress.hpp"
#include "agents/right_of_way.hpp"
#include "agents/whiskers.hpp"
#include "base/prefetch.hpp"
#include "base/random.hpp"

namespace taut {
namespace {

// As shares of an agent's speed.
constexpr double aside_speed = 0.9;
constexpr double homeward_speed = 0.75;

// Each agent has its own rhythm, which spreads the work over the steps.
double thinking_interval(const Agent& agent) {
    return std::min(0.1, 0.7 * agent.scale() / agent.speed) *
           (1.1 - 0.2 * Random(agent.id.slot).fraction());
}

void mind_the_course(const Ground& ground, Agent& agent, double now) {
    const Damage damage = check_course(ground, agent, now);
    const bool is_lost = !look_ahead(ground, agent);
    if (damage == Damage::cut) agent.need = Need::new_course;
    if (agent.need == Need::nothing && (is_lost || damage == Damage::perhaps))
        agent.need = Need::course;
}

std::optional<Vec2> way_to_make_room(const Ground& ground, Agent& agent, const Surroundings& seen,
                                     double now) {
    if (agent.activity == Activity::vaulting) return std::nullopt;
    if (const auto back = retreat(ground, agent, seen, now)) {
        agent.claim = {};
        agent.pressed_at = now;
        return back;
    }
    const Other* const other = pressing_on(agent, seen, now);
    if (other == nullptr) return std::nullopt;
    agent.pressed_at = other->agent->has_errand() ? now : other->agent->pressed_at;
    if (agent.activity == Activity::arrived && share_a_place(agent, *other)) {
        // It is making room for more of the same gathering, and stays wherever that takes it.
        agent.drop_course();
        agent.returns = Agent::most_returns;
    } else if (!agent.has_errand() && agent.activity != Activity::blocked &&
               agent.activity != Activity::at_link && other->agent->has_errand()) {
        // Things have changed, so it may try for its own place again.
        agent.place = agent.errand;
        agent.returns = 0;
    }
    return way_aside(ground, agent, seen, *other);
}

// It counts as giving way, so that those in its lane make room in their turn.
void escape(Agent& agent, Vec2 exit, double now) {
    agent.way = unit(exit);
    agent.intent = {.mode = Mode::escape, .drift = agent.way * agent.speed};
    agent.remaining = length(exit) + 2 * agent.radius;
    agent.gives_way = true;
    agent.aside_until = agent.pressed_at = agent.last_progress = agent.last_flow = now;
    agent.whiskers = {};
    if (agent.travels) agent.need = agent.has_errand() ? Need::new_course : Need::course;
}

Vec2 wanted_velocity(const Agent& agent, double seconds) {
    if (agent.intent.mode != Mode::follow) return agent.intent.drift;
    const Vec2 ahead = agent.leg.corner - agent.position;
    const double gap = length(ahead);
    if (gap == 0) return {};
    double speed = std::min(agent.intent.speed, safe_speed(agent, gap));
    if (agent.leg.is_last) speed = std::min(speed, gap / seconds);
    return at_most(rotate(ahead, agent.intent.swerve) * (speed / gap) + agent.intent.drift,
                   agent.speed);
}

} // namespace

void think(const Situation& situation, Agent& agent, Journal& journal) {
    const auto& [agents, neighbours, now] = situation;
    const Ground ground = agent.ground();
    constexpr double most_lateness = 0.02; // That is made up for.
    agent.next_thought =
        std::max(agent.next_thought, now - most_lateness) + thinking_interval(agent);
    if (agent.is_fixed()) return;
    // These arrive while it looks round.
    prefetch(*agent.course);
    prefetch(ground.level.mesh.triangles[agent.location.triangle]);
    if (const auto exit = way_out(agent)) return escape(agent, *exit, now);
    const Surroundings seen = look_round(agents, neighbours, agent);
    if (agent.travels) {
        mind_the_course(ground, agent, now);
        mind_the_progress(ground, agent, seen, now, journal);
    }
    agent.bearing = agent.travels ? bearing_of(ground.level.grid, agent) : Vec2{};
    agent.claim = claim_of(ground, agent, seen, now);
    agent.whiskers = {};

    const std::optional<Vec2> aside = way_to_make_room(ground, agent, seen, now);
    const bool holds_back = agent.has_errand() ? must_wait(agent, now)
                                               : now < agent.aside_until + pause_after_giving_way;
    agent.gives_way = aside.has_value();
    if (aside) {
        agent.way = *aside;
        agent.intent = {.mode = Mode::step_aside, .drift = *aside * (aside_speed * agent.speed)};
        agent.aside_until = now;
        agent.remaining = std::max(agent.remaining, agent.radius);
    } else if (agent.travels && !holds_back) {
        agent.way = unit(agent.leg.corner - agent.position);
        agent.intent = feel_ahead(ground, seen, agent, now);
        if (!agent.has_errand())
            agent.intent.speed = std::min(agent.intent.speed, homeward_speed * agent.speed);
    } else {
        agent.way = {};
        agent.intent = {};
        if (!agent.travels) mind_the_place(ground, agent, now);
    }
}

Vec2 steered_velocity(const Agent& agent, double seconds) {
    const Vec2 change = wanted_velocity(agent, seconds) - agent.velocity;
    return agent.velocity + at_most(change, agent.acceleration * seconds);
}

} // namespace taut
