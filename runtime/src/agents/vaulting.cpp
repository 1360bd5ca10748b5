#include "agents/vaulting.hpp"

namespace taut {
namespace {

bool is_on_a_vault(const Obstacles& obstacles, Point point) {
    return obstacles.any_near({point, point}, [&](const Obstacle& obstacle) {
        return obstacle.pass == Pass::vault && obstacles.holds(obstacle, point);
    });
}

// Where the course first comes out into the open. Vaults that overlap are crossed as one.
Vec2 landing_of(Ground ground, const Agent& agent) {
    const Course& course = *agent.course;
    Point from = agent.location.point;
    for (std::uint32_t i = course.next; i < course.count; from = course.corners[i++]) {
        const Point to = course.corners[i];
        const Vec2 back = to_vec(from - to);
        double earliest = -1; // As a share of the way back along the leg.
        ground.obstacles.any_near(box_round(from, to), [&](const Obstacle& obstacle) {
            const auto exit = obstacle.pass == Pass::vault
                                  ? ground.obstacles.entry_of(obstacle, to, from)
                                  : std::nullopt;
            if (exit && !is_on_a_vault(ground.obstacles, to_point(to_vec(to) + back * exit->share -
                                                                  unit(back) * 2))) {
                earliest = std::max(earliest, exit->share);
            }
            return false;
        });
        if (earliest >= 0) return ground.level.grid.to_level(to_vec(to) + back * earliest);
    }
    return ground.level.grid.to_level(from);
}

} // namespace

void check_vault(Ground ground, Agent& agent, double seconds, Journal& journal) {
    const Grid& grid = ground.level.grid;
    const Point here = agent.location.point;
    const Point corner = agent.course->corners[agent.course->next];
    const Hit hit = agent.leg.vaults ? first_hit(ground.obstacles, here, corner, {}) : Hit{};
    const Vec2 edge = grid.to_level(to_vec(here) + to_vec(corner - here) * hit.entry.share);
    const bool is_at_edge = hit.obstacle != nullptr && !hit.obstacle->is_solid() &&
                            distance(agent.position, edge) <= 1.5 * agent.speed * seconds;
    if (is_at_edge && agent.activity != Activity::vaulting) {
        agent.activity = Activity::vaulting;
        agent.vaulted = hit.obstacle->id;
        journal.note(agent, EventKind::vault,
                     {.agent = {},
                      .obstacle = agent.vaulted,
                      .start = edge,
                      .landing = landing_of(ground, agent)});
    } else if (!is_at_edge && !is_on_a_vault(ground.obstacles, here) &&
               (hit.obstacle == nullptr || hit.obstacle->id != agent.vaulted)) {
        agent.activity = Activity::walking;
        agent.vaulted = {};
    }
}

} // namespace taut
