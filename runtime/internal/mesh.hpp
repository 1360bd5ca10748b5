#pragma once

// This header gives the baker and the tools the runtime's navmesh, with point location, raycasts,
// visibility and polygon offsetting. Sharing the code means that a bake and a query agree exactly
// about what is visible.

#include "mesh/detail_mesh.hpp"
#include "mesh/floor_band.hpp"
#include "mesh/grid.hpp"
#include "mesh/locate.hpp"
#include "mesh/mesh.hpp"
#include "mesh/offset.hpp"
#include "mesh/raycast.hpp"
#include "mesh/triangle_order.hpp"
#include "mesh/visibility.hpp"
#include "runtime/internal/geometry.hpp"
