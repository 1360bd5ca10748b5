#pragma once

// A profile's ground with its props cut out as holes, as it was before they were lifted. Exports,
// pictures and checks that walk the mesh's triangles use this, so that they see the props too.

#include "runtime/internal/map.hpp"

#include <vector>

namespace taut::bake {

class CutGround {
public:
    // The profile must outlive it. Throws InputError if the map's props do not fit its mesh.
    explicit CutGround(const ProfileData& profile);

    // A copy of the profile with another mesh, whose islands have the same numbers. Its network and
    // its marks still refer to the profile's own triangles.
    [[nodiscard]] const ProfileData& data() const { return data_; }
    // Converts a location on that mesh to one on the profile's.
    [[nodiscard]] Location on_own_mesh(Location location) const;

private:
    const ProfileData* profile_;
    Arena arena_;
    ProfileData data_;
    std::vector<Location> vertex_locations_; // On the profile's own mesh. Empty if it has no props.
};

} // namespace taut::bake
