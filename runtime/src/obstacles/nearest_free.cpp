#include "obstacles/nearest_free.hpp"

namespace taut {
namespace {

// Free space is bounded by walls and obstacles' sides. Its nearest point is the nearest on one of
// those, or where two of them cross.
struct Finder {
    Ground ground;
    Vec2 position;
    Wanted wanted;
    double squared_reach;
    std::optional<Location> best{};

    [[nodiscard]] bool is_within_reach(Vec2 place) const {
        return dot(place - position, place - position) <= squared_reach;
    }

    [[nodiscard]] std::optional<Location> free_at(Vec2 place) const {
        const Mesh& mesh = ground.level.mesh;
        const auto found = locate(mesh, place);
        if (!found || ground.obstacles.is_in_solid(found->point)) return std::nullopt;
        const bool right_island =
            wanted.island == none || mesh.triangles[found->triangle].island == wanted.island;
        return right_island ? found : std::nullopt;
    }

    [[nodiscard]] bool is_wanted(Location place) const {
        return (wanted.flood == nullptr || wanted.flood->can_reach(place)) &&
               (wanted.seen_from == nullptr ||
                is_in_sight(ground.level.mesh, *wanted.seen_from, place));
    }

    // `outward` leads into free space, if there is any here.
    void consider(Vec2 place, Vec2 outward) {
        if (!is_within_reach(place)) return;
        for (const double steps : {0.0, 1.0, 3.0, 16.0, 128.0}) {
            const auto found = free_at(place + unit(outward) * steps);
            if (!found) continue;
            if (!is_wanted(*found)) return;
            best = found;
            squared_reach = dot(place - position, place - position);
            return;
        }
    }

    // A side with free space on its left: its nearest point, and where obstacles cross it.
    void consider_side(Point from, Point to) {
        const Vec2 nearest = nearest_on_segment(to_vec(from), to_vec(to), position);
        if (!is_within_reach(nearest)) return;
        const Vec2 along = unit(to_vec(to - from));
        consider(nearest, left_of(along) + unit(to_vec(from) + to_vec(to) - nearest * 2) / 2);
        ground.obstacles.any_near(box_round(from, to), [&](const Obstacle& obstacle) {
            const Outline outline =
                obstacle.is_solid() ? ground.obstacles.outline_of(obstacle) : Outline();
            for (std::size_t i = 0; i < outline.size(); ++i) {
                const Point a = outline[i];
                const Point b = outline[(i + 1) % outline.size()];
                const auto before = static_cast<double>(turn(a, b, from));
                const auto past = static_cast<double>(turn(a, b, to));
                if ((before < 0) == (past < 0) ||
                    (turn(from, to, a) < 0) == (turn(from, to, b) < 0))
                    continue;
                consider(to_vec(from) + to_vec(to - from) * (before / (before - past)),
                         left_of(along + unit(to_vec(b - a))));
            }
            return false;
        });
    }
};

} // namespace

std::optional<Location> nearest_free(Ground ground, Vec2 position, double reach, Wanted wanted) {
    if (!is_finite(position)) return std::nullopt;
    Finder finder{ground, position, wanted, reach * reach};
    if (const auto here = finder.free_at(position); here && finder.is_wanted(*here)) return here;

    for (const Obstacle& obstacle : ground.obstacles.all()) {
        const double gap = distance(position, obstacle.centre) - obstacle.reach;
        if (!obstacle.is_solid() || (gap > 0 && gap * gap > finder.squared_reach)) continue;
        const Outline outline = ground.obstacles.outline_of(obstacle);
        for (std::size_t i = 0; i < outline.size(); ++i)
            finder.consider_side(outline[i], outline[(i + 1) % outline.size()]);
    }
    const Mesh& mesh = ground.level.mesh;
    auto consider_walls = [&](std::uint32_t number) {
        const Triangle& triangle = mesh.triangles[number];
        for (std::uint32_t i = 0; i < 3; ++i) {
            if (triangle.twin[i] == none)
                finder.consider_side(triangle.corner[i], triangle.corner[after(i)]);
        }
    };
    const Run run = wanted.island == none ? whole(mesh) : island_run(mesh, wanted.island);
    visit_near(mesh.boxes, position, run, finder.squared_reach, consider_walls, mesh.boxes.top);
    return finder.best;
}

} // namespace taut
