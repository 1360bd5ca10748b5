#pragma once

#include "runtime/internal/geometry.hpp"

#include <vector>

namespace taut::bake {

// Returns the positions' indices in order along a Hilbert curve. Storing things in this order keeps
// those that are near in space near in memory. The order is the same with every standard library.
std::vector<std::uint32_t> hilbert_order(const std::vector<Vec2>& positions);

} // namespace taut::bake
