#include "obstacles/ground.hpp"

namespace taut {
namespace {

bool stops(Barriers barriers, const Obstacle& obstacle) {
    return obstacle.id.slot != barriers.except &&
           (obstacle.is_solid() ||
            (obstacle.pass == Pass::vault ? barriers.vaults : barriers.pushables));
}

} // namespace

Hit first_hit(const Obstacles& obstacles, Location from, Point to, Barriers barriers) {
    Hit first;
    obstacles.any_near(box_round(from.point, to), [&](const Obstacle& obstacle) {
        const auto entry =
            stops(barriers, obstacle) ? obstacles.entry_of(obstacle, from, to) : std::nullopt;
        if (entry && (first.obstacle == nullptr || entry->share < first.entry.share))
            first = {&obstacle, *entry};
        return false;
    });
    return first;
}

double distance_to_stop(Ground ground, Location from, Point to, Barriers barriers) {
    double nearest = std::numeric_limits<double>::infinity();
    if (const Walk line = walk(ground.level.mesh, from, to); !line.reached()) {
        nearest = distance(to_vec(from.point),
                           contact_of(ground.level.mesh, line, from.point, to).position);
    }
    const Hit hit = first_hit(ground.obstacles, from, to, barriers);
    return hit.obstacle == nullptr ? nearest
                                   : std::min(nearest, hit.entry.share * distance(from.point, to));
}

Location slide(Ground ground, Location from, Point to, Barriers barriers) {
    constexpr int most_tries = 3;
    for (int tries = 0; tries < most_tries; ++tries) {
        const Location end = slide(ground.level.mesh, from, to);
        const Hit hit = first_hit(ground.obstacles, from, end.point, barriers);
        if (hit.obstacle == nullptr) return end;
        // Back to the line of the side that it met, and a step more, since the grid may round it
        // in.
        const Vertex side = vertex_of(ground.obstacles.outline_of(*hit.obstacle), hit.entry.side);
        const Vec2 outward = left_of(unit(to_vec(side.ahead)));
        to = aim_at(from.point,
                    to_vec(end.point) + outward * (1 - dot(outward, to_vec(end.point - side.at))));
    }
    return from;
}

} // namespace taut
