// The export has five steps:
// 1. Split the mesh's triangles along terrain borders and door outlines (slicing.hpp).
// 2. Give each piece a Detour area and flags (detour_marks.hpp).
// 3. Cut the pieces along the borders between tiles (tiling.hpp).
// 4. Merge each tile's pieces into convex polygons (polygons.hpp).
// 5. Add height detail (polygon_detail.hpp), have Detour build each tile, and save them (mset.hpp).
//
// If the caller gave no tile width and a tile overflows Detour's 16-bit indices, the width is
// halved and steps 3 and 4 are repeated.

#include "tools/export/detour.hpp"

#include "maps/parsing/files.hpp"
#include "runtime/internal/map.hpp"
#include "tools/export/detour_marks.hpp"
#include "tools/export/mset.hpp"
#include "tools/export/polygons.hpp"
#include "tools/export/slicing.hpp"
#include "tools/ground/polygon_detail.hpp"

#include <cassert>
#include <map>
#include <set>

namespace taut::tools {
namespace {

// Detour's limits, and the special values in the polygon table that dtCreateNavMeshData takes.
constexpr std::size_t max_polygon_sides = DT_VERTS_PER_POLYGON;
constexpr std::size_t max_tile_vertices = 0xFFFE; // Indices have 16 bits.
// A neighbour's index has 15 bits, because its top bit is `portal_bit`.
constexpr std::size_t max_tile_polygons = 0x7FFF;
// The limit for one polygon, whose detail counts and indices are stored in bytes.
constexpr std::size_t max_detail_triangles = 240;

constexpr std::uint16_t no_index = 0xFFFF;   // An unused vertex slot, or a side with no neighbour.
constexpr std::uint16_t portal_bit = 0x8000; // Marks a side that leads into another tile.

// The export refuses a grid of more tiles than this, counting empty ones.
constexpr std::uint32_t max_tiles = 1 << 18;

// The mesh after it has been cut into tiles and merged into polygons.
struct TiledPolygons {
    Tiling tiling;
    CutMesh cut;
    // The polygons of each tile that has any, by the tile's number.
    std::map<std::uint32_t, std::vector<MergedPolygon>> tiles{};
    // For each piece, the index within its tile of the polygon that holds it.
    std::vector<std::uint32_t> polygon_of_piece{};
};

// Covers `bounds` with tiles, starting `shift` before its low corner on both axes. Lengths are in
// grid units.
Tiling make_tiling(Box bounds, std::int32_t width, std::int32_t shift) {
    Tiling tiling{bounds.low - Point{shift, shift}, width};
    tiling.columns = static_cast<std::uint32_t>((bounds.high.x - tiling.low.x) / width) + 1;
    tiling.rows = static_cast<std::uint32_t>((bounds.high.y - tiling.low.y) / width) + 1;
    if (std::uint64_t{tiling.columns} * tiling.rows > max_tiles)
        throw maps::InputError("it would take more than the limit of {} Detour tiles", max_tiles);
    return tiling;
}

// Cuts the mesh into tiles, leaving the polygons to be filled in. If a border between tiles falls
// on a passage too narrow for Detour to join, it shifts all the borders a little and tries again.
TiledPolygons cut_into_joinable_tiles(const ProfileData& data, const CutMesh& untiled,
                                      std::int32_t width) {
    // In level units. Detour takes 0.01 off each end of a side when it joins two tiles, so a side
    // needs a little over 0.02.
    constexpr double min_portal_length = 0.0205;
    // Each try shifts the borders by a further tile width divided by `shift_divisor`.
    constexpr int tries = 8;
    constexpr int shift_divisor = 37;
    for (int i = 0; i < tries; ++i) {
        const Tiling tiling = make_tiling(data.bounds, width, width / shift_divisor * i);
        TiledPolygons tiled{tiling, cut_into_tiles(untiled, tiling)};
        if (drop_disconnected_slivers(tiled.cut, data.mesh, min_portal_length / data.grid.step))
            return tiled;
    }
    throw maps::InputError("Detour cannot join tiles where the ground is 0.02 wide or less; give a "
                           "larger --tile-size than {:g}, or scale the level up",
                           width * data.grid.step);
}

// Cuts the mesh into tiles `tile_width` grid units wide, and merges each tile's pieces.
TiledPolygons build_tiled_polygons(const ProfileData& data, const CutMesh& untiled,
                                   double tile_width) {
    TiledPolygons tiled = cut_into_joinable_tiles(
        data, untiled,
        static_cast<std::int32_t>(std::clamp(tile_width, 1.0, 2.0 * coordinate_limit)));
    tiled.polygon_of_piece.resize(tiled.cut.pieces.size());
    for (MergedPolygon& polygon : merge_pieces(tiled.cut, max_polygon_sides)) {
        auto& tile = tiled.tiles[tiled.cut.pieces[triangle_of(polygon[0])].tile];
        for (const std::uint32_t side : polygon)
            tiled.polygon_of_piece[triangle_of(side)] = count_of(tile);
        tile.push_back(std::move(polygon));
    }
    return tiled;
}

bool fits_a_tile(const std::vector<MergedPolygon>& polygons, const CutMesh& cut) {
    std::set<std::uint32_t> vertices;
    for (const MergedPolygon& polygon : polygons) {
        for (const std::uint32_t side : polygon) vertices.insert(vertex_of(cut, side));
    }
    return polygons.size() <= max_tile_polygons && vertices.size() <= max_tile_vertices;
}

// Collects one tile's polygons in the arrays that dtCreateNavMeshData takes, which have the layout
// of Recast's rcPolyMesh and rcPolyMeshDetail.
class DetourTileBuilder {
public:
    DetourTileBuilder(const ProfileData& data, const DetourFrame& frame, const TiledPolygons& tiled)
        : data_(data), frame_(frame), tiled_(tiled) {}

