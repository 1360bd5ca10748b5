#pragma once

// The pipeline's input is a list of parts. A bake from a file has one. A game that changes its
// world has many, and replaces a few between one build and the next.

#include "bake/common/serial.hpp"
#include "bake/ground3d/chunk_square.hpp"
#include "maps/level/any_level.hpp"

#include <memory>

namespace taut::bake {

// One of a chunk's marks. A mark that spans chunks is in each of them, and is baked once.
struct ChunkMark {
    std::uint32_t order = 0; // Its place among the marks that the chunk was cut from.
    maps::Marks mark;        // Just the one.
    std::string identity;    // The same for all copies of the mark, and for no other.
};

// A part is shared between builds, and so never changes. It must have been validated.
struct Part {
    std::string name{};                            // For errors, such as "part 7". It may be empty.
    std::shared_ptr<const maps::AnyLevel> level{}; // May be null.
    // Shapes that block on a level of either kind. In 3D, their heights pick their floor.
    std::vector<maps::Obstacle> obstacles{};
    maps::Marks marks{};
    std::optional<ChunkData> chunk{};
    std::vector<ChunkMark> chunk_marks{};
    std::uint64_t serial = new_serial(); // Work on the part is kept under this.
};

// Their order is that of the level's triangles and marks.
using Parts = std::vector<std::shared_ptr<const Part>>;

// A part that refers to `level`, which must outlive it.
std::shared_ptr<const Part> part_viewing(const maps::AnyLevel& level, maps::Marks marks = {});

} // namespace taut::bake
