#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace taut::maps {

struct Position {
    double x = 0;
    double y = 0;
    std::optional<double> z{}; // A flat level ignores it, and a 3D one needs it.

    friend bool operator==(Position, Position) = default;
};

// A line is open. A ring closes itself, and may wind either way, touch itself or cross itself.
using Line = std::vector<Position>;
using Ring = std::vector<Position>;

// An outline, then its holes.
using Polygon = std::vector<Ring>;

struct Obstacle {
    std::vector<Polygon> polygons;
    std::vector<Line> lines; // Thin walls. A line of one position is a pole.
    double thickness = 0;    // Added on every side.
};

inline Polygon rectangle(Position low, Position high) {
    return {{low, {high.x, low.y}, high, {low.x, high.y}}};
}

} // namespace taut::maps
