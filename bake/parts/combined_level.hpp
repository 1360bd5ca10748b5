#pragma once

// Views a list of parts as one level, and checks that they can be one.

#include "bake/ground3d/from_model.hpp"
#include "bake/parts/part.hpp"

#include <set>

namespace taut::bake {

// It points into the parts.
struct CombinedLevel {
    // One flat level that has all the parts' shapes, or each of their models, or one Detour mesh.
    std::vector<std::shared_ptr<const maps::AnyLevel>> levels;
    std::vector<ModelPart> model_parts; // Empty unless the levels are models.
    Up up = Up::z;
    maps::Marks marks; // All but a level's own.
    // The serials of the parts that shape the ground. If they are the same, so is the ground.
    std::vector<std::uint64_t> ground_serials;
    std::set<ChunkSquare> chunks;

    [[nodiscard]] const maps::Level* flat() const {
        return std::get_if<maps::Level>(levels[0].get());
    }
    [[nodiscard]] const maps::Navmesh* navmesh() const {
        return std::get_if<maps::Navmesh>(levels[0].get());
    }

    // A position of a mark or an obstacle, as seen from above. Throws InputError if the level is
    // 3D and it has no third number.
    [[nodiscard]] Vec2 from_above(const maps::Position& position) const;
    // Whether the chunks that could hold ground at a position are all there. The level must have
    // chunks.
    [[nodiscard]] bool is_loaded_at(const maps::Position& position) const;
};

// `settings` gives the up axis. Throws InputError if no part has a level, if the parts' levels are
// of different kinds, or if their chunks do not fit together.
CombinedLevel combine_parts(const Parts& parts, const Settings& settings);

// Fills in the settings that depend on the level, and checks them all. A Detour mesh was built for
// one size of agent, which overrides the settings. On a flat level, the default radius is measured
// in tiles.
Settings settings_for_level(const CombinedLevel& level, Settings settings);

// A chunk's ground may reach outside its square by up to this fraction of its size.
constexpr double max_chunk_overhang = 0.5;

} // namespace taut::bake
