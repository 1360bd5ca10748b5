#pragma once

// The first step in baking marks, which needs no geometry. It gathers the marks of the level and of
// any extra files, numbers their terrains and gates, and checks their names. The result is shared
// by all profiles, and positions are still in the level's units.

#include "bake/common/position.hpp"
#include "bake/ground/padded_ground.hpp"
#include "bake/settings/settings.hpp"
#include "maps/level/any_level.hpp"
#include "runtime/internal/map.hpp"

#include <functional>
#include <memory>

namespace taut::bake {

// A face of a 3D level, with the terrain that its material, its node or its Detour area gives it.
struct TerrainFace {
    maps::ModelTriangle corners;
    std::uint32_t terrain = 0;
    bool is_two_sided = false;
};

struct ResolvedMarks {
    // All the doors and links of one name, which open and close together.
    struct Gate {
        std::string name;
        bool starts_open = true;
    };

    // Regions of the same name have been merged, and every door and link has been given a name.
    maps::Marks marks;
    std::vector<TerrainFace> faces;    // Empty if every face has the default terrain.
    std::vector<std::string> terrains; // Their names. Terrain 0 is the default, "ground".
    std::vector<Gate> gates;
    std::vector<std::uint32_t> door_gates; // Per door: its index in `gates`.
    std::vector<std::uint32_t> link_gates; // Per link: its index in `gates`.
    std::vector<StoredLeap> leaps;         // For the last of the links, which `add_leaps` added.
    std::vector<std::string> warnings;

    // Set only if the level is made of chunks. It says whether those round a position are loaded.
    std::function<bool(const maps::Position&)> is_loaded_at;

    [[nodiscard]] bool is_streamed() const { return is_loaded_at != nullptr; }
    // Whether a mark there that is off the ground is at fault, and not just waiting for its chunk.
    [[nodiscard]] bool expects_ground_at(const maps::Position& position) const {
        return !is_streamed() || is_loaded_at(position);
    }

    // The index of a terrain. Throws InputError if there is none of that name.
    [[nodiscard]] std::uint32_t terrain_named(std::string_view name) const;
};

// `extra_marks` are added to the levels' own. There must be at least one profile. Unless this is
// the whole level, the settings may name terrains and faces that it does not have yet. Throws
// InputError for names that clash or are unknown.
ResolvedMarks resolve_marks(std::span<const std::shared_ptr<const maps::AnyLevel>> levels,
                            const maps::Marks& extra_marks, std::span<const Settings> profiles,
                            bool is_whole_level);

// Adds a profile's leaps as links that are for it alone. They are in the level's units. The gates
// "drop" and "jump" are added if the settings ask for such links, even if there are none.
void add_leaps(ResolvedMarks& resolved, std::span<const Leap> leaps, const Settings& settings,
               Up up);

// Whether a mark with this list of profile names applies to the profile that `settings` describes.
// An empty list means every profile.
bool applies_to_profile(const std::vector<std::string>& profiles, const Settings& settings);

} // namespace taut::bake
