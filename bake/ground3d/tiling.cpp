#include "bake/ground3d/tiling.hpp"

namespace taut::bake {
namespace {

// Ground that covers more cells than this would take minutes, and is most likely a wrong scale.
constexpr double max_ground_cells = 2e9;

// The lattice has between 2^9 and 2^10 steps to a radius. Finer would make the file larger.
constexpr int lattice_bits = 9;

// Halves a box of tiles for as long as there is ground in it, so that empty space costs little. The
// box counts tiles from `first`.
void add_tiles(std::vector<TileId>& found, Box tiles, TileId first, const PartGeometry& part,
               const AgentShape& agent) {
    const TileId low{first.x + tiles.low.x, first.y + tiles.low.y};
    const TileId past{first.x + tiles.high.x + 1, first.y + tiles.high.y + 1};
    const Cuboid column{{origin_of(low, agent), -Cuboid::far},
                        {origin_of(past, agent), Cuboid::far}};
    const bool has_ground = part.any_near(column, [&](std::uint32_t index) {
        const SourceTriangle& triangle = part.triangles()[index];
        return triangle.is_ground() && area_of(clip_to_cuboid(triangle.polygon(), column)) > 0;
    });
    if (!has_ground) return;
    if (tiles.low == tiles.high) return found.push_back(low);
    for (const Box half : halves_of(tiles)) add_tiles(found, half, first, part, agent);
}

} // namespace

double lattice_step_for(double radius) {
    return std::ldexp(1.0, std::ilogb(radius) - lattice_bits);
}

Grid lattice_near(Vec2 centre, double step, const AgentShape& agent, Up up) {
    const double tile_width = step * tile_width_of(agent);
    return {Vec2{std::round(centre.x / tile_width), std::round(centre.y / tile_width)} * tile_width,
            step, up};
}

double ground_area_of(const PartGeometry& part, const Cuboid& window) {
    double area = 0;
    for (const SourceTriangle& triangle : part.triangles()) {
        if (!triangle.is_ground()) continue;
        const Cuboid bounds = triangle.bounds();
        const Cuboid within = clip_box(bounds, window);
        if (within.is_empty()) continue;
        const bool is_whole = within.low.xy == bounds.low.xy && within.high.xy == bounds.high.xy;
        area += area_of(is_whole ? triangle.polygon() : clip_to_cuboid(triangle.polygon(), window));
    }
    return area;
}

void check_ground_area(double area, const AgentShape& agent, const Grid& lattice) {
    if (area / agent.cell_size / agent.cell_size > max_ground_cells) {
        throw maps::InputError("its ground has an area of {:.3g}, which for this agent passes the "
                               "limit of {:g} cells; check the level's scale",
                               area * lattice.step * lattice.step, max_ground_cells);
    }
}

std::vector<TileId> tiles_with_ground(const PartGeometry& part, const Cuboid& window,
                                      const AgentShape& agent) {
    if (window.is_empty()) return {};
    const auto tile_at = [&](Vec2 position) {
        return TileId{static_cast<std::int64_t>(std::floor(position.x / tile_width_of(agent))),
                      static_cast<std::int64_t>(std::floor(position.y / tile_width_of(agent)))};
    };
    const TileId first = tile_at(window.low.xy);
    const TileId last = tile_at(window.high.xy);
    const Point span{static_cast<std::int32_t>(last.x - first.x),
                     static_cast<std::int32_t>(last.y - first.y)};
    std::vector<TileId> tiles;
    add_tiles(tiles, {{}, span}, first, part, agent);
    return tiles;
}

} // namespace taut::bake
