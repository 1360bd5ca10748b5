#include "bench/stock_recast.hpp"

#include "bake/ground3d/from_model.hpp"
#include "bench/recast_log.hpp"
#include "runtime/internal/geometry.hpp"
#include "tools/export/mset.hpp"

#include <tbb/parallel_for.h>

namespace taut::bench {

// A level cut into square tiles, which are numbered row by row.
struct RecastTiles {
    RecastTiles(const rcConfig& whole, int tile_cells)
        : level(whole), side(tile_cells), columns(std::max(1, (level.width + side - 1) / side)),
          rows(std::max(1, (level.height + side - 1) / side)) {}

    [[nodiscard]] std::int64_t count() const { return std::int64_t{columns} * rows; }

    // A tile is rasterised with a border, in cells, so that its erosion agrees with its
    // neighbours'.
    [[nodiscard]] int border() const { return count() == 1 ? 0 : level.walkableRadius + 3; }

    [[nodiscard]] rcConfig config_of(int number) const {
        rcConfig config = level;
        if (count() == 1) return config;
        config.borderSize = border();
        config.width = config.height = side + 2 * border();
        const int column = number % columns;
        const int row = number / columns;
        config.bmin[0] += static_cast<float>(column * side - border()) * config.cs;
        config.bmin[2] += static_cast<float>(row * side - border()) * config.cs;
        config.bmax[0] = config.bmin[0] + static_cast<float>(config.width) * config.cs;
        config.bmax[2] = config.bmin[2] + static_cast<float>(config.width) * config.cs;
        return config;
    }

    // Returns the first and the last column (axis 0) or row (axis 2) that a triangle reaches.
    [[nodiscard]] std::pair<int, int> reached_by(const float* triangle, int axis) const {
        const auto [low, high] =
            std::minmax({triangle[axis], triangle[3 + axis], triangle[6 + axis]});
        const auto tile_at = [&](float coordinate, int shift) {
            const int cell = static_cast<int>((coordinate - level.bmin[axis]) / level.cs) + shift;
            return std::clamp(cell / side, 0, (axis == 0 ? columns : rows) - 1);
        };
        return {tile_at(low, -border()), tile_at(high, border())};
    }