    void add_polygon(const MergedPolygon& polygon) {
        assert(polygon.size() <= max_polygon_sides);
        std::vector<Location> corners;
        std::vector<std::uint16_t> row(2 * max_polygon_sides, no_index);
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const std::uint32_t side = polygon[i];
            corners.push_back(
                {start_of(tiled_.cut, side), tiled_.cut.pieces[triangle_of(side)].triangle});
            row[vertex_slot(i, polygon.size())] = find_or_add_vertex(side, corners.back());
            row[max_polygon_sides + (frame_.keeps_winding() ? i : polygon.size() - 1 - i)] =
                neighbour_across(side);
        }
        const CutMesh::Piece& piece = tiled_.cut.pieces[triangle_of(polygon[0])];
        flags_.push_back(piece.flags);
        areas_.push_back(piece.area);
        polygon_table_.insert(polygon_table_.end(), row.begin(), row.end());
        if (!data_.mesh.is_flat())
            add_detail(build_polygon_detail(data_.mesh, corners, max_detail_triangles));
    }

    // Builds the tile and adds it to `mesh`. `tile` must already hold everything but the polygons.
    void build_into(dtNavMesh& mesh, dtNavMeshCreateParams tile) {
        const std::size_t polygon_count = polygon_table_.size() / (2 * max_polygon_sides);
        // Detour's builder takes vertices as 16-bit cell coordinates. `add_tile` then overwrites
        // the rounded positions with the exact ones.
        std::vector<std::uint16_t> cells(vertices_.size());
        for (std::size_t i = 0; i < cells.size(); ++i)
            cells[i] = static_cast<std::uint16_t>(
                std::max(0L, std::lround((vertices_[i] - tile.bmin[i % 3]) / tile.cs)));
        tile.verts = cells.data();
        tile.vertCount = static_cast<int>(vertex_indices_.size());
        tile.polys = polygon_table_.data();
        tile.polyFlags = flags_.data();
        tile.polyAreas = areas_.data();
        tile.polyCount = static_cast<int>(polygon_count);
        if (!data_.mesh.is_flat()) {
            tile.detailMeshes = detail_meshes_.data();
            tile.detailVerts = detail_vertices_.data();
            tile.detailVertsCount = static_cast<int>(detail_vertices_.size() / 3);
            tile.detailTris = detail_triangles_.data();
            tile.detailTriCount = static_cast<int>(detail_triangles_.size() / 4);
        }
        add_tile(mesh, tile, vertices_);
    }

private:
    // Returns the slot of a polygon's vertex i, reversing the order if the frame is a mirror image.
    [[nodiscard]] std::size_t vertex_slot(std::size_t i, std::size_t count) const {
        return frame_.keeps_winding() ? i : (count - i) % count;
    }

    [[nodiscard]] Float3 detour_position(Place on_grid) const {
        return frame_.to_detour(data_.grid.position_of(on_grid));
    }

