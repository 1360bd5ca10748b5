#include "tests/support/reference_triangulation.hpp"

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Exact_rational.h>

namespace taut::test {
namespace {

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using ExactKernel = CGAL::Simple_cartesian<CGAL::Exact_rational>;

// The winding number round a triangle's centroid. Everything is tripled, to keep it on the grid,
// so the sums are exact for coordinates up to a third of the limit.
int winding_round(const Corners& triangle, const bake::Rings& outlines) {
    const Point centroid = triangle[0] + triangle[1] + triangle[2];
    const auto offset = [&](Point point) { return point + point + point - centroid; };
    int winding = 0;
    for (const bake::Ring& ring : outlines) {
        for (std::size_t i = 0; i < ring.size(); ++i)
            winding += winding_step(offset(ring[i]), offset(ring[(i + 1) % ring.size()]));
    }
    return winding;
}

std::vector<std::array<CGAL::Exact_rational, 3>>
sorted_circles(const std::vector<Corners>& triangles) {
    const auto exact = [](Point point) { return ExactKernel::Point_2(point.x, point.y); };
    std::vector<std::array<CGAL::Exact_rational, 3>> circles;
    circles.reserve(triangles.size());
    for (const auto& [a, b, c] : triangles) {
        const ExactKernel::Point_2 centre = CGAL::circumcenter(exact(a), exact(b), exact(c));
        circles.push_back({centre.x(), centre.y(), CGAL::squared_distance(centre, exact(a))});
    }
    std::sort(circles.begin(), circles.end());
    return circles;
}

} // namespace

std::vector<Corners> reference_triangulation(const bake::Rings& outlines) {
    // This tag lets a vertex lie on another outline's side.
    CGAL::Constrained_Delaunay_triangulation_2<
        Kernel, CGAL::Default, CGAL::No_constraint_intersection_requiring_constructions_tag>
        triangulation;
    for (const bake::Ring& ring : outlines) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Point next = ring[(i + 1) % ring.size()];
            triangulation.insert_constraint(Kernel::Point_2(ring[i].x, ring[i].y),
                                            Kernel::Point_2(next.x, next.y));
        }
    }
    std::vector<Corners> triangles;
    for (const auto face : triangulation.finite_face_handles()) {
        const auto corner = [&](int i) {
            return to_point({face->vertex(i)->point().x(), face->vertex(i)->point().y()});
        };
        const Corners corners{corner(0), corner(1), corner(2)};
        if (winding_round(corners, outlines) != 0) triangles.push_back(corners);
    }
    return triangles;
}

bool have_same_circumcircles(const std::vector<Corners>& first,
                             const std::vector<Corners>& second) {
    return sorted_circles(first) == sorted_circles(second);
}

} // namespace taut::test
