#include "bake/ground3d/tile_cache.hpp"

#include "bake/common/parallel.hpp"
#include "bake/ground3d/build_tile.hpp"
#include "bake/ground3d/thin_walls.hpp"

#include <boost/sort/pdqsort/pdqsort.hpp>

namespace taut::bake {
namespace {

// Returns the parts' triangles that meet a window, in the level's order and relative to `origin`.
std::vector<SourceTriangle> gather_triangles(std::span<const std::uint32_t> parts,
                                             const LevelGeometry& level, const Cuboid& window,
                                             Vec2 origin) {
    std::vector<SourceTriangle> triangles;
    std::vector<std::uint32_t> near;
    for (const std::uint32_t part : parts) {
        const PartGeometry& geometry = *level[part].geometry;
        near.clear();
        geometry.for_each_near(window, [&](std::uint32_t index) { near.push_back(index); });
        boost::sort::pdqsort_branchless(near.begin(), near.end());
        if (triangles.empty()) triangles.reserve(near.size());
        for (const std::uint32_t index : near) {
            for (Place& corner : triangles.emplace_back(geometry.triangles()[index]).corner)
                corner.xy = corner.xy - origin;
        }
    }
    return triangles;
}

std::uint64_t hash_of(std::span<const SourceTriangle> triangles) {
    // Each axis has its own running hash, so that the processor can work on three at once.
    std::array<std::uint64_t, 3> hashes{1, 2, 3};
    const auto mix = [](std::uint64_t& hash, std::uint64_t bits) {
        hash = Random(hash ^ bits).next();
    };
    for (const SourceTriangle& triangle : triangles) {
        for (const Place corner : triangle.corner) {
            mix(hashes[0], std::bit_cast<std::uint64_t>(corner.xy.x));
            mix(hashes[1], std::bit_cast<std::uint64_t>(corner.xy.y));
            mix(hashes[2], std::bit_cast<std::uint64_t>(corner.height));
        }
        hashes[0] +=
            2 * static_cast<std::uint64_t>(triangle.facing) + (triangle.is_reversed ? 1 : 0);
    }
    mix(hashes[0], hashes[1]);
    mix(hashes[0], hashes[2]);
    return hashes[0];
}

} // namespace

bool TileCache::refresh(Entry& entry, const WantedTile& wanted, const LevelGeometry& level,
                        LeapLimits leap_limits, const AgentShape& agent) {
    const Vec2 origin = origin_of(wanted.id, agent);
    const Cuboid window = source_window(agent).moved(origin);
    std::vector<std::uint32_t> parts = level.parts_near(window);
    std::erase_if(parts, [&](std::uint32_t part) {
        return level[part].chunk != none && level[part].chunk != wanted.chunk;
    });
    bool is_built = false;
    if (auto sources = level.serials_of(parts); !entry.tile || sources != entry.sources) {
        std::vector<SourceTriangle> triangles = gather_triangles(parts, level, window, origin);
        const std::uint64_t hash = hash_of(triangles);
        const auto still_holds = [&](const std::shared_ptr<const BuiltTile>& tile) {
            return tile && tile->source_hash == hash;
        };
        // A chunk's tiles may come from another version of Taut, so they go when their chunk does.
        if (still_holds(wanted.built_beforehand)) {
            if (entry.tile != wanted.built_beforehand) entry = {wanted.built_beforehand, true};
        } else if (entry.is_from_chunk || !still_holds(entry.tile)) {
            entry = {std::make_shared<const BuiltTile>(
                BuiltTile{hash, build_tile(std::move(triangles), agent)})};
            is_built = true;
        }
        entry.sources = std::move(sources);
    }

    const Cuboid solid_window = window.grown(thin_wall_solid_reach(agent), 0, 0);
    if (auto sources = level.serials_of(level.parts_near(solid_window));
        sources != entry.solid_sources) {
        entry.thin_walls =
            without_insides_of_solids(entry.tile->mesh.thin_walls, origin, level, agent);
        entry.solid_sources = std::move(sources);
    }
    if (!leap_limits.allow_any()) return is_built;
    const Cuboid leap_window = window.grown(leap_reach(leap_limits, agent), 0, 0);
    if (auto sources = level.serials_of(level.parts_near(leap_window));
        sources != entry.leap_sources) {
        entry.leaps = find_leaps(entry.tile->mesh, origin, level, leap_limits, agent);
        entry.leap_sources = std::move(sources);
    }
    return is_built;
}

void TileCache::update(std::span<const WantedTile> wanted, const LevelGeometry& level,
                       LeapLimits leap_limits, const AgentShape& agent, const Progress& progress) {
    std::map<TileId, Entry> old = std::exchange(entries_, {});
    std::vector<Entry*> entries;
    entries.reserve(wanted.size());
    for (const WantedTile& tile : wanted) {
        entries_.insert(old.extract(tile.id));
        entries.push_back(&entries_[tile.id]);
    }
    old.clear();
    std::atomic<std::size_t> done = 0;
    std::atomic<std::size_t> built = 0;
    parallel_for(wanted.size(), [&](std::size_t i) {
        if (refresh(*entries[i], wanted[i], level, leap_limits, agent)) ++built;
        progress(static_cast<double>(++done) / static_cast<double>(wanted.size()));
    });
    built_count_ = built;
}

UnstitchedMesh TileCache::joined(Vec2 origin, const AgentShape& agent) const {
    UnstitchedMesh all;
    std::vector<WallSegment> thin_walls;
    for (const auto& [id, entry] : entries_) {
        const Vec2 shift = origin_of(id, agent) - origin;
        append(all, entry.tile->mesh, to_point(shift));
        for (const WallSegment& wall : entry.thin_walls) thin_walls.push_back(wall.moved(shift));
    }
    all.thin_walls = std::move(thin_walls);
    return all;
}

std::vector<Leap> TileCache::leaps() const {
    std::vector<Leap> leaps;
    for (const auto& [id, entry] : entries_)
        leaps.insert(leaps.end(), entry.leaps.begin(), entry.leaps.end());
    return leaps;
}

BuiltTiles TileCache::tiles() const {
    BuiltTiles tiles;
    for (const auto& [id, entry] : entries_) tiles.emplace(id, entry.tile);
    return tiles;
}

} // namespace taut::bake
