#include "world/world_painting.hpp"

#include "crowd/local_avoidance.hpp"
#include "world/mark_painting.hpp"

namespace taut {
namespace {

Vec3 position_on_obstacle(const Grid& grid, const Obstacle& obstacle, Point point) {
    return grid.position_of({to_vec(point), obstacle.floor_plane.height_at(to_vec(point))});
}

// Draws the padded outline, and inside it the shape that the game gave. A shape that is one point,
// or has a radius, also gets a disc at each of its points.
void paint_obstacle(const Grid& grid, const Obstacle& obstacle, Painter& painter) {
    paint_outline(grid, obstacle.outline, obstacle.floor_plane, Ink::edge, painter);
    const Outline ring = obstacle.ring;
    if (ring.size() > 1) paint_outline(grid, ring, obstacle.floor_plane, Ink::obstacle, painter);
    if (ring.size() > 1 && obstacle.thickness == 0) return;
    for (const Point point : ring) {
        painter.disc(position_on_obstacle(grid, obstacle, point), obstacle.thickness * grid.step,
                     Ink::obstacle);
    }
}

} // namespace

void paint_world(const Simulation& world, Painter& painter) {
    const auto offset_from = [&](const Agent& agent, Vec2 offset) {
        return from_z_up({agent.body.position + offset, agent.body.height},
                         world.first_profile->grid.up);
    };
    const Grid& grid = world.first_profile->grid;
    for (const DoorFootprint& door : world.first_profile->overlay.doors) {
        if (world.profile_states.gates().is_closed(door.gate))
            paint_outline(grid, door.outline, door.floor_plane, Ink::obstacle, painter);
    }
    for (const Obstacle& obstacle : world.profile_states.first().obstacles.all())
        paint_obstacle(grid, obstacle, painter);
    for (const Agent& agent : world.agents.all()) {
        for (std::size_t i = 0; i < whisker_count; ++i) {
            const Vec2 tip = rotate(agent.signals.desired_direction, whisker_turns[i]) *
                             agent.avoidance.whisker_lengths[i];
            if (tip != Vec2{})
                painter.line(offset_from(agent, {}), offset_from(agent, tip), Ink::whisker);
        }
    }
    for (const Agent& agent : world.agents.all())
        painter.disc(offset_from(agent, {}), agent.body.radius, Ink::agent);
}

} // namespace taut
