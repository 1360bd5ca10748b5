#include "world/painting.hpp"

#include "agents/whiskers.hpp"

namespace taut {
namespace {

Vec3 position_of(const Grid& grid, const Obstacle& obstacle, Point point) {
    return grid.position_of({to_vec(point), obstacle.storey.band_at(to_vec(point)).height});
}

void paint_obstacle(const Simulation& world, const Obstacle& obstacle, Painter& painter) {
    const Grid& grid = world.level->grid;
    const auto paint_loop = [&](Outline loop, Ink ink) {
        for (std::size_t i = 0; i < loop.size(); ++i) {
            painter.line(position_of(grid, obstacle, loop[i]),
                         position_of(grid, obstacle, loop[(i + 1) % loop.size()]), ink);
        }
    };
    paint_loop(world.obstacles.outline_of(obstacle), Ink::edge);
    const Outline ring = world.obstacles.ring_of(obstacle);
    if (ring.size() > 1) paint_loop(ring, Ink::obstacle);
    if (ring.size() > 1 && obstacle.thickness == 0) return;
    for (const Point point : ring) {
        painter.disc(position_of(grid, obstacle, point), obstacle.thickness * grid.step,
                     Ink::obstacle);
    }
}

} // namespace

void paint_world(const Simulation& world, Painter& painter) {
    const auto beside = [&](const Agent& agent, Vec2 offset) {
        return in_space({agent.position + offset, agent.height}, world.level->grid.up);
    };
    for (const Obstacle& obstacle : world.obstacles.all()) paint_obstacle(world, obstacle, painter);
    for (const Agent& agent : world.agents.all()) {
        for (std::size_t i = 0; i < whisker_count; ++i) {
            const Vec2 reach = rotate(agent.way, whisker_turns[i]) * agent.whiskers[i];
            if (reach != Vec2{})
                painter.line(beside(agent, {}), beside(agent, reach), Ink::whisker);
        }
    }
    for (const Agent& agent : world.agents.all())
        painter.disc(beside(agent, {}), agent.radius, Ink::agent);
}

} // namespace taut
