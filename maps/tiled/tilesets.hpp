#pragma once

#include "maps/tiled/shapes.hpp"
#include "maps/tiled/templates.hpp"

namespace taut::maps::tiled {

struct Tile {
    Pair size;
    std::string type{};
    Json properties = Json::object();
    std::vector<Obstacle> shapes{}; // In its own picture.
};

struct Tileset {
    Tile plain; // Each tile that has no entry.
    std::map<std::uint32_t, Tile> tiles{};
    Pair offset = Pair::Zero();
    std::string alignment{};
    bool fills_the_cell = false;
    bool keeps_its_shape = false;
};

// A tile as a cell or an object shows it.
struct Shown {
    const Tileset& set;
    const Tile& tile;
    std::uint32_t gid = 0;

    // From the tile's own picture, to a box of this size whose bottom left corner is the origin.
    [[nodiscard]] Transform into(const Pair& size) const;
};

constexpr std::uint32_t without_flips(std::uint32_t gid) { return gid & 0x0FFFFFFF; }

// Its calls throw InputError.
class Tilesets {
public:
    // `entry` has a `firstgid`, and is a tileset or has the `source` of one.
    void add(const Json& entry, const std::filesystem::path& folder, Sources& sources);
    [[nodiscard]] Shown shown(std::uint32_t gid) const;

private:
    std::map<std::uint32_t, Tileset> by_first_id_;
};

} // namespace taut::maps::tiled
