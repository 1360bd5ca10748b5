#pragma once

// The height of an agent's feet along a link. The baker sweeps a body along this, and the game
// animates by it, so it is written once.

#include "taut/marks.hpp"

#include <algorithm>

namespace taut {

// `fraction` is of the way from the link's start to its end, as seen from above. The heights of
// those are `from` and `to`, in the same units as the arc's rise.
constexpr double height_on_arc(LinkArc arc, double from, double to, double fraction) {
    const double in_air = std::max(0.0, fraction - arc.take_off) / (1 - arc.take_off);
    return from + (to - from) * in_air + 4 * arc.rise * in_air * (1 - in_air);
}

// Calls `visit(from, to)` for each of a few straight pieces that follow a link's arc, for drawing.
template <class Visit> void for_each_arc_piece(const Marks& marks, LinkId link, Visit visit) {
    constexpr int pieces_in_the_air = 8;
    const double take_off = marks[link].arc.take_off;
    Vec3 last = marks[link].from;
    for (int piece = take_off > 0 ? 0 : 1; piece <= pieces_in_the_air; ++piece) {
        const Vec3 next =
            marks.point_on(link, take_off + (1 - take_off) * piece / pieces_in_the_air);
        visit(last, next);
        last = next;
    }
}

} // namespace taut
