#pragma once

// Where a chunk lies. A streamed world is cut into equal squares, on the level's two horizontal
// axes. On a 3D level a chunk's ground is made of whole tiles: those whose centres are in its
// square. So two chunks meet as two tiles do, and leave no trace of their border in the map.

#include "bake/ground3d/tile_cache.hpp"

namespace taut::bake {

struct ChunkSquare {
    double size = 0; // The length of a side, in the level's units.
    // The square runs from `x` to `x` + 1 times the size along the level's x axis, and likewise for
    // `y` along its other horizontal axis, which is z if y is up.
    std::int64_t x = 0;
    std::int64_t y = 0;

    friend auto operator<=>(const ChunkSquare&, const ChunkSquare&) = default;

    // These two take and give positions in the level's units, with z up.
    static ChunkSquare at(Vec2 position, double size, Up up) {
        const auto number = [&](double value) {
            return static_cast<std::int64_t>(std::floor(value / size));
        };
        return {size, number(position.x), number(up == Up::y ? -position.y : position.y)};
    }
    [[nodiscard]] Cuboid column(Up up) const {
        const Vec2 low{static_cast<double>(x), static_cast<double>(up == Up::y ? -1 - y : y)};
        return {{low * size, -Cuboid::far}, {(low + Vec2{1, 1}) * size, Cuboid::far}};
    }
};

// Throws InputError unless the square's size and place are within the limits.
inline void check_square(const ChunkSquare& square) {
    constexpr double min_size = 1e-6;
    if (!(square.size >= min_size && square.size <= maps::limits::coordinate))
        throw maps::InputError("a chunk's size must be from {:g} to {:g}, not {}", min_size,
                               maps::limits::coordinate, square.size);
    for (const std::int64_t number : {square.x, square.y})
        maps::checked_coordinate(static_cast<double>(number) * square.size);
}

// The settings that a tile depends on, in the level's units.
struct AgentSize {
    double radius = 0;
    double height = 0;
    double climb = 0;
    double slope = 0;

    friend auto operator<=>(const AgentSize&, const AgentSize&) = default;

    static AgentSize of(const Settings& settings) {
        return {settings.radius.value, settings.height.value, settings.climb.value,
                settings.slope.value};
    }
};

// What makes a part a chunk.
struct ChunkData {
    ChunkSquare square;
    std::map<AgentSize, BuiltTiles> tiles{}; // Empty on a flat level.
};

} // namespace taut::bake
