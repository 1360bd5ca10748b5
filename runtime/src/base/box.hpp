#pragma once

#include "base/point.hpp"

#include <algorithm>
#include <span>

namespace taut {

struct Box {
    Point low;
    Point high;
};

constexpr Box box_round(Point a, Point b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

// There must be a point.
constexpr Box box_round(std::span<const Point> points) {
    Box box{points[0], points[0]};
    for (const Point point : points)
        box = {box_round(box.low, point).low, box_round(box.high, point).high};
    return box;
}

constexpr bool overlap(Box a, Box b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

} // namespace taut
