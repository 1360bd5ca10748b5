#pragma once

// Trigonometry from + - * / and square roots, which every processor rounds alike.
// The C library's functions differ between platforms in their last digits.

#include "base/vec2.hpp"

#include <numbers>

namespace taut {

constexpr double degrees(double count) { return count * std::numbers::pi / 180; }

// The unit vector at an angle of at most pi, either way, from the x axis.
constexpr Vec2 direction_at(double angle) {
    Vec2 sum{1, 0};
    Vec2 term{1, 0};
    for (int power = 1; power <= 30; ++power) { // The series of e^(i angle).
        term = left_of(term) * (angle / power);
        sum = sum + term;
    }
    return sum;
}

constexpr Vec2 rotate(Vec2 v, Vec2 direction) { return v * direction.x + left_of(v) * direction.y; }

// From 0 to pi, between unit vectors.
inline double angle_between(Vec2 a, Vec2 b) {
    // The tangent of a quarter of the angle, halved twice more so that the series is short.
    double tangent = length(a - b) / (2 + length(a + b));
    for (int halving = 0; halving < 2; ++halving) tangent /= 1 + std::sqrt(1 + tangent * tangent);
    double sum = 0;
    for (int power = 23; power > 0; power -= 2) sum = 1.0 / power - tangent * tangent * sum;
    return 16 * tangent * sum;
}

} // namespace taut