    rcConfig level;
    int side;
    int columns;
    int rows;
};

namespace {

// In cells. A level that is wider than this is always built in tiles.
constexpr int widest_single_tile = 2048;
// In cells. Narrow tiles skip more empty space and share out better among threads, but spend more
// on their borders.
constexpr std::array tile_widths{256, 128, 64};
// A 32-bit polygon reference has this many bits to share between the tile and the polygon.
constexpr int reference_bits = 22;
// Narrower tiles are not tried beyond this many, which would leave too few bits for their polygons.
constexpr std::int64_t max_tiles_to_try = 4095;

template <class T> using RecastPtr = std::unique_ptr<T, void (*)(T*)>;

// The corners of the model's triangles with y up, as three floats each. A two-sided face that
// points down is turned over, since Taut walks on it too.
std::vector<float> vertices_of(const maps::Model& model, const bake::Settings& settings) {
    const Up up = bake::up_of(model, settings);
    std::vector<float> numbers;
    numbers.reserve(9 * model.faces.size());
    for (const maps::ModelFace& face : model.faces) {
        std::array<Place, 3> corners;
        std::ranges::transform(face.corners, corners.begin(), [&](const maps::Xyz& corner) {
            return to_z_up({corner[0], corner[1], corner[2]}, up);
        });
        if (face.is_two_sided &&
            cross(corners[1].xy - corners[0].xy, corners[2].xy - corners[0].xy) < 0)
            std::swap(corners[1], corners[2]);
        for (const Place corner : corners) {
            const auto [x, y, z] = from_z_up(corner, Up::y);
            numbers.insert(numbers.end(),
                           {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
        }
    }
    return numbers;
}

// RecastDemo's default agent has a radius of 0.6, and its cells are 0.3 wide and 0.2 high. The
// cells here keep those proportions, so the demo's other defaults, which are in cells, carry over.
rcConfig config_for(const std::vector<float>& vertices, const bake::Settings& settings) {
    if (vertices.empty()) throw maps::InputError("it has no triangles");
    rcConfig config{};
    config.cs = static_cast<float>(settings.radius.value / 2);
    config.ch = static_cast<float>(settings.radius.value / 3);
    config.walkableSlopeAngle = static_cast<float>(settings.slope.value);
    // In cells. Stops a float's rounding error from changing a whole number of cells by one.
    constexpr double rounding_slack = 1e-4;
    config.walkableHeight =
        static_cast<int>(std::ceil(settings.height.value / config.ch - rounding_slack));
    config.walkableClimb =
        static_cast<int>(std::floor(settings.climb.value / config.ch + rounding_slack));
    config.walkableRadius = 2;
    config.maxEdgeLen = 40;
    config.maxSimplificationError = 1.3F;
    config.minRegionArea = 8 * 8;
    config.mergeRegionArea = 20 * 20;
    config.maxVertsPerPoly = DT_VERTS_PER_POLYGON;
    config.detailSampleDist = 6 * config.cs;
    config.detailSampleMaxError = config.ch;
    rcCalcBounds(vertices.data(), static_cast<int>(vertices.size() / 3), config.bmin, config.bmax);
    rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
    return config;
}

// Adds the vertex indices of each triangle from `first_number` on to the bins of the tiles whose
// boxes, with their borders, it meets. This does the job of RecastDemo's rcChunkyTriMesh. Returns
// the numbers of those tiles.
std::vector<int> bin_triangles(std::vector<std::vector<int>>& bins,
                               const std::vector<float>& vertices, std::size_t first_number,
                               const RecastTiles& tiles) {
    std::vector<int> touched;
    for (std::size_t first = first_number; first < vertices.size(); first += 9) {
        const auto [first_column, last_column] = tiles.reached_by(&vertices[first], 0);
        const auto [first_row, last_row] = tiles.reached_by(&vertices[first], 2);
        const auto vertex = static_cast<int>(first / 3);
        for (int row = first_row; row <= last_row; ++row) {
            for (int column = first_column; column <= last_column; ++column) {
                const int number = row * tiles.columns + column;
                std::vector<int>& bin = bins[static_cast<std::size_t>(number)];
                if (bin.empty() || 3 * static_cast<std::size_t>(bin.back()) < first_number)
                    touched.push_back(number);
                bin.insert(bin.end(), {vertex, vertex + 1, vertex + 2});
            }
        }
    }
    std::ranges::sort(touched);
    return touched;
}

// Rasterises the triangles, and leaves the filtered and eroded walkable spans in `compact`.
void build_compact_heightfield(rcCompactHeightfield& compact, const std::vector<float>& vertices,
                               const std::vector<int>& triangles, const rcConfig& config) {
    RecastLog log;
    rcHeightfield heightfield;
    log.check(rcCreateHeightfield(&log, heightfield, config.width, config.height, config.bmin,
                                  config.bmax, config.cs, config.ch));
    const auto vertex_count = static_cast<int>(vertices.size() / 3);
    std::vector<unsigned char> areas(triangles.size() / 3, RC_NULL_AREA);
    const auto triangle_count = static_cast<int>(areas.size());
    rcMarkWalkableTriangles(&log, config.walkableSlopeAngle, vertices.data(), vertex_count,
                            triangles.data(), triangle_count, areas.data());
    log.check(rcRasterizeTriangles(&log, vertices.data(), vertex_count, triangles.data(),
                                   areas.data(), triangle_count, heightfield,
                                   config.walkableClimb));
    rcFilterLowHangingWalkableObstacles(&log, config.walkableClimb, heightfield);
    rcFilterLedgeSpans(&log, config.walkableHeight, config.walkableClimb, heightfield);
    rcFilterWalkableLowHeightSpans(&log, config.walkableHeight, heightfield);
    log.check(rcBuildCompactHeightfield(&log, config.walkableHeight, config.walkableClimb,
                                        heightfield, compact));
    log.check(rcErodeWalkableArea(&log, config.walkableRadius, compact));
}

// Recast's result for one tile. Both are null if the tile has no triangles.
struct RecastTile {
    RecastPtr<rcPolyMesh> polygons{nullptr, rcFreePolyMesh};
    RecastPtr<rcPolyMeshDetail> detail{nullptr, rcFreePolyMeshDetail};
};

RecastTile build_tile(const std::vector<float>& vertices, const std::vector<int>& triangles,
                      const rcConfig& config) {
    RecastTile tile;
    if (triangles.empty()) return tile;
    rcCompactHeightfield compact;
    build_compact_heightfield(compact, vertices, triangles, config);
    // RecastDemo carries on past the errors that these steps log, so their log is ignored here too.
    rcContext quiet(false);
    rcContourSet contours;
    tile.polygons.reset(rcAllocPolyMesh());
    tile.detail.reset(rcAllocPolyMeshDetail());
    if (!rcBuildDistanceField(&quiet, compact) ||
        !rcBuildRegions(&quiet, compact, config.borderSize, config.minRegionArea,
                        config.mergeRegionArea) ||
        !rcBuildContours(&quiet, compact, config.maxSimplificationError, config.maxEdgeLen,
                         contours) ||
        !rcBuildPolyMesh(&quiet, contours, config.maxVertsPerPoly, *tile.polygons) ||
        !rcBuildPolyMeshDetail(&quiet, *tile.polygons, compact, config.detailSampleDist,
                               config.detailSampleMaxError, *tile.detail))
        throw maps::InputError("stock Recast cannot build it");
    return tile;
}

// Adds a tile to the mesh, unless it is empty. `tile` arrives with its position and the agent's
// size filled in.
void add_built_tile(dtNavMesh& mesh, dtNavMeshCreateParams tile, const RecastTile& built) {
    if (!built.polygons || built.polygons->npolys == 0) return;
    const rcPolyMesh& polygons = *built.polygons;
    // Detour's default filter skips a polygon that has no flags.
    std::fill_n(polygons.flags, polygons.npolys, 1);
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyAreas = polygons.areas;
    tile.polyFlags = polygons.flags;
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.detailMeshes = built.detail->meshes;
    tile.detailVerts = built.detail->verts;
    tile.detailVertsCount = built.detail->nverts;
    tile.detailTris = built.detail->tris;
    tile.detailTriCount = built.detail->ntris;
    std::ranges::copy(polygons.bmin, tile.bmin);
    std::ranges::copy(polygons.bmax, tile.bmax);
    tile.cs = polygons.cs;
    tile.ch = polygons.ch;
    tile.buildBvTree = true;
    tools::add_tile(mesh, tile);
}

tools::DetourMesh empty_mesh_for(const RecastTiles& tiles) {
    const auto tile_bits =
        static_cast<int>(std::bit_width(static_cast<std::uint64_t>(tiles.count())));
    tools::DetourMesh mesh;
    if (tile_bits <= reference_bits) {
        dtNavMeshParams layout{};
        std::ranges::copy(tiles.level.bmin, layout.orig);
        layout.tileWidth = layout.tileHeight = static_cast<float>(tiles.side) * tiles.level.cs;
        layout.maxTiles = static_cast<int>(tiles.count());
        layout.maxPolys = 1 << (reference_bits - tile_bits);
        mesh = tools::make_detour_mesh(layout);
    }
    if (!mesh) throw maps::InputError("it is too wide for stock Recast");
    return mesh;
}

std::vector<int> widths_to_try(const rcConfig& level) {
    const int whole = std::max({1, level.width, level.height});
    std::vector<int> widths;
    if (whole <= widest_single_tile) widths.push_back(whole);
    for (const int width : tile_widths) {
        if (width < whole &&
            (widths.empty() || RecastTiles(level, width).count() <= max_tiles_to_try))
            widths.push_back(width);
    }
    return widths;
}

} // namespace

std::vector<int> stock_tile_widths(const maps::Model& model, const bake::Settings& settings) {
    return widths_to_try(config_for(vertices_of(model, settings), settings));
}

struct StockTiles::State {
    State(const maps::Model& model, bake::Settings agent, std::optional<int> tile_cells)
        : settings(std::move(agent)), vertices(vertices_of(model, settings)),
          level(config_for(vertices, settings)),
          tiles(level, tile_cells.value_or(widths_to_try(level).front())),
          mesh(empty_mesh_for(tiles)), bins(static_cast<std::size_t>(tiles.count())) {}

    [[nodiscard]] RecastTile build(int number) const {
        return build_tile(vertices, bins[static_cast<std::size_t>(number)],
                          tiles.config_of(number));
    }

    void replace(int number, const RecastTile& built) const {
        dtNavMeshCreateParams tile{};
        tile.tileX = number % tiles.columns;
        tile.tileY = number / tiles.columns;
        tile.walkableRadius = static_cast<float>(settings.radius.value);
        tile.walkableHeight = static_cast<float>(settings.height.value);
        tile.walkableClimb = static_cast<float>(settings.climb.value);
        if (const dtTileRef old = mesh->getTileRefAt(tile.tileX, tile.tileY, 0))
            mesh->removeTile(old, nullptr, nullptr);
        add_built_tile(*mesh, tile, built);
    }

    bake::Settings settings;
    std::vector<float> vertices;
    rcConfig level;
    RecastTiles tiles;
    tools::DetourMesh mesh;
    std::vector<std::vector<int>> bins; // Per tile.
};

StockTiles::StockTiles(const maps::Model& model, const bake::Settings& settings,
                       std::optional<int> tile_cells)
    : state_(std::make_unique<State>(model, settings, tile_cells)) {
    const std::vector<int> numbers =
        bin_triangles(state_->bins, state_->vertices, 0, state_->tiles);
    std::vector<RecastTile> built(numbers.size());
    tbb::parallel_for(std::size_t{0}, numbers.size(),
                      [&](std::size_t i) { built[i] = state_->build(numbers[i]); });
    // A dtNavMesh takes tiles from only one thread, and their order decides their references.
    for (std::size_t i = 0; i < built.size(); ++i) state_->replace(numbers[i], built[i]);
}

StockTiles::~StockTiles() = default;

std::size_t StockTiles::add(const maps::Model& more) {
    const std::size_t first_number = state_->vertices.size();
    std::ranges::copy(vertices_of(more, state_->settings), std::back_inserter(state_->vertices));
    const std::vector<int> numbers =
        bin_triangles(state_->bins, state_->vertices, first_number, state_->tiles);
    for (const int number : numbers) state_->replace(number, state_->build(number));
    return numbers.size();
}

std::string StockTiles::mset() const { return tools::encode_mset(*state_->mesh); }

std::string stock_navmesh(const maps::Model& model, const bake::Settings& settings,
                          std::optional<int> tile_cells) {
    return StockTiles(model, settings, tile_cells).mset();
}

} // namespace taut::bench
