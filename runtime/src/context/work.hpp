#pragma once

// Work is how the runtime measures the time that a query takes, without reading a clock, so that
// every machine makes the same decisions. It is counted in ticks. A tick is about the time that a
// ray or a cone of sight takes to cross one triangle. The public unit of `Path::work` and of
// `WorldOptions::planning_budget` is several ticks.

#include <algorithm>
#include <cstdint>
#include <limits>

namespace taut {

using Ticks = std::uint64_t;

constexpr Ticks unlimited_ticks = std::numeric_limits<Ticks>::max() / 2;
constexpr Ticks ticks_per_work = 32;

// What each operation counts for. These follow from profiles of the game set.
namespace ticks_for {
constexpr Ticks edge = 2;         // Trying one edge or leg, with its heuristic.
constexpr Ticks expansion = 12;   // Taking one node or leg off a queue.
constexpr Ticks raycast = 8;      // Starting a ray or a test of obstacles.
constexpr Ticks terrain_span = 8; // Finding one span of a region raycast.
constexpr Ticks sight = 32;       // Starting a visibility query.
constexpr Ticks snap = 64;        // Locating a position on the ground.
constexpr Ticks agent_plan = 192; // Finding an agent's goal, and handing it its path.
} // namespace ticks_for

// Rounds up, so that any work at all counts.
constexpr std::uint32_t work_of(Ticks ticks) {
    return static_cast<std::uint32_t>(std::min<Ticks>((ticks + ticks_per_work - 1) / ticks_per_work,
                                                      std::numeric_limits<std::uint32_t>::max()));
}

// The most work that the public API can name stands for no limit.
constexpr Ticks ticks_of(std::uint32_t work) {
    return work == std::numeric_limits<std::uint32_t>::max() ? unlimited_ticks
                                                             : work * ticks_per_work;
}

} // namespace taut
