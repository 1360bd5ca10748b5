#pragma once

#include "runtime/internal/geometry.hpp"

#include <vector>

namespace taut::bake {

// A Fisher-Yates shuffle with a fixed seed, so that bakes are repeatable. What `std::shuffle` gives
// differs between standard libraries.
inline std::vector<std::uint32_t> shuffled(std::vector<std::uint32_t> numbers) {
    Random random(1);
    for (std::uint32_t i = count_of(numbers); i > 1; --i)
        std::swap(numbers[i - 1], numbers[random.below(i)]);
    return numbers;
}

} // namespace taut::bake
