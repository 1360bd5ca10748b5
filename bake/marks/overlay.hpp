#pragma once

// Lays the level's marks over one profile's mesh, and is the entry point to this folder. The mesh
// is left unchanged. The result is an overlay, which holds the regions and terrains as a BSP, the
// borders between terrains, and the doors and rooms. With it come the nodes that the marks add to
// the network.

#include "bake/marks/region_tree.hpp"

namespace taut::bake {

struct BakedMarks {
    StoredMarkOverlay overlay;
    std::vector<ExtraNode> extra_nodes{};
    // The extra nodes that are next to each other on a border, by their places in that list.
    std::vector<NumberPair> along_borders{};
};

// The inputs that all profiles share, and the places where the output goes.
struct OverlayBuilder {
    const ResolvedMarks& resolved;
    const RegionTree& region_tree;
    const MarkTable& marks;
    Arena& arena;                       // Holds everything that the overlay points to.
    std::vector<std::string>& warnings; // New warnings are appended.

    // `profile` is the loaded ground, with no marks or network, and `cell_marks` is the result of
    // `mark_cells` for it. Throws InputError.
    [[nodiscard]] BakedMarks build(const ProfileData& profile, const CellMarks& cell_marks,
                                   const Settings& settings) const;
};

} // namespace taut::bake
