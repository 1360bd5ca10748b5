// Reads a Tiled tile layer into obstacles, terrain paints and, for an infinite map, floor.
//
// What a tile does to its cell is worked out once for each distinct tile id in the layer. Cells
// that are wholly blocked are merged into blocks, as are cells of the same terrain. A collision
// shape that covers only part of a cell is copied into every cell that uses the tile.

#include "maps/grids/cells.hpp"
#include "maps/text/rates.hpp"
#include "maps/tiled/chunks.hpp"
#include "maps/tiled/collision_rule.hpp"
#include "maps/tiled/level_draft.hpp"

#include <set>
#include <unordered_map>

namespace taut::maps::tiled {
namespace {

// What a tile does to its cell.
struct TileEffect {
    bool blocks_whole_cell = false;
    std::vector<Obstacle> shapes{}; // In level coordinates, for the cell at the origin.
    std::string terrain{};          // Empty if the tile sets none.
};

// Whether a shape is exactly the cell's rectangle.
bool is_whole_cell(const Obstacle& shape, const Vector2& size) {
    if (shape.polygons.size() != 1 || shape.polygons[0][0].size() != 4) return false;
    const Ring& ring = shape.polygons[0][0];
    // The same four corners in another order would make a bow tie.
    const bool is_crossed = ring[0].x == ring[2].x || ring[0].y == ring[2].y;
    return !is_crossed && std::ranges::is_permutation(ring, rectangle({}, {size.x(), size.y()})[0]);
}

TileEffect effect_of(std::uint32_t gid, const LevelDraft& draft, const LayerContext& layer) {
    if (without_flips(gid) == 0) return {};
    const TileInstance instance = draft.tilesets.look_up(gid);
    const Json properties = draft.classes.with_defaults(
        instance.tile.properties, instance.tile.type, ClassDefaults::Use::tile);
    TileEffect effect{.terrain = terrain_in(properties, layer.terrain)};
    if (!layer.blocks && !draft.uses_default_rule) return effect;
    if (instance.tile.shapes.empty()) {
        effect.blocks_whole_cell =
            layer.blocks ||
            blocks_by_property_or_class(properties, draft.kinds.translated(instance.tile.type))
                .value_or(false);
        return effect;
    }
    const CellGrid& grid = draft.grid;
    const Transform to_level =
        grid.to_screen().inverse() * translation_by(grid.image_anchor()) *
        instance.fit_to_box(instance.tileset.scales_to_cell ? grid.screen_cell()
                                                            : instance.tile.size,
                            grid.is_hexagonal());
    for (const Obstacle& local_shape : instance.tile.shapes) {
        Obstacle shape = transformed(local_shape, to_level);
        // Whole cells can be merged into rectangles, which have far fewer vertices.
        if (grid.has_rectangular_cells() && is_whole_cell(shape, grid.cell_size()))
            effect.blocks_whole_cell = true;
        else
            effect.shapes.push_back(std::move(shape));
    }
    return effect;
}

struct TileLayerReader {
    LevelDraft& draft;
    const LayerContext& layer;
    std::unordered_map<std::uint32_t, TileEffect> effects{}; // By global id, with the flip bits.
    // The layer's offset, in level coordinates.
    Transform shift = translation_by(draft.screen_to_level(layer).translation());

    // Moves a shape from the cell at the origin to the chunk's cell at `index`.
    [[nodiscard]] Transform to_cell(const Chunk& chunk, std::size_t index) const {
        const std::size_t row = index / chunk.width;
        const Vector2 cell = Vector2(chunk.x, chunk.y) + Vector2(index % chunk.width, row);
        return shift * translation_by(draft.grid.corner_of(cell));
    }

    // Appends polygons that cover the cells for whose global id `is_included` is true.
    void add_cells_where(std::vector<Polygon>& polygons, const Chunk& chunk, auto is_included) {
        const auto cell_at = [&](const Position& corner) -> Vector2 {
            return Vector2(chunk.x, chunk.y) + Vector2(corner.x, corner.y);
        };
        for (const Polygon& block :
             rectangles_where(chunk.width, chunk.height, [&](std::size_t x, std::size_t y) {
                 return is_included(chunk.cells[y * chunk.width + x]);
             })) {
            Obstacle cells{
                {draft.grid.outline_of_cells(cell_at(block[0][0]), cell_at(block[0][2]))}};
            cells = draft.count_vertices(transformed(std::move(cells), shift));
            polygons.push_back(std::move(cells.polygons[0]));
        }
    }

    void add(const Chunk& chunk) {
        std::set<std::string> terrains;
        for (std::size_t i = 0; i < chunk.cells.size(); ++i) {
            const auto [known, is_new] = effects.try_emplace(chunk.cells[i]);
            if (is_new) known->second = effect_of(chunk.cells[i], draft, layer);
            if (!known->second.terrain.empty()) terrains.insert(known->second.terrain);
            for (const Obstacle& shape : known->second.shapes)
                draft.level.obstacles.push_back(
                    draft.count_vertices(transformed(shape, to_cell(chunk, i))));
        }
        Obstacle blocked;
        add_cells_where(blocked.polygons, chunk,
                        [&](std::uint32_t gid) { return effects[gid].blocks_whole_cell; });
        if (!blocked.polygons.empty()) draft.level.obstacles.push_back(std::move(blocked));
        if (draft.is_infinite)
            add_cells_where(draft.occupied_cells, chunk,
                            [](std::uint32_t gid) { return without_flips(gid) != 0; });
        if (terrains.size() > limits::terrains)
            throw InputError("it has more than the limit of {} terrains", limits::terrains);
        for (const std::string& terrain : terrains) {
            Paint& paint = draft.level.marks.paints.emplace_back(Paint{terrain});
            add_cells_where(paint.polygons, chunk,
                            [&](std::uint32_t gid) { return effects[gid].terrain == terrain; });
        }
    }
};

} // namespace

std::string terrain_in(const Json& properties, const std::string& fallback) {
    const Json* const value = member(properties, "terrain");
    if (value == nullptr) return fallback;
    // Games use a "terrain" property for other things too, such as numbers, so a value that is not
    // text is taken as a name instead of being refused.
    const std::string name = checked_name(value->is_string() ? text_for("", value) : value->dump());
    return name.empty() ? fallback : name;
}

void add_tiles(LevelDraft& draft, const LayerContext& layer, const Json& json) {
    TileLayerReader tiles{draft, layer};
    for_each_chunk(json, draft.is_infinite, draft.cell_count,
                   [&](const Chunk& chunk) { tiles.add(chunk); });
}

} // namespace taut::maps::tiled
