#pragma once

#include "bake/export/tiling.hpp"
#include "file/profile_data.hpp"

namespace taut::bake {

// A mesh's triangles, split so that no border between terrains and no door's outline crosses one.
// Neighbours still share whole sides. The pieces have no twins or tiles yet.
CutMesh sliced_along_marks(const ProfileData& level);

} // namespace taut::bake
