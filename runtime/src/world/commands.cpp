#include "world/commands.hpp"

#include "base/quantities.hpp"

namespace taut {
namespace {

struct Spot {
    Location location;
    Vec2 position;
};

WorldResult<Spot> spot_for(const ProfileData& level, Vec2 position) {
    if (!is_finite(position)) return WorldError::bad_number;
    const auto location = level.snapped(position);
    if (!location) return WorldError::off_mesh;
    return Spot{*location, level.position_of(*location, position)};
}

void stand_on(Simulation& world, Agent& agent, const Spot& spot) {
    agent.position = agent.place = spot.position;
    agent.location = spot.location;
    agent.returns = 0;
    world.pace = std::max(world.pace, pace_of(agent));
    world.index_is_stale = true;
}

void set_out(Simulation& world, Agent& agent) {
    agent.drop_course();
    agent.activity = Activity::walking;
    agent.need = Need::course;
    world.plans_are_wanted = true;
}

} // namespace

WorldResult<AgentId> enter(Simulation& world, const AgentOptions& options) {
    Agent agent;
    agent.radius = options.radius.value_or(world.level->radius);
    const double mass = options.mass.value_or(usual_mass(agent.radius, world.level->radius));
    if (!is_usable(options.speed) || !is_usable(options.acceleration) || !is_usable(mass) ||
        !(agent.radius == 0 || is_usable(agent.radius))) {
        return WorldError::bad_number;
    }
    const auto spot = spot_for(*world.level, options.position);
    if (!spot) return spot.error();
    if (world.agents.full()) return WorldError::full;
    if (options.fixed && agent.radius > 0) {
        const auto footprint = world.obstacles.add({{{&spot->position, 1}, agent.radius}});
        if (!footprint) return footprint.error();
        agent.footprint = *footprint;
    }
    agent.speed = options.speed;
    agent.acceleration = options.acceleration;
    agent.inverse_mass = options.fixed ? 0 : 1 / mass;
    agent.errand = spot->position;
    stand_on(world, agent, *spot);
    Agent& added = *world.agents.add(agent);
    added.course = &(world.courses[added.id.slot] = {});
    return added.id;
}

WorldError put(Simulation& world, Agent& agent, Vec2 position, Vec2 velocity) {
    if (!(length(velocity) <= 1e12)) return WorldError::bad_number;
    const auto spot = spot_for(*world.level, position);
    if (!spot) return spot.error();
    if (const Obstacle* const footprint = world.obstacles.find(agent.footprint)) {
        const Shape shape{{&spot->position, 1}, footprint->thickness * world.level->grid.step};
        if (const WorldError error = world.obstacles.move(agent.footprint, shape);
            error != WorldError::no_error)
            return error;
    }
    agent.velocity = agent.is_fixed() ? Vec2{} : velocity;
    stand_on(world, agent, *spot);
    if (agent.activity == Activity::vaulting) { // The game is carrying it over.
        agent.need = Need::course;
        world.plans_are_wanted = true;
    } else if (agent.has_errand() || agent.activity == Activity::blocked) {
        set_out(world, agent);
    } else {
        halt(world, agent);
    }
    return WorldError::no_error;
}

WorldError send_to(Simulation& world, Agent& agent, Location goal) {
    const auto triangles = world.level->mesh.triangles;
    if (agent.is_fixed() ||
        triangles[goal.triangle].island != triangles[agent.location.triangle].island) {
        return WorldError::unreachable;
    }
    // Games often send an agent at every frame. The same goal is no news, and one that moves is
    // followed without a pause.
    const Vec2 errand = world.level->grid.to_level(goal.point);
    const bool has_strayed = agent.activity == Activity::arrived && !agent.is_gathered &&
                             distance(agent.position, errand) > agent.scale();
    if (agent.activity != Activity::idle && errand == agent.errand && !has_strayed)
        return WorldError::no_error;
    if (!agent.has_errand() || !agent.travels) set_out(world, agent);
    agent.least_remaining += distance(agent.errand, errand);
    agent.errand = errand;
    agent.need = Need::course;
    agent.returns = 0;
    agent.is_gathered = false;
    world.plans_are_wanted = true;
    return WorldError::no_error;
}

void halt(const Simulation& world, Agent& agent) {
    agent.drop_course();
    agent.activity = Activity::idle;
    agent.need = Need::nothing;
    // Where it will come to rest, so that it does not turn back.
    const Grid& grid = world.level->grid;
    const Vec2 skid = agent.velocity * (length(agent.velocity) / (2 * agent.acceleration));
    const Point aim = aim_at(agent.location.point, grid.to_grid(agent.position + skid));
    agent.errand = agent.place = grid.to_level(slide(world.ground(), agent.location, aim).point);
    agent.aside_until = agent.next_thought + length(agent.velocity) / agent.acceleration;
}

void leave(Simulation& world, const Agent& agent) {
    world.obstacles.remove(agent.footprint);
    world.agents.remove(agent.id);
    world.index_is_stale = true;
}

} // namespace taut