    // Returns the tile's index for the vertex at the start of a side, adding the vertex if it is
    // new.
    std::uint16_t find_or_add_vertex(std::uint32_t side, Location corner) {
        const auto [entry, is_new] =
            vertex_indices_.try_emplace(vertex_of(tiled_.cut, side), vertex_indices_.size());
        if (is_new)
            std::ranges::copy(detour_position(place_of(data_.mesh, corner)),
                              std::back_inserter(vertices_));
        return entry->second;
    }

    // Returns a side's neighbour entry: a polygon in this tile, `no_index` for a wall, or
    // `portal_bit` and a direction. Detour's builder numbers the directions -x, +z, +x, -z from 0
    // to 3. Its z is the grid's y if the level is flat, and otherwise minus y.
    [[nodiscard]] std::uint16_t neighbour_across(std::uint32_t side) const {
        const std::uint32_t twin = twin_of(tiled_.cut, side);
        if (twin == none) return no_index;
        const std::uint32_t this_tile = tiled_.cut.pieces[triangle_of(side)].tile;
        const std::uint32_t other_tile = tiled_.cut.pieces[triangle_of(twin)].tile;
        if (this_tile == other_tile)
            return static_cast<std::uint16_t>(tiled_.polygon_of_piece[triangle_of(twin)]);
        if (this_tile / tiled_.tiling.columns == other_tile / tiled_.tiling.columns)
            return portal_bit | (other_tile < this_tile ? 0 : 2);
        return portal_bit | ((other_tile > this_tile) == data_.mesh.is_flat() ? 1 : 3);
    }

    // Appends a polygon's sub-mesh: its first vertex, vertex count, first triangle and triangle
    // count, and then the vertices and triangles themselves.
    void add_detail(const PolygonDetail& detail) {
        detail_meshes_.insert(detail_meshes_.end(),
                              {count_of(detail_vertices_) / 3, count_of(detail.vertices),
                               count_of(detail_triangles_) / 4, count_of(detail.triangles)});
        for (const Place each : detail.vertices)
            std::ranges::copy(detour_position(each), std::back_inserter(detail_vertices_));
        for (const auto& [face, outer] : detail.triangles) {
            for (const std::uint32_t vertex : face)
                detail_triangles_.push_back(static_cast<unsigned char>(vertex));
            // A triangle's fourth byte says which sides are on the outline, in two bits per side.
            detail_triangles_.push_back(
                static_cast<unsigned char>((outer & 1) | (outer & 2) << 1 | (outer & 4) << 2));
        }
    }

    const ProfileData& data_;
    const DetourFrame& frame_;
    const TiledPolygons& tiled_;
    // The tile's vertex index for each point of the cut mesh that it uses.
    std::map<std::uint32_t, std::uint16_t> vertex_indices_;
    std::vector<float> vertices_;
    // For each polygon, its vertices and then its neighbours.
    std::vector<std::uint16_t> polygon_table_;
    std::vector<std::uint16_t> flags_;
    std::vector<unsigned char> areas_;
    std::vector<unsigned> detail_meshes_;
    std::vector<float> detail_vertices_;
    std::vector<unsigned char> detail_triangles_;
};

// Returns the low and high corners, in Detour's coordinates, of a block of tiles. `tiles` is an
// inclusive range of columns and rows.
std::array<Float3, 2> detour_bounds_of(Box tiles, const ProfileData& data, const DetourFrame& frame,
                                       const Tiling& tiling) {
    const auto corner = [&](Vec2 tile, double height) {
        return frame.to_detour(
            data.grid.position_of({to_vec(tiling.low) + tile * tiling.width, height}));
    };
    std::array bounds{corner(to_vec(tiles.low), data.heights.min),
                      corner(to_vec(tiles.high) + Vec2{1, 1}, data.heights.max)};
    // Detour's z may run against the grid's y.
    if (bounds[0][2] > bounds[1][2]) std::swap(bounds[0][2], bounds[1][2]);
    return bounds;
}

// Builds every tile and returns the file's bytes. Returns an empty string if a 32-bit reference
// cannot address this many tiles and polygons.
std::string build_mset(const Profile& profile, const DetourFrame& frame, const TiledPolygons& tiled,
                       const OffMeshConnections& connections) {
    const ProfileData& data = profile.data();
    const Tiling& tiling = tiled.tiling;
    const Point last{static_cast<int>(tiling.columns) - 1, static_cast<int>(tiling.rows) - 1};
    dtNavMeshParams params{};
    std::ranges::copy(detour_bounds_of({{}, last}, data, frame, tiling)[0], params.orig);
    params.tileWidth = params.tileHeight = static_cast<float>(tiling.width * data.grid.step);
    params.maxTiles = static_cast<int>(tiled.tiles.size());
    for (const auto& [number, polygons] : tiled.tiles)
        params.maxPolys = std::max(params.maxPolys, static_cast<int>(polygons.size()));
    params.maxPolys += connections.max_in_a_tile(tiling);
    const DetourMesh mesh = make_detour_mesh(params);
    if (!mesh) return "";

    for (const auto& [number, polygons] : tiled.tiles) {
        const Point at{static_cast<int>(number % tiling.columns),
                       static_cast<int>(number / tiling.columns)};
        const auto [low, high] = detour_bounds_of({at, at}, data, frame, tiling);
        dtNavMeshCreateParams tile{};
        tile.tileX = at.x;
        tile.tileY = profile.is_flat() ? at.y : last.y - at.y;
        std::ranges::copy(low, tile.bmin);
        std::ranges::copy(high, tile.bmax);
        // The builder's cell coordinates have 16 bits, and its bounding-volume tree uses the same
        // cell size for heights. The tile's width and its height must therefore both fit in fewer
        // than 65,536 cells.
        constexpr int cells_per_tile = 65000;
        tile.cs = tile.ch = std::max(params.tileWidth, high[1] - low[1]) / cells_per_tile;
        tile.bmax[1] += tile.ch;
        tile.walkableRadius = static_cast<float>(profile.radius());
        tile.walkableHeight = static_cast<float>(profile.height());
        // Detour joins tiles only where their heights agree to within the climb, so a 3D level gets
        // at least the height divided by this. On a flat level the result is 0, which makes
        // findNearestPoly prefer the polygon that holds the point.
        constexpr int min_climb_divisor = 64;
        tile.walkableClimb =
            static_cast<float>(std::max(profile.climb(), profile.height() / min_climb_divisor));
        tile.nvp = max_polygon_sides;
        tile.buildBvTree = true;
        connections.attach_to(tile);
        DetourTileBuilder builder(data, frame, tiled);
        for (const MergedPolygon& polygon : polygons) builder.add_polygon(polygon);
        builder.build_into(*mesh, tile);
    }
    return encode_mset(*mesh);
}

} // namespace

