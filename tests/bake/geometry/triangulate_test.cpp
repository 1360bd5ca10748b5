// Tests the triangulator on the outlines of random shapes. The judge is CGAL's triangulation of the
// same outlines.

#include "bake/geometry/hilbert_order.hpp"
#include "bake/geometry/triangulate.hpp"
#include "tests/support/mixed_levels.hpp"
#include "tests/support/reference_triangulation.hpp"

#include <set>

namespace taut::bake {
namespace {

// The sides that have no twin must be just those that `next_on_wall` gives, one from each point.
void expect_walls_to_bound_faces(const Surface& surface) {
    using Edge = std::pair<std::uint32_t, std::uint32_t>;
    std::set<Edge> unpaired;
    for (const Face& face : surface.faces) {
        for (std::uint32_t i = 0; i < 3; ++i) {
            if (unpaired.erase({face[next_corner(i)], face[i]}) == 0)
                unpaired.insert({face[i], face[next_corner(i)]});
        }
    }
    std::set<Edge> walls;
    for (std::uint32_t point = 0; point < surface.points.size(); ++point)
        walls.insert({point, surface.next_on_wall[point]});
    EXPECT_EQ(unpaired, walls);
}

void expect_constrained_delaunay(const Rings& outlines) {
    const Surface surface = triangulate(outlines);
    std::vector<test::Corners> triangles;
    for (const auto& [a, b, c] : surface.faces) {
        ASSERT_GT(orientation(surface.points[a], surface.points[b], surface.points[c]), 0);
        triangles.push_back({surface.points[a], surface.points[b], surface.points[c]});
    }
    EXPECT_TRUE(test::have_same_circumcircles(triangles, test::reference_triangulation(outlines)));
    expect_walls_to_bound_faces(surface);
}

// A square with holes. Some are long slivers, whose sides must cut through many triangles.
Rings random_outlines(Random& random, double reach) {
    const auto point_near = [&](Point centre, double spread) {
        return centre +
               to_point({random.between(-spread, spread), random.between(-spread, spread)});
    };
    const auto edge = static_cast<std::int32_t>(reach);
    Rings rings{{{-edge, -edge}, {edge, -edge}, {edge, edge}, {-edge, edge}}};
    for (int hole = 0; hole < 24; ++hole) {
        const Point corner = point_near({}, reach);
        const double size = 1 + reach / 20;
        const Ring ring{corner, point_near(corner, size),
                        hole % 6 == 0 ? point_near({}, reach) : point_near(corner, size)};
        append(rings, reversed(filled({ring})));
    }
    return positive_part(rings);
}

// On the coarse grids, outlines touch and points lie on lines and circles all the time.
TEST(Triangulate, AgreesWithCgalOnCoarseAndFineGrids) {
    for (std::uint64_t seed = 0; seed < test::seed_count(40); ++seed) {
        for (const double reach : {5.0, 12.0, 60.0, 1e4, 1.5e8}) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", reach " << reach);
            Random random(seed);
            expect_constrained_delaunay(random_outlines(random, reach));
        }
    }
}

// Doubles cannot tell which way these nearly square rooms should be cut.
TEST(Triangulate, SettlesNearTiesExactly) {
    constexpr std::int32_t far = 170'000'000;
    for (std::int32_t x = -3; x <= 3; ++x) {
        for (std::int32_t y = -3; y <= 3; ++y)
            expect_constrained_delaunay(
                {{{-far, -far}, {far, -far}, {far + x, far + y}, {-far, far}}});
    }
}

TEST(Triangulate, GivesEachSideOfAPinchItsOwnPoint) {
    // The hole's tip touches the middle of the room's lower side.
    const Rings outlines{{{0, 0}, {10, 0}, {10, 10}, {0, 10}}, {{5, 0}, {3, 4}, {7, 4}}};
    EXPECT_EQ(std::ranges::count(triangulate(outlines).points, Point{5, 0}), 2);
    expect_constrained_delaunay(outlines);
}

// Each side of these three wedges is in line with a side of another.
TEST(Triangulate, TakesTheUnionOfThreeShapesThatTouchAtAPoint) {
    for (const std::int32_t shear : {-9, -2, -1, 0, 1, 2, 9}) {
        const auto at = [&](std::int32_t x, std::int32_t y) {
            return Point{100 * (x + shear * y), 100 * y};
        };
        const Rings outlines = positive_part(Rings{
            {{}, at(1, 0), at(1, 1)}, {{}, at(0, 1), at(-1, 0)}, {{}, at(-1, -1), at(0, -1)}});
        EXPECT_EQ(triangulate(outlines).faces.size(), 3) << shear;
        expect_constrained_delaunay(outlines);
    }
}

TEST(Triangulate, ReachesTheLimitOfTheGrid) {
    constexpr std::int32_t far = coordinate_limit - 1;
    const Surface surface = triangulate(
        {{{-far, -far}, {far, -far}, {far, far}, {-far, far}}, {{0, 0}, {0, 1}, {1, 0}}});
    EXPECT_EQ(surface.faces.size(), 7);
    expect_walls_to_bound_faces(surface);
}

TEST(Triangulate, RefusesOutlinesThatCross) {
    EXPECT_THROW(triangulate({{{0, 0}, {10, 10}, {10, 0}, {0, 10}}}), std::invalid_argument);
}

TEST(HilbertOrder, StepsFromEachCellOfASquareToANeighbour) {
    std::vector<Vec2> cells;
    for (int row = 0; row < 16; ++row) {
        for (int column = 0; column < 16; ++column) cells.push_back(to_vec(Point{column, row}));
    }
    const std::vector<std::uint32_t> order = hilbert_order(cells);
    ASSERT_EQ(std::set(order.begin(), order.end()).size(), cells.size());
    for (std::size_t i = 1; i < order.size(); ++i)
        EXPECT_EQ(distance(cells[order[i - 1]], cells[order[i]]), 1) << i;
}

} // namespace
} // namespace taut::bake
