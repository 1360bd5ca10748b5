#pragma once

// The lattice that a 3D level's ground is built on, and the square tiles that divide it. Both are
// fixed in space: they depend on the agent, and not on the level's extent. So a tile's result
// depends only on the triangles that are near it. Unlike Detour's tiles, ours leave no trace in the
// map.

#include "bake/ground3d/level_geometry.hpp"

namespace taut::bake {

// Cell (x, y) is the square from (x, y) to (x + 1, y + 1) times the cell size. A box of cells
// includes both of its corners.
constexpr Box grown(Box cells, int by) {
    return {{cells.low.x - by, cells.low.y - by}, {cells.high.x + by, cells.high.y + by}};
}

// Cuts a box of more than one cell across its longer side.
constexpr std::array<Box, 2> halves_of(Box cells) {
    const Point span = cells.high - cells.low;
    const auto axis = span.x >= span.y ? &Point::x : &Point::y;
    Box first = cells;
    Box second = cells;
    first.high.*axis = cells.low.*axis + span.*axis / 2;
    second.low.*axis = first.high.*axis + 1;
    return {first, second};
}

constexpr bool contains(Box cells, Point cell) { return overlap(cells, {cell, cell}); }

inline Point cell_at(Vec2 position, const AgentShape& agent) {
    return to_point(
        {std::floor(position.x / agent.cell_size), std::floor(position.y / agent.cell_size)});
}

inline Vec2 centre_of(Point cell, const AgentShape& agent) {
    return (to_vec(cell) + Vec2{0.5, 0.5}) * agent.cell_size;
}

// All that is over or under a box of cells.
inline Cuboid column_of(Box cells, const AgentShape& agent) {
    return {{to_vec(cells.low) * agent.cell_size, -Cuboid::far},
            {(to_vec(cells.high) + Vec2{1, 1}) * agent.cell_size, Cuboid::far}};
}

// Numbers the cells of a box, row by row.
struct CellNumbering {
    Box cells;

    [[nodiscard]] int width() const { return cells.high.x - cells.low.x + 1; }
    [[nodiscard]] std::size_t size() const { return number_of(cells.high) + 1; }
    [[nodiscard]] std::size_t number_of(Point cell) const {
        const int number = (cell.y - cells.low.y) * width() + cell.x - cells.low.x;
        return static_cast<std::size_t>(number);
    }
};

// A tile's width in cells. Wider tiles waste less on their margins, and narrower ones fit the cache
// and are rebuilt sooner.
constexpr int tile_cells = 128;

// The cells of a tile in its own frame, which has its origin at the tile's low corner.
constexpr Box cells_of_a_tile{{0, 0}, {tile_cells - 1, tile_cells - 1}};

// A tile's place, in tiles from the level's own origin.
struct TileId {
    std::int64_t x = 0;
    std::int64_t y = 0;

    friend auto operator<=>(const TileId&, const TileId&) = default;
};

// These two are in lattice units.
inline double tile_width_of(const AgentShape& agent) { return tile_cells * agent.cell_size; }
inline Vec2 origin_of(TileId tile, const AgentShape& agent) {
    return Vec2{static_cast<double>(tile.x), static_cast<double>(tile.y)} * tile_width_of(agent);
}

// The step of the lattice, in the level's units: a power of two, near a thousandth of the radius.
double lattice_step_for(double radius);

// Returns the lattice, with its origin at the corner of a tile near `centre`, which is in the
// level's units. That keeps coordinates small, and has no effect on where the tiles lie.
Grid lattice_near(Vec2 centre, double step, const AgentShape& agent, Up up);

// The area of a part's ground that is within a window, in square lattice units.
double ground_area_of(const PartGeometry& part, const Cuboid& window);
// Throws InputError if so much ground is past the limit.
void check_ground_area(double area, const AgentShape& agent, const Grid& lattice);

// Returns those of the tiles that meet a window which hold any of a part's ground.
std::vector<TileId> tiles_with_ground(const PartGeometry& part, const Cuboid& window,
                                      const AgentShape& agent);

} // namespace taut::bake
