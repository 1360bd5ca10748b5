#pragma once

// The source triangles near a straight line, in that line's own frame: x is along it, y is to its
// left, and heights are as they were. leap_finder.hpp asks where the ground is on the line, and
// whether a body can pass along it.

#include "bake/ground3d/edge_frame.hpp"
#include "bake/ground3d/level_geometry.hpp"

namespace taut::bake {

// A way along the line, from x = 0. The heights are the feet's.
struct Flight {
    double length = 0;
    double from_height = 0;
    double to_height = 0;
    LinkArc arc;
};

class Corridor {
public:
    Corridor(const LevelGeometry& level, const AgentShape& agent) : level_(level), agent_(agent) {}

    // Takes the triangles that are within `half_width` of a stretch of the line, between two
    // heights.
    void gather(const EdgeFrame& line, Interval along, double half_width, Interval heights);

    // The highest ground at a position that is within a range of heights.
    [[nodiscard]] std::optional<double> ground_at(Vec2 position, Interval heights) const;
    // Walks along the line from a point of the ground, over steps and cracks, and returns where the
    // ground ends. `direction` is 1 or -1. The result's y is the height.
    [[nodiscard]] Vec2 end_of_ground(Vec2 start, double direction) const;
    // The heights of the floors at a point of the line, highest first. One that has no headroom
    // under another is left out.
    [[nodiscard]] std::vector<double> floors_at(double x, Interval heights) const;
    // How far along the line the steep faces below a ledge reach, above the height `floor`. They
    // may be a chamfer, a cliff, or a heap at the foot of a wall.
    [[nodiscard]] double end_of_shoulder(Vec2 ledge, double floor) const;

    // Whether nothing comes between the agent's climb and its head, within its radius, anywhere on
    // the way. It may refuse a way that is clear by only a little.
    [[nodiscard]] bool is_clear(const Flight& flight) const;

private:
    struct NearTriangle {
        std::array<Place, 3> corner;
        Cuboid bounds;
        bool is_ground = false;
    };
    // Where a triangle crosses the line. The points' y is the height, and `first` has the lower x.
    struct Section {
        Vec2 first;
        Vec2 last;
        Facing facing = Facing::ground;

        [[nodiscard]] double height_at(double x) const {
            return last.x > first.x
                       ? std::lerp(first.y, last.y,
                                   std::clamp((x - first.x) / (last.x - first.x), 0.0, 1.0))
                       : first.y;
        }
    };

    void add_section(const std::array<Place, 3>& corner, Facing facing);
    [[nodiscard]] bool is_clear(Interval along, Interval heights) const;

    const LevelGeometry& level_;
    const AgentShape& agent_;
    std::vector<NearTriangle> triangles_;
    std::vector<Section> sections_; // Of the triangles that are ground or steep.
};

} // namespace taut::bake
