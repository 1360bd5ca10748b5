#pragma once

#include "bake/geometry/surface.hpp"

namespace taut::bake {

// The constrained Delaunay triangulation of what the outlines enclose, by the even-odd rule. The
// outlines may touch, even in the middle of a side. Throws std::invalid_argument if they cross.
Surface triangulate(const Rings& outlines);

} // namespace taut::bake
