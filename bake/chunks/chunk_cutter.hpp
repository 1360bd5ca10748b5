#pragma once

// Cuts a level into chunks. A chunk depends only on what is in or near its square, so chunks can be
// baked apart, and from different files, and will still fit together.

#include "bake/parts/combined_level.hpp"

namespace taut::bake {

class ChunkCutter {
public:
    // `size` is the length of a chunk's side. Throws InputError if it is too small for an agent, or
    // if the parts cannot be cut.
    ChunkCutter(Parts parts, std::vector<Settings> profiles, double size);

    // Of names in the settings that the first level does not have.
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

    // Returns every square that has ground in or near it. Throws InputError if there are too many.
    [[nodiscard]] std::vector<ChunkSquare> squares() const;

    struct CutChunk {
        std::vector<std::byte> file;
        bool has_ground = false;
        std::size_t tiles_built = 0;
    };
    // Bakes the chunk of a square. If `earlier_file` is a sound chunk, any of its tiles that still
    // hold are not built again. The result is the same either way. Throws InputError.
    [[nodiscard]] CutChunk cut(std::int64_t x, std::int64_t y,
                               std::span<const std::byte> earlier_file = {}) const;

private:
    // A face of a model, or a floor or an obstacle of a flat level.
    struct Item {
        std::uint32_t level = 0;
        std::uint32_t index = 0;
        Cuboid bounds;
        bool may_be_ground = false;
    };

    void index_items();
    [[nodiscard]] Cuboid bounds_of(const maps::Obstacle& shapes) const;
    [[nodiscard]] std::vector<Item> items_near(std::span<const Cuboid> windows) const;
    [[nodiscard]] maps::Model cut_models(std::span<const Cuboid> windows) const;
    [[nodiscard]] maps::Level cut_flat_level(const Cuboid& column) const;
    [[nodiscard]] std::vector<ChunkMark> marks_near(const Cuboid& window) const;

    Parts parts_;
    CombinedLevel level_;
    std::vector<Settings> profiles_;
    double size_;
    double margin_ = 0; // How far outside its square a triangle can shape a chunk.
    maps::Marks marks_; // With a name for every door and link.
    std::vector<std::string> warnings_;
    std::vector<Item> items_;
    Bvh bvh_;
};

} // namespace taut::bake
