#include "bake/ground3d/build_tile.hpp"

#include "bake/ground3d/bevels.hpp"
#include "bake/ground3d/buried_ground.hpp"
#include "bake/ground3d/ground_heights.hpp"
#include "bake/ground3d/layer_barriers.hpp"
#include "bake/ground3d/ledges.hpp"
#include "bake/ground3d/thin_walls.hpp"

namespace taut::bake {
namespace {

// Whether a triangle could be a wall for any layer. Most of a detailed prop is not, because it is
// out of reach or inside space that is blocked anyway, and it then needs no exact work.
bool is_beside_a_layer(const SourceTriangle& triangle, const FloorSamples& samples,
                       const TileLayers& layers, const AgentShape& agent) {
    // Looking through more cells than this would cost more than it could save.
    constexpr int max_cells = 100;
    const Cuboid bounds = triangle.bounds().grown(1.5 * agent.cell_size, 0, 0);
    const Cuboid near = clip_box(bounds, column_of(samples.cells(), agent).grown(-1, 0, 0));
    if (near.low.xy.x > near.high.xy.x || near.low.xy.y > near.high.xy.y) return false;
    const CellNumbering cells{{cell_at(near.low.xy, agent), cell_at(near.high.xy, agent)}};
    if (cells.size() > max_cells) return true;

    const double error = agent.max_rise_within(agent.cell_size);
    const double lowest = bounds.low.height - agent.height - error;
    const double highest = bounds.high.height - agent.climb + error;
    for (int row = cells.cells.low.y; row <= cells.cells.high.y; ++row) {
        for (const std::uint32_t index : samples.indices_in(
                 {cells.cells.low.x, row}, static_cast<std::size_t>(cells.width()))) {
            if (samples[index].height > lowest && samples[index].height < highest &&
                layers.is_in_a_layer[index])
                return true;
        }
    }
    return false;
}

// Each stage must be right a little farther out than the next one looks.
Cuboid barrier_window_of(const AgentShape& agent) {
    return column_of(cells_of_a_tile, agent).grown(agent.barrier_reach() + agent.cell_size, 0, 0);
}

Cuboid bevel_window_of(const AgentShape& agent) {
    return barrier_window_of(agent).grown(agent.max_crack(), 0, 0);
}

} // namespace

Cuboid source_window(const AgentShape& agent) {
    const double margin =
        std::max(agent.max_bevel_width(), agent.pitch_reach()) + agent.max_crack();
    return bevel_window_of(agent).grown(margin, 0, 0);
}

UnstitchedMesh build_tile(std::vector<SourceTriangle> triangles, const AgentShape& agent) {
    const Box tile = cells_of_a_tile;
    const Box sampled_cells = grown(tile, layer_margin(agent));
    const Cuboid barrier_window = barrier_window_of(agent);
    const Cuboid bevel_window = bevel_window_of(agent);
    SourceGeometry source(std::move(triangles));

    // The triangles that later stages add lie on these, and so are not walls themselves.
    const std::uint32_t triangle_count = count_of(source.triangles());
    std::vector<std::uint32_t> ground;
    source.for_each_ground_near(bevel_window,
                                [&](std::uint32_t index) { ground.push_back(index); });
    bury_covered_ground(source, ground, agent);
    bury_covered_ground(source, make_bevels_ground(source, bevel_window, agent), agent);
    const SharedEdges shared(source);
    const GroundEdges edges = judge_ground_edges(source, shared, barrier_window, agent);
    source.add_crack_covers(edges.crack_covers);

    const FloorSamples samples(sampled_cells, source, agent);
    const TileLayers layers = split_into_layers(samples, tile, agent);
    if (layers.layers.empty()) return {};
    std::vector<Barrier> barriers;
    WallFinder walls(source, shared, barrier_window, agent, barriers);
    for (const auto& [edge, floors] : edges.cramped_steps) walls.add_edge(edge, floors);
    for (std::uint32_t index = 0; index < triangle_count; ++index) {
        if (is_beside_a_layer(source[index], samples, layers, agent)) walls.add_triangle(index);
    }
    UnstitchedMesh mesh;
    mesh.thin_walls = thin_walls_among(barriers, samples, agent);
    barriers.insert(barriers.end(), edges.ledges.begin(), edges.ledges.end());
    const TileBarriers all_barriers(std::move(barriers));

    const GroundHeights heights(source, samples, tile, agent);
    for (const FloorLayer& layer : layers.layers) {
        UnstitchedMesh part = pad_layer(layer, all_barriers.on(layer, samples, agent), agent);
        for (TilePolygon& polygon : part.tile_mesh.polygons) heights.list_under(polygon, layer);
        append(mesh, part, {});
    }
    mesh.tile_mesh.detail_triangles = heights.details().detail_triangles;
    mesh.tile_mesh.detail_origins = heights.details().detail_origins;
    return mesh;
}

} // namespace taut::bake
