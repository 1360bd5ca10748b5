#pragma once

// Tells whether a floor is sealed inside a solid, as the floor under a large crate is. Levels are
// seldom made of closed meshes, so it casts a few rays and goes by the faces' winding.

#include "bake/ground3d/level_geometry.hpp"

namespace taut::bake {

struct SolidTest {
    double reach = 0;      // How far away the solid's sides may be.
    int missing_faces = 0; // How many of its top and its four sides it may lack.
};

// `place` is on the floor.
bool is_sealed(Place place, SolidTest test, const LevelGeometry& source, const AgentShape& agent);

} // namespace taut::bake
