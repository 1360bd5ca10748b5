#pragma once

// Stands in for a game's data. A game would bake its chunks beforehand, with `taut bake
// --chunk-size`, and read them from disk. Those of this valley would fill half a gigabyte, so
// each is generated and baked when it is asked for. Lengths are in metres, and y is up.

#include <taut/builder.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace valley {

constexpr int chunk_size = 128;
constexpr std::string_view settings = "radius = 0.4";

inline double height_at(double x, double z) {
    return 9 * std::sin(x / 61) * std::cos(z / 47) + 2 * std::sin(x / 13 + z / 19);
}

// A trunk with six sides, under a crown that is too steep to stand on.
inline void add_tree(taut::maps::Model& model, double x, double z) {
    constexpr int sides = 6;
    const auto at = [&](int side, double radius, double rise) {
        const double angle = 2 * std::numbers::pi * (side % sides) / sides;
        return taut::maps::Xyz{x + radius * std::sin(angle), height_at(x, z) + rise,
                               z + radius * std::cos(angle)};
    };
    for (int side = 0; side < sides; ++side) {
        model.faces.push_back({{at(side, 0.4, -1), at(side + 1, 0.4, -1), at(side + 1, 0.4, 4)}});
        model.faces.push_back({{at(side, 0.4, -1), at(side + 1, 0.4, 4), at(side, 0.4, 4)}});
        model.faces.push_back({{at(side, 0.4, 4), at(side + 1, 0.4, 4), at(0, 0, 7)}});
    }
}

// The hills and trees of one square of a chunk's size.
inline taut::maps::Model square(int column, int row) {
    constexpr int cell = 2;
    const auto ground = [&](int x, int z) {
        const double level_x = column * chunk_size + x;
        const double level_z = row * chunk_size + z;
        return taut::maps::Xyz{level_x, height_at(level_x, level_z), level_z};
    };
    taut::maps::Model model;
    for (int z = 0; z < chunk_size; z += cell) {
        for (int x = 0; x < chunk_size; x += cell) {
            model.faces.push_back({{ground(x, z), ground(x, z + cell), ground(x + cell, z)}});
            model.faces.push_back(
                {{ground(x + cell, z), ground(x, z + cell), ground(x + cell, z + cell)}});
        }
    }
    constexpr int tree_count = 80;
    std::seed_seq seed{column, row};
    std::mt19937 random(seed);
    for (int tree = 0; tree < tree_count; ++tree) {
        const auto across = static_cast<int>(random() % chunk_size);
        const auto [x, y, z] = ground(across, static_cast<int>(random() % chunk_size));
        add_tree(model, x, z);
    }
    return model;
}

// The valley is `width` chunks each way. A chunk is baked from its own square and those round it.
inline taut::BuiltChunk read_chunk(int column, int row, int width) {
    taut::Builder baker(settings);
    taut::PartId id = 0;
    for (int z = std::max(0, row - 1); z <= std::min(width - 1, row + 1); ++z) {
        for (int x = std::max(0, column - 1); x <= std::min(width - 1, column + 1); ++x) {
            if (taut::BuildStatus status = baker.put_triangles(id++, square(x, z)); !status)
                return {std::move(status)};
        }
    }
    return baker.build_chunk({chunk_size, column, row});
}

} // namespace valley
