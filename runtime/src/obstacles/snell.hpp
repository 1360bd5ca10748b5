#pragma once

// The cheapest way through a row of straight borders, with nothing else in the way.

#include "base/vec2.hpp"

#include <span>

namespace taut {

struct Slider {
    Vec2 origin;
    Vec2 direction;   // A unit vector.
    double least = 0; // The range of `offset`.
    double most = 0;
    double rate = 1; // Of the leg that leads here.
    double offset = 0;

    [[nodiscard]] Vec2 position() const { return origin + direction * offset; }
};

constexpr std::size_t most_sliders = 24;

// Sets the offsets. The first and the last are the ends, and stay where they are.
void settle_sliders(std::span<Slider> sliders);

} // namespace taut
