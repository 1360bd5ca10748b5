#pragma once

// Builds a navmesh with plain Recast, as the peer for Taut's 3D bake. It follows RecastDemo's
// pipeline: rasterise, filter, erode, watershed regions, contours, polygons and detail mesh. The
// settings are the demo's defaults, scaled to the agent's radius. Tiles are built on all the
// threads that oneTBB allows, as Taut's are, and each is given only the triangles that touch it.

#include "bake/settings/settings.hpp"
#include "taut/level.hpp"

#include <memory>
#include <optional>

namespace taut::bench {

// Returns the widths of tile that are worth trying on a level, in cells, widest first. The first is
// the whole level, unless that is very wide.
std::vector<int> stock_tile_widths(const maps::Model& model, const bake::Settings& settings);

// Returns the bytes of an MSET file, which are the same on any number of threads. By default the
// tiles are the widest of those above. Throws InputError if Recast fails.
std::string stock_navmesh(const maps::Model& model, const bake::Settings& settings,
                          std::optional<int> tile_cells = std::nullopt);

// A tiled navmesh that is kept up to date as triangles are added, as RecastDemo's tile mesh is.
class StockTiles {
public:
    // Builds every tile. The arguments and the errors are those of `stock_navmesh`.
    StockTiles(const maps::Model& model, const bake::Settings& settings,
               std::optional<int> tile_cells);
    StockTiles(const StockTiles&) = delete;
    StockTiles& operator=(const StockTiles&) = delete;
    ~StockTiles();

    // Adds a model's triangles, and on this thread rebuilds and replaces the tiles that they touch.
    // Returns how many those are.
    std::size_t add(const maps::Model& more);

    [[nodiscard]] std::string mset() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace taut::bench
