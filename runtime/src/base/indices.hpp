#pragma once

// Taut uses 32-bit indices throughout. The level readers and the map loader limit their input, so
// that every count fits.

#include <cstdint>
#include <iterator>

namespace taut {

// Returns a container's size as a 32-bit number.
constexpr std::uint32_t count_of(const auto& items) {
    return static_cast<std::uint32_t>(std::size(items));
}

// The items from `first` up to, but not including, `end`.
struct IndexRange {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

} // namespace taut
