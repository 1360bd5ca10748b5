#pragma once

#include <cstdint>
#include <iterator>

namespace taut {

// Indices have 32 bits throughout. The readers' and the loader's limits keep every count in range.
constexpr std::uint32_t count_of(const auto& items) {
    return static_cast<std::uint32_t>(std::size(items));
}

} // namespace taut
