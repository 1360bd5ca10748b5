#include "bake/leaps/short_walks.hpp"

#include <algorithm>
#include <limits>

namespace taut::bake {
namespace {

// The point of a side by way of which it is least far from one position to another.
Vec2 best_crossing(Vec2 first, Vec2 last, Vec2 from, Vec2 to) {
    const Vec2 side = last - first;
    const double from_aside = std::abs(cross(side, from - first));
    const double to_aside = std::abs(cross(side, to - first));
    const double share = from_aside > 0 ? from_aside / (from_aside + to_aside) : 0;
    return nearest_on_segment(first, last, from + (to - from) * share);
}

} // namespace

double ShortWalks::length(Location from, Location to, double limit) {
    constexpr double no_walk = std::numeric_limits<double>::infinity();
    const double straight = distance(from.point, to.point);
    if (straight > limit ||
        mesh_.triangles[from.triangle].island != mesh_.triangles[to.triangle].island)
        return no_walk;
    if (has_line_of_sight(mesh_, from, to)) return straight;

    const Vec2 goal = to_vec(to.point);
    const auto is_later = [](const Step& a, const Step& b) {
        return std::tie(a.estimate, a.triangle, a.so_far, a.at.x, a.at.y) >
               std::tie(b.estimate, b.triangle, b.so_far, b.at.x, b.at.y);
    };
    ++search_;
    open_.assign(1, {straight, from.triangle, 0, to_vec(from.point)});
    while (!open_.empty()) {
        std::ranges::pop_heap(open_, is_later);
        const Step here = open_.back();
        open_.pop_back();
        if (here.triangle == to.triangle) return here.estimate;
        if (std::exchange(visited_[here.triangle], search_) == search_) continue;
        const Triangle& triangle = mesh_.triangles[here.triangle];
        for (std::uint32_t i = 0; i < 3; ++i) {
            if (triangle.twin[i] == none || visited_[triangle_of(triangle.twin[i])] == search_)
                continue;
            const Vec2 crossing = best_crossing(
                to_vec(triangle.corner[i]), to_vec(triangle.corner[next_corner(i)]), here.at, goal);
            const double so_far = here.so_far + distance(here.at, crossing);
            const double estimate = so_far + distance(crossing, goal);
            if (estimate > limit) continue;
            open_.push_back({estimate, triangle_of(triangle.twin[i]), so_far, crossing});
            std::ranges::push_heap(open_, is_later);
        }
    }
    return no_walk;
}

} // namespace taut::bake
