#pragma once

// Turns what a search found into what the caller gets.

#include "search/search.hpp"
#include "taut/pathfinder.hpp"

namespace taut {

inline Path path_of(const Route& route, bool falls_short, double grid_step) {
    Status status = falls_short ? Status::partial : Status::found;
    if (route.outcome == Outcome::unreachable) status = Status::unreachable;
    if (route.outcome == Outcome::out_of_work) status = Status::out_of_work;
    return {status, {}, 0, route.length * grid_step, route.length * grid_step, route.work};
}

template <class BendAt>
Path with_corners(Path path, std::span<Vec3> buffer, Vec3 start, std::size_t bends, BendAt bend_at,
                  Vec3 goal) {
    path.corner_count = bends + 2;
    path.corners = buffer.first(std::min(path.corner_count, buffer.size()));
    for (std::size_t i = 0; i < path.corners.size(); ++i)
        buffer[i] = i == 0 ? start : i <= bends ? bend_at(i - 1) : goal;
    if (path.corner_count > buffer.size()) path.status = Status::buffer_too_small;
    return path;
}

inline double length_of(std::span<const Location> corners) {
    double total = 0;
    for (std::size_t i = 1; i < corners.size(); ++i)
        total += distance(corners[i - 1].point, corners[i].point);
    return total;
}

} // namespace taut
