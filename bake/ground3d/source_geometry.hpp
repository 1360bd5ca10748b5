#pragma once

// A 3D level's own triangles, sorted by the way that they face (as by Recast's
// rcMarkWalkableTriangles), with a spatial index. Recast is done with its input once that is
// rasterised. Our stages keep coming back to it, for exact walls and heights.

#include "bake/geometry/bvh.hpp"
#include "bake/ground3d/agent_shape.hpp"
#include "taut/level.hpp"

namespace taut::bake {

enum class Facing : std::uint8_t {
    ground,      // It faces up, and can be walked on if there is headroom.
    crack_cover, // It is not in the level, but spans a crack in the ground (ledges.hpp).
    buried,      // It would be ground, but other ground covers it.
    steep,       // It faces up, but is steeper than the slope.
    down,        // It can only be in the way.
    vertical     // Seen from above, it is a line.
};

struct SourceTriangle {
    std::array<Place, 3> corner; // Anticlockwise from above, unless it is vertical.
    Vec2 gradient{};             // Of its plane, unless it is vertical.
    Facing facing = Facing::ground;
    bool is_reversed = false; // Whether the corners are in the opposite order to the level's.

    [[nodiscard]] bool is_ground() const { return facing == Facing::ground; }
    [[nodiscard]] bool is_underfoot() const { return is_ground() || facing == Facing::crack_cover; }
    [[nodiscard]] ConvexPolygon polygon() const { return {corner.begin(), corner.end()}; }
    [[nodiscard]] Cuboid bounds() const { return bounding_cuboid(corner); }
    // The height of its plane, which is meaningless if it is vertical.
    [[nodiscard]] double height_at(Vec2 position) const {
        return corner[0].height + dot(gradient, position - corner[0].xy);
    }
};

// Returns nothing for a triangle with no area. A two-sided one counts as facing up.
std::optional<SourceTriangle> classify_triangle(const std::array<Place, 3>& corner,
                                                bool is_two_sided, const AgentShape& agent);

// Returns a model's triangles on the lattice, except those with no area. Corners are not rounded.
std::vector<SourceTriangle> source_triangles_of(const maps::Model& model, const Grid& lattice,
                                                const AgentShape& agent);

// Adds a convex, anticlockwise polygon to `triangles` as ground. It lies in the plane of `like`.
void add_as_ground(std::vector<SourceTriangle>& triangles, const ConvexPolygon& polygon,
                   const SourceTriangle& like);

// The triangles that are near one tile. Most searches want only one kind, so each has an index.
class SourceGeometry {
public:
    explicit SourceGeometry(std::vector<SourceTriangle> triangles);

    [[nodiscard]] const std::vector<SourceTriangle>& triangles() const { return triangles_; }
    [[nodiscard]] const SourceTriangle& operator[](std::uint32_t index) const {
        return triangles_[index];
    }

    // These call `visit(index)` for each triangle of their kind whose box meets this one, and for a
    // few more. A sloping triangle is one that is steep or faces down.
    template <class Visit> void for_each_ground_near(const Cuboid& box, Visit visit) const {
        ground_.for_each_overlapping(box,
                                     [&](std::uint32_t item) { visit(ground_indices_[item]); });
    }
    template <class Visit> void for_each_crack_cover_near(const Cuboid& box, Visit visit) const {
        covers_.for_each_overlapping(box, [&](std::uint32_t item) { visit(first_cover_ + item); });
    }
    template <class Visit> void for_each_sloping_near(const Cuboid& box, Visit visit) const {
        sloping_.for_each_overlapping(box, [&](std::uint32_t item) {
            if (!triangles_[sloping_indices_[item]].is_ground()) visit(sloping_indices_[item]);
        });
    }
    // This one stops as soon as a call returns true, and returns whether one did.
    template <class Accept> bool any_ground_near(const Cuboid& box, Accept accept) const {
        return ground_.any_overlapping(
            box, [&](std::uint32_t item) { return accept(ground_indices_[item]); });
    }

    // Takes some triangles out of the ground.
    void bury(std::span<const std::uint32_t> ground);
    // Makes ground of some steep triangles, and adds some more ground.
    void add_ground(std::span<const std::uint32_t> steep, const std::vector<SourceTriangle>& more);
    // This may be called only once.
    void add_crack_covers(const std::vector<SourceTriangle>& covers);

private:
    [[nodiscard]] Bvh index_of(std::span<const std::uint32_t> indices) const;

    std::vector<SourceTriangle> triangles_;
    std::vector<std::uint32_t> ground_indices_;
    std::vector<std::uint32_t> sloping_indices_;
    Bvh ground_;
    Bvh sloping_;
    Bvh covers_;
    std::uint32_t first_cover_ = 0;
};

// The height at which a vertical line through `position` meets a triangle, whichever way the
// triangle faces. Returns nothing if the line misses.
inline std::optional<double> height_on_triangle(const std::array<Place, 3>& triangle,
                                                Vec2 position) {
    const auto& [a, b, c] = triangle;
    const double at_a = cross(b.xy - position, c.xy - position);
    const double at_b = cross(c.xy - position, a.xy - position);
    const double at_c = cross(a.xy - position, b.xy - position);
    const double lowest = std::min(at_a, std::min(at_b, at_c));
    const double highest = std::max(at_a, std::max(at_b, at_c));
    if ((lowest < 0) == (highest > 0)) return std::nullopt;
    return (at_a * a.height + at_b * b.height + at_c * c.height) / (at_a + at_b + at_c);
}

} // namespace taut::bake
