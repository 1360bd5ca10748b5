#pragma once

// CGAL's constrained Delaunay triangulation, which judges the baker's own.

#include "bake/geometry/rings.hpp"

namespace taut::test {

using Corners = std::array<Point, 3>;

// The triangles that the outlines wind round.
std::vector<Corners> reference_triangulation(const bake::Rings& outlines);

// Whether two lists of triangles have exactly the same circumcircles, as many times each. Where
// four points lie on a circle there are several Delaunay triangulations, but they all agree in
// this.
bool have_same_circumcircles(const std::vector<Corners>& first, const std::vector<Corners>& second);

} // namespace taut::test
