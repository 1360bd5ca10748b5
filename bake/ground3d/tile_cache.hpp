#pragma once

// Keeps each tile's padded ground from one build to the next, so that a change redoes only the
// tiles that it touches. A tile is built in its own frame, from the triangles that are near it and
// from nothing else, so a kept tile is bit for bit what a fresh build would make.
//
// Two tests decide whether a tile still holds. If the same parts are near it, it does. Otherwise
// its triangles are gathered and hashed, which spares most of the tiles of a large part that was
// replaced by a similar one. A chunk brings tiles that were built beforehand, with their hashes.

#include "bake/common/progress.hpp"
#include "bake/ground3d/leap_finder.hpp"

#include <map>
#include <memory>

namespace taut::bake {

struct BuiltTile {
    std::uint64_t source_hash = 0; // Of the triangles that it was built from.
    UnstitchedMesh mesh;           // Its thin walls include the inside faces of solids.
};

using BuiltTiles = std::map<TileId, std::shared_ptr<const BuiltTile>>;

// A tile that a build needs.
struct WantedTile {
    TileId id;
    // The part that is the chunk which the tile belongs to, or `none`. It sees no other chunk.
    std::uint32_t chunk = none;
    std::shared_ptr<const BuiltTile> built_beforehand{}; // May be null, or out of date.
};

class TileCache {
public:
    // Brings the wanted tiles up to date, and forgets all others. If it throws, every tile that it
    // keeps is still right for the triangles that it was built from.
    void update(std::span<const WantedTile> wanted, const LevelGeometry& level,
                LeapLimits leap_limits, const AgentShape& agent, const Progress& progress);

    // Joins the tiles, in the order of their ids. `origin` is the corner of a tile, in lattice
    // units, and becomes the result's origin.
    [[nodiscard]] UnstitchedMesh joined(Vec2 origin, const AgentShape& agent) const;

    // All the tiles' leaps, relative to the level's own origin.
    [[nodiscard]] std::vector<Leap> leaps() const;

    [[nodiscard]] BuiltTiles tiles() const;
    // How many tiles the last `update` had to build.
    [[nodiscard]] std::size_t built_count() const { return built_count_; }

private:
    struct Entry {
        std::shared_ptr<const BuiltTile> tile;
        bool is_from_chunk = false;
        std::vector<std::uint64_t> sources{}; // The serials of the parts that it was built from.
        // Those of its thin walls that face into no solid. The test for that looks much farther
        // than the rest of a tile does, so it has its own list of the parts that it saw.
        std::vector<WallSegment> thin_walls{};
        std::vector<std::uint64_t> solid_sources{};
        // Leaps look beyond the tile too.
        std::vector<Leap> leaps{};
        std::vector<std::uint64_t> leap_sources{};
    };

    // Returns whether it had to build the tile.
    static bool refresh(Entry& entry, const WantedTile& wanted, const LevelGeometry& level,
                        LeapLimits leap_limits, const AgentShape& agent);

    std::map<TileId, Entry> entries_;
    std::size_t built_count_ = 0;
};

} // namespace taut::bake
