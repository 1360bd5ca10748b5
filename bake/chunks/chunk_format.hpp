#pragma once

// The contents of a chunk file, described once for both writing and reading, as the .taut format
// is. runtime/src/file/coding.hpp explains how. The order of the calls is the order of the bytes.
//
// A chunk is stored data. After a release, a change here needs a new version, and the old one must
// still be read. So does a change to how tiles are built, if old tiles would not join new ones.

#include "bake/parts/part.hpp"
#include "runtime/internal/map.hpp"

namespace taut::bake::chunk_format {

constexpr std::string_view magic = "TCHK";
constexpr std::uint32_t version = 1;

struct IndexedFace {
    Face vertices{};
    std::uint32_t label = 0;
    bool is_two_sided = false;
};

struct StoredTile {
    TileId id;
    BuiltTile tile;
};

struct StoredTileSet {
    AgentSize agent;
    std::vector<StoredTile> tiles;
};

struct StoredChunk {
    ChunkSquare square;
    bool is_flat = false;
    maps::Level level; // Of its marks, it has only the paints.
    bool is_z_up = false;
    std::vector<maps::Xyz> vertices;
    std::vector<IndexedFace> faces;
    std::vector<maps::Label> labels;
    std::vector<maps::Obstacle> obstacles;
    std::vector<ChunkMark> marks;
    std::vector<StoredTileSet> tile_sets;
};

// A reader's list grows only as its items are read, so a false count cannot ask for much memory.
template <class Coder, class List> void code_list(Coder& coder, List& items, auto code) {
    std::uint32_t count = count_of(items);
    coder.number(count);
    for (std::size_t i = 0; i < count && !coder.has_failed(); ++i) {
        if (i == items.size()) items.push_back({});
        code(items[i]);
    }
}

template <class Coder, class Integer> void code_wide(Coder& coder, Integer& value) {
    auto low = static_cast<std::uint32_t>(value);
    auto high = static_cast<std::uint32_t>(static_cast<std::uint64_t>(value) >> 32);
    coder.delta(low, 0);
    coder.delta(high, 0);
    value = static_cast<Integer>(std::uint64_t{high} << 32 | low);
}

template <class Coder> void code_string(Coder& coder, std::string& text) {
    code_list(coder, text, [&](char& letter) {
        auto byte = static_cast<std::uint8_t>(letter);
        format::code_byte(coder, byte);
        letter = static_cast<char>(byte);
    });
}

template <class Coder> void code_strings(Coder& coder, std::vector<std::string>& texts) {
    code_list(coder, texts, [&](std::string& text) { code_string(coder, text); });
}

template <class Coder> void code_optional(Coder& coder, std::optional<double>& value) {
    bool is_there = value.has_value();
    format::code_flag(coder, is_there);
    if (is_there) coder.real(value.emplace(value.value_or(0)));
}

template <class Coder> void code_position(Coder& coder, maps::Position& position) {
    format::code_reals(coder, position.x, position.y);
    code_optional(coder, position.z);
}

template <class Coder> void code_lines(Coder& coder, std::vector<maps::Line>& lines) {
    code_list(coder, lines, [&](maps::Line& line) {
        code_list(coder, line, [&](maps::Position& position) { code_position(coder, position); });
    });
}

template <class Coder> void code_polygons(Coder& coder, std::vector<maps::Polygon>& polygons) {
    code_list(coder, polygons, [&](maps::Polygon& polygon) { code_lines(coder, polygon); });
}

template <class Coder> void code_obstacle(Coder& coder, maps::Obstacle& obstacle) {
    code_polygons(coder, obstacle.polygons);
    code_lines(coder, obstacle.lines);
    coder.real(obstacle.thickness);
}

template <class Coder> void code_obstacles(Coder& coder, std::vector<maps::Obstacle>& obstacles) {
    code_list(coder, obstacles, [&](maps::Obstacle& each) { code_obstacle(coder, each); });
}

// A mark's `place` is left out, since it may name a file on the machine that baked it.
template <class Coder> void code_marks(Coder& coder, maps::Marks& marks) {
    code_list(coder, marks.regions, [&](maps::RegionMark& region) {
        code_string(coder, region.name);
        code_string(coder, region.terrain);
        code_polygons(coder, region.polygons);
    });
    code_list(coder, marks.doors, [&](maps::DoorMark& door) {
        code_string(coder, door.name);
        code_obstacle(coder, door.shapes);
        format::code_flag(coder, door.open);
    });
    code_list(coder, marks.links, [&](maps::LinkMark& link) {
        code_string(coder, link.name);
        code_position(coder, link.from);
        code_position(coder, link.to);
        code_optional(coder, link.cost);
        format::code_flag(coder, link.one_way);
        format::code_flag(coder, link.open);
        code_strings(coder, link.profiles);
        code_optional(coder, link.reach);
    });
    code_list(coder, marks.nodes, [&](maps::NodeMark& node) {
        code_string(coder, node.name);
        code_position(coder, node.at);
        format::code_flag(coder, node.required);
        code_strings(coder, node.profiles);
    });
    code_list(coder, marks.paints, [&](maps::Paint& paint) {
        code_string(coder, paint.terrain);
        code_polygons(coder, paint.polygons);
    });
}

template <class Coder> void code_tile_mesh(Coder& coder, TileMesh& mesh) {
    Point last;
    std::uint32_t number = 0;
    std::uint32_t last_detail = 0;
    code_list(coder, mesh.polygons, [&](TilePolygon& polygon) {
        code_list(coder, polygon.corners,
                  [&](Point& corner) { format::code_next_point(coder, corner, last); });
        code_list(coder, polygon.neighbours,
                  [&](std::uint32_t& neighbour) { coder.delta(neighbour, number); });
        code_list(coder, polygon.detail_triangles, [&](std::uint32_t& detail) {
            format::code_in_series(coder, detail, last_detail);
        });
        coder.real(polygon.fallback_height);
        ++number;
    });
    code_list(coder, mesh.detail_triangles, [&](DetailTriangle& triangle) {
        for (Point& corner : triangle.corner) format::code_next_point(coder, corner, last);
        for (double& height : triangle.height) coder.real(height);
    });
    code_list(coder, mesh.detail_origins, [&](DetailOrigin& origin) {
        coder.real(origin.error);
        format::code_flag(coder, origin.is_crack_cover);
    });
}

template <class Coder> void code_tile(Coder& coder, StoredTile& stored) {
    code_wide(coder, stored.id.x);
    code_wide(coder, stored.id.y);
    code_wide(coder, stored.tile.source_hash);
    UnstitchedMesh& mesh = stored.tile.mesh;
    code_tile_mesh(coder, mesh.tile_mesh);
    Point last;
    code_list(coder, mesh.portals, [&](TilePortal& portal) {
        coder.number(portal.polygon);
        coder.number(portal.side);
        format::code_next_point(coder, portal.along.from, last);
        format::code_next_point(coder, portal.along.to, last);
        format::code_reals(coder, portal.heights[0], portal.heights[1]);
    });
    code_list(coder, mesh.narrow_gaps, [&](NarrowGap& gap) {
        format::code_reals(coder, gap.from.x, gap.from.y, gap.to.x, gap.to.y, gap.height);
    });
    code_list(coder, mesh.thin_walls, [&](WallSegment& wall) {
        for (Place* const end : {&wall.from, &wall.to})
            format::code_reals(coder, end->xy.x, end->xy.y, end->height);
    });
}

template <class Coder> void code_flat_level(Coder& coder, maps::Level& level) {
    code_polygons(coder, level.floors);
    code_obstacles(coder, level.obstacles);
    code_marks(coder, level.marks);
    coder.real(level.tile_size);
}

template <class Coder> void code_model(Coder& coder, StoredChunk& chunk) {
    format::code_flag(coder, chunk.is_z_up);
    code_list(coder, chunk.vertices, [&](maps::Xyz& vertex) {
        format::code_reals(coder, vertex[0], vertex[1], vertex[2]);
    });
    std::uint32_t last_vertex = 0;
    code_list(coder, chunk.faces, [&](IndexedFace& face) {
        for (std::uint32_t& vertex : face.vertices)
            format::code_in_series(coder, vertex, last_vertex);
        coder.number(face.label);
        format::code_flag(coder, face.is_two_sided);
    });
    code_list(coder, chunk.labels, [&](maps::Label& label) {
        code_string(coder, label.name);
        coder.number(label.within);
    });
    code_obstacles(coder, chunk.obstacles);
    code_list(coder, chunk.tile_sets, [&](StoredTileSet& set) {
        format::code_reals(coder, set.agent.radius, set.agent.height, set.agent.climb,
                           set.agent.slope);
        code_list(coder, set.tiles, [&](StoredTile& tile) { code_tile(coder, tile); });
    });
}

template <class Coder> void code_chunk(Coder& coder, StoredChunk& chunk) {
    coder.real(chunk.square.size);
    code_wide(coder, chunk.square.x);
    code_wide(coder, chunk.square.y);
    format::code_flag(coder, chunk.is_flat);
    if (chunk.is_flat)
        code_flat_level(coder, chunk.level);
    else
        code_model(coder, chunk);
    code_list(coder, chunk.marks, [&](ChunkMark& mark) {
        coder.number(mark.order);
        code_marks(coder, mark.mark);
    });
}

} // namespace taut::bake::chunk_format
