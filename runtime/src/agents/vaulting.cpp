#include "agents/vaulting.hpp"

namespace taut {
namespace {

// Where the course first comes out of an obstacle that it goes into on the present leg.
Vec2 landing_from(Ground ground, const Agent& agent, const Obstacle& obstacle) {
    const Course& course = agent.course;
    Point from = agent.location.point;
    for (std::uint32_t i = course.next; i < course.count; from = course.corners[i++]) {
        const Point to = course.corners[i];
        if (const auto entry = ground.obstacles.entry_of(obstacle, to, from)) {
            return ground.level.grid.to_level(to_vec(to) + to_vec(from - to) * entry->share);
        }
    }
    return ground.level.grid.to_level(from);
}

} // namespace

void check_vault(Ground ground, Agent& agent, double seconds, Journal& journal) {
    const Grid& grid = ground.level.grid;
    const Point here = agent.location.point;
    const Point corner = agent.course.corners[agent.course.next];
    const Hit hit = agent.leg.vaults ? first_hit(ground.obstacles, here, corner, {}) : Hit{};
    const Vec2 edge = grid.to_level(to_vec(here) + to_vec(corner - here) * hit.entry.share);
    const bool is_at_edge = hit.obstacle != nullptr && !hit.obstacle->is_solid() &&
                            distance(agent.position, edge) <= 1.5 * agent.speed * seconds;
    const bool is_on_top = ground.obstacles.any_near({here, here}, [&](const Obstacle& obstacle) {
        return obstacle.pass == Pass::vault && ground.obstacles.holds(obstacle, here);
    });
    if (is_at_edge && hit.obstacle->id != agent.vaulted) {
        agent.activity = Activity::vaulting;
        agent.vaulted = hit.obstacle->id;
        journal.note(agent, EventKind::vault,
                     {.agent = {},
                      .obstacle = agent.vaulted,
                      .start = edge,
                      .landing = landing_from(ground, agent, *hit.obstacle)});
    } else if (!is_at_edge && !is_on_top &&
               (hit.obstacle == nullptr || hit.obstacle->id != agent.vaulted)) {
        agent.activity = Activity::walking;
        agent.vaulted = {};
    }
}

} // namespace taut
