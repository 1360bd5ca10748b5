#pragma once

// Finds the mesh vertices that are visible from a point, the "eye", by triangular expansion. The
// baker finds the edges of the visibility graph this way, and a path query uses it to connect its
// start and its goal to that graph.
//
// A cone of sight starts through each side of the eye's triangle. When a cone enters a triangle,
// the opposite corner, or apex, is visible if it lies strictly inside the cone, and it splits the
// cone in two. Otherwise the whole cone goes on through one of the other sides. A cone ends at a
// wall.
//
//      left ray    apex    right ray
//             \     +     /
//              \  / : \  /
//               \/  :  \/
//               /\  :  /\          The cone enters through the bottom side.
//              +--\-:-/--+         The dotted ray to the apex splits it.
//                  \:/
//                  eye
//
// The usual form of the algorithm is recursive and builds a visibility polygon. This one keeps its
// cones in a queue, reports only vertices, and can skip ground that is of no use to a path.

#include "base/arena.hpp"
#include "mesh/mesh.hpp"

#include <limits>
#include <span>

namespace taut {

// A callback that is told of each triangle that a cone enters, with the cone's two rays as
// directions from the eye. The rays are zero for a triangle that contains the eye, since all of it
// is visible. Several cones may enter the same triangle.
class ConeObserver {
public:
    virtual void on_triangle_seen(std::uint32_t triangle, Point right, Point left) = 0;

protected:
    ~ConeObserver() = default;
};

// Ground that a visibility query may skip, because no path to `other_end` has any use for it.
struct SightLimits {
    Location other_end;
    // Whether to skip the dead ends that do not hold the other end. A shortest path never enters
    // those, unless something that is not in the mesh draws it there or pushes it.
    bool skips_dead_ends = false;
    // Much of the ground that only a longer path could touch is skipped. In grid units.
    double max_length = std::numeric_limits<double>::infinity();
};

// Holds the scratch memory for visibility queries, so each thread needs its own. A query returns
// vertex indices, which are valid until the next query. A vertex exactly behind another is left
// out, because a path to it goes straight on through the nearer one.
class Visibility {
public:
    Visibility() = default;
    Visibility(const Mesh& mesh, Arena& arena);

    // An upper bound on the size of any result.
    [[nodiscard]] std::size_t capacity() const { return seen_.size(); }

    // How many times the latest query's cones entered a triangle.
    [[nodiscard]] std::uint32_t steps() const { return steps_; }

    // No ground that the latest query saw is farther than this from its eye, in grid units.
    [[nodiscard]] double reach_from(Location eye) const;

    // Returns the vertices that the eye sees.
    std::span<const std::uint32_t> visible_from(Location eye, ConeObserver* observer = nullptr,
                                                const SightLimits& limits = {});

    // Returns the visible vertices on or between two directions, which must be less than a half
    // turn apart. The result may also include a few visible vertices outside them.
    std::span<const std::uint32_t> visible_between(Location eye, Point right, Point left,
                                                   ConeObserver* observer = nullptr,
                                                   const SightLimits& limits = {});

private:
    // The wedge between two rays from the eye, excluding the rays themselves.
    struct Cone {
        Point right;
        Point left;
        std::uint32_t side = none; // The side through which the cone enters its next triangle.
    };
    // How many entries of `cones_` and of `seen_` are filled.
    struct Counts {
        std::uint32_t cones = 0;
        std::uint32_t seen = 0;
    };

    template <class IsOpen> Counts start_cones(Location eye, IsOpen is_open);
    template <class IsOpen, class OnCone>
    std::span<const std::uint32_t> expand(Location eye, Counts start, IsOpen is_open,
                                          OnCone on_cone);
    template <class IsOpen>
    std::span<const std::uint32_t> expand_with_observer(ConeObserver* observer, Location eye,
                                                        Counts start, IsOpen is_open);

    const Mesh* mesh_ = nullptr;
    std::span<Cone> cones_; // The queue: a ring buffer whose size is a power of two.
    std::span<std::uint32_t> seen_;
    std::uint32_t steps_ = 0;
};

} // namespace taut