std::string export_detour_navmesh(const Profile& profile, const DetourFrame& frame,
                                  std::optional<double> tile_width) {
    const bake::CutGround ground(profile.data());
    const ProfileData& data = ground.data();
    const Point size = data.bounds.high - data.bounds.low;
    const double extent = std::max(size.x, size.y) + 1.0;
    // A polygon can have few detail triangles, so on uneven ground the tiles are kept small in
    // order to keep the polygons small. A tile is at most this many headrooms wide, unless the
    // level would then be more than `max_tiles_across` tiles wide.
    constexpr int max_tile_headrooms = 16;
    constexpr int max_tiles_across = 64;
    const double max_width = data.mesh.detail_mesh.triangle_count() == 0
                                 ? extent
                                 : std::max(max_tile_headrooms * data.mesh.detail_mesh.headroom,
                                            extent / max_tiles_across);
    CutMesh untiled = slice_along_marks(data);
    assign_areas_and_flags(untiled, ground);
    const OffMeshConnections connections(profile.data(), frame);
    // By default, divide the level into equal tiles, but make them wider than the longest link.
    double width = tile_width ? *tile_width / data.grid.step
                              : std::max(std::ceil(extent / std::ceil(extent / max_width)),
                                         connections.longest_span() + 1);
    while (true) {
        const TiledPolygons tiled = build_tiled_polygons(data, untiled, width);
        const bool fits = std::ranges::all_of(
            tiled.tiles, [&](const auto& tile) { return fits_a_tile(tile.second, tiled.cut); });
        if (!fits && !tile_width) {
            width = std::ceil(width / 2);
            continue;
        }
        if (!fits)
            throw maps::InputError("tiles {:g} wide hold too many polygons for Detour",
                                   *tile_width);
        if (!connections.fit_in(tiled.tiling)) {
            throw maps::InputError("Detour's connections reach only to the next tile, so its "
                                   "longest link needs tiles {:g} wide, not {:g}",
                                   connections.longest_span() * data.grid.step,
                                   width * data.grid.step);
        }
        if (std::string bytes = build_mset(Profile(data), frame, tiled, connections);
            !bytes.empty())
            return bytes;
        throw maps::InputError(
            "its tiles and polygons pass what Detour's 32-bit references can count; "
            "try another --tile-size than {:g}",
            width * data.grid.step);
    }
}

} // namespace taut::tools
