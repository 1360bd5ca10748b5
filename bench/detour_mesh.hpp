#pragma once

#include "taut/profile.hpp"

#include <DetourNavMesh.h>

#include <array>
#include <memory>

namespace taut::bench {

using Float3 = std::array<float, 3>;

// Detour's floats start from the level's low corner, where they are most precise. Its y is up.
struct Frame {
    Vec2 origin;
    double cell = 0; // Of the 16-bit grid that its builder and its BV tree use.

    [[nodiscard]] Float3 place(Vec2 position) const {
        return {static_cast<float>(position.x - origin.x), 0,
                static_cast<float>(position.y - origin.y)};
    }
    [[nodiscard]] Vec2 position(const float* place) const {
        return origin + Vec2{place[0], place[2]};
    }
};

struct DetourMesh {
    Frame frame;
    std::size_t file_bytes = 0;
    dtNavMesh mesh;
};

// The profile's own surface. Null if it is too large for one Detour tile.
std::unique_ptr<DetourMesh> detour_mesh_of(const Profile& profile);

} // namespace taut::bench
