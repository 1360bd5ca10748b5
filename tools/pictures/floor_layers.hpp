#pragma once

// Divides a 3D level into layers that can each be drawn from above without hiding any of their own
// ground. Pictures give each layer a panel. The idea is that of Recast's heightfield layers,
// applied to the mesh's triangles.

#include "runtime/internal/map.hpp"

#include <vector>

namespace taut::tools {

// Assigns each triangle of a profile to a layer, so that no two in a layer overlap when seen from
// above. Layers are numbered from 0, lowest first, and a flat level has one. Positions are in the
// level's coordinates. The profile must outlive this object.
class FloorLayers {
public:
    // The part of a line that lies on one layer, as seen from above.
    struct LayerSegment {
        Vec2 from;
        Vec2 to;
        std::uint32_t layer = 0;
    };

    explicit FloorLayers(const ProfileData& data);

    [[nodiscard]] std::uint32_t count() const { return count_; }
    // Returns a position as seen from above.
    [[nodiscard]] Vec2 to_plan(Vec3 position) const { return to_z_up(position, data_->grid.up).xy; }
    // Returns the layer of the ground that is nearest to a position.
    [[nodiscard]] std::uint32_t layer_at(Vec3 position) const;
    [[nodiscard]] std::uint32_t layer_of_face(const std::array<Vec3, 3>& corners) const;
    // Follows a line over the ground from its start, and splits it wherever the layer changes.
    [[nodiscard]] std::vector<LayerSegment> split_line(Vec3 from, Vec3 to) const;

private:
    [[nodiscard]] std::optional<Location> ground_near(Vec3 position) const;

    const ProfileData* data_;
    std::vector<std::uint32_t> layers_; // The layer of each triangle. Empty if the level is flat.
    std::uint32_t count_ = 1;
};

} // namespace taut::tools
