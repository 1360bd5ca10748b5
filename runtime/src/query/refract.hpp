#pragma once

// Optimises a path over terrains of different rates, which is known as the weighted region problem.
// The cheapest path bends at each border as light does, by Snell's law. The search can cross a
// border only at the nodes that the baker spaced along it, so it chooses the route but not the
// exact crossings. Refraction then slides each crossing along its border, and drops the bends that
// are not needed.
//
// This is a local optimisation. Every change is priced by raycasts before it is kept, so the path
// stays clear and, but for rounding, never gets dearer.

#include "context/query_context.hpp"
#include "map/node_visibility.hpp"

namespace taut {

// A point of a path, with the leg that leads to it. Lengths and costs are in grid units.
struct Bend {
    Location at;
    // For a point on a border between terrains, the offsets to the farthest that it may slide in
    // each direction. Both are zero for a point that is fixed.
    Vec2 ahead{};
    Vec2 behind{};
    double cost = 0;       // The cost of the leg that leads here.
    bool is_mixed = false; // Whether the rate changes along that leg.

    [[nodiscard]] bool is_on_border() const { return ahead != Vec2{} || behind != Vec2{}; }
};

// Refracts one path that has no links, a round at a time.
class Refraction {
public:
    Refraction() = default;
    // The path is the first `count` of `memory`, and may grow to fill it. `scratch` must be as
    // long.
    Refraction(const QueryContext& context, std::span<Bend> memory, std::size_t count,
               std::span<Bend> scratch);

    // Does one round, and returns whether another may be worth doing.
    bool improve(const QueryContext& context, NodeVisibility& node_visibility);
    // The path so far, with each leg's cost.
    [[nodiscard]] std::span<const Bend> bends() const { return memory_.first(count_); }

private:
    std::span<Bend> memory_;
    std::span<Bend> scratch_;
    std::size_t count_ = 0;
    int round_ = 0;
};

} // namespace taut
