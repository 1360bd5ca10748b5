#pragma once

// Raycasts along the mesh, as seen from above. A ray walks from each triangle to its neighbour, so
// it stays on its own floor. `raycast_mesh` is the counterpart of Detour's raycast, and `slide` of
// its moveAlongSurface. The walk uses exact integer predicates, so a ray may run along a wall or
// touch a corner without being stopped, and it never slips through a pinch.

#include "mesh/mesh.hpp"

namespace taut {

// How a raycast ended. At most one of `wall` and `vertex` is set.
struct RaycastResult {
    // The last triangle entered. If the target was reached, this triangle contains it.
    std::uint32_t triangle = none;
    std::uint32_t wall = none;   // The side that stopped the ray.
    std::uint32_t vertex = none; // The vertex that stopped the ray, if it hit one exactly.
    std::uint32_t steps = 0;     // How many sides the ray crossed.

    [[nodiscard]] constexpr bool reached() const { return wall == none && vertex == none; }
};

// Casts a ray from `from` to `to`, which must be within twice the coordinate limit: see
// `ray_target`.
RaycastResult raycast_mesh(const Mesh& mesh, Location from, Point to);

// Whether a ray from `from` reaches `to` on the right floor and, if `to` is at a pinch, on the
// right side of the pinch.
bool has_line_of_sight(const Mesh& mesh, Location from, Location to);
// Given a ray that reached `to.point` in `triangle`, returns whether it arrived at the location
// `to`, and not on another floor or another side of a pinch.
bool is_same_place(const Mesh& mesh, std::uint32_t triangle, Location to);

// A raycast that the caller advances one triangle at a time.
class TriangleWalk {
public:
    TriangleWalk(const Mesh& mesh, Location from, Point to);

    [[nodiscard]] std::uint32_t triangle() const { return triangle_; }
    // The triangle that `advance` will enter, or `none` if the ray ends in the current one.
    [[nodiscard]] std::uint32_t next_triangle() const { return next_; }
    // How far along the ray it leaves the current triangle, from 0 to 1.
    [[nodiscard]] double exit_fraction() const;
    // The vector along the side through which the ray leaves the current triangle. It is zero if
    // the ray leaves through a corner, or does not leave.
    [[nodiscard]] Point exit_side() const;
    // Whether the current triangle contains the target.
    [[nodiscard]] bool reached() const { return exit_ == none; }
    // Moves to the next triangle. At the target or a wall, it changes nothing and returns false.
    bool advance();

private:
    void enter(std::uint32_t number);

    const Mesh* mesh_;
    Point from_;
    Point to_;
    std::uint32_t triangle_ = none;
    std::uint32_t next_ = none;
    std::uint32_t exit_ = none; // The side or corner (0, 1 or 2) through which the ray leaves.
    bool is_through_corner_ = false;
};

// Returns the place on the ground a fraction of the way along a ray, or where a wall stops the ray
// if that is sooner.
Place place_along(const Mesh& mesh, Location from, Point to, double fraction);

// Rounds `target`, which must be finite, to a grid point that is safe to cast a ray at. A target
// beyond twice the coordinate limit is first pulled in along the line from `from`.
Point ray_target(Point from, Vec2 target);

struct WallContact {
    Vec2 position; // The point on the wall, which is seldom a grid point.
    Vec2 normal;   // A unit vector that points into free space.
};

// Returns where a raycast from `from` to `to` hit a wall. The ray must not have reached `to`.
WallContact contact_of(const Mesh& mesh, const RaycastResult& stopped, Point from, Point to);

// Moves straight towards `to` and, on meeting a wall, follows walls for as long as that leads
// nearer to `to`. Returns where the move ends.
Location slide(const Mesh& mesh, Location from, Point to);

// One step of a slide: a ray, and then a move along the wall that it hit.
struct SlideStep {
    Location end;
    bool is_last = true; // Otherwise `end` is a vertex, from which the slide goes on.
};
SlideStep slide_step(const Mesh& mesh, Location from, Point to);

} // namespace taut
