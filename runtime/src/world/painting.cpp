#include "world/painting.hpp"

#include "agents/whiskers.hpp"

namespace taut {
namespace {

void paint_loop(const Grid& grid, Outline loop, Ink ink, Painter& painter) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
        painter.line(grid.to_level(loop[i]), grid.to_level(loop[(i + 1) % loop.size()]), ink);
    }
}

void paint_obstacle(const Simulation& world, const Obstacle& obstacle, Painter& painter) {
    const Grid& grid = world.level->grid;
    paint_loop(grid, world.obstacles.outline_of(obstacle), Ink::edge, painter);
    const Outline ring = world.obstacles.ring_of(obstacle);
    if (ring.size() > 1) paint_loop(grid, ring, Ink::obstacle, painter);
    if (ring.size() > 1 && obstacle.thickness == 0) return;
    for (const Point point : ring)
        painter.disc(grid.to_level(point), obstacle.thickness * grid.step, Ink::obstacle);
}

} // namespace

void paint_world(const Simulation& world, Painter& painter) {
    for (const Obstacle& obstacle : world.obstacles.all()) paint_obstacle(world, obstacle, painter);
    for (const Agent& agent : world.agents.all()) {
        for (std::size_t i = 0; i < whisker_count; ++i) {
            const Vec2 reach = rotate(agent.way, whisker_turns[i]) * agent.whiskers[i];
            if (reach != Vec2{}) painter.line(agent.position, agent.position + reach, Ink::whisker);
        }
    }
    for (const Agent& agent : world.agents.all())
        painter.disc(agent.position, agent.radius, Ink::agent);
}

} // namespace taut
