#pragma once

#include "obstacles/obstacles.hpp"
#include "obstacles/plain_edges.hpp"
#include "search/open_list.hpp"
#include "search/search.hpp"

namespace taut {

// A* among obstacles, over the plain edges and the obstacles' corners. Nothing is stored about the
// edges to those corners. They are found as the search goes, and only for the obstacles that it has
// woken: one sleeps until the search's key reaches the least length of any path that touches it.
class Reroute {
public:
    Reroute(const ProfileData& level, const WorldOptions& options, Arena& arena);

    // The ends are on one island and outside all solid obstacles. The route's length includes
    // tolls.
    // `bare_length` is that of the path with no obstacles.
    Route run(const Obstacles& obstacles, Location from, Location to, double bare_length,
              std::uint32_t work_limit);

    // Writes the bends of the route just found, last first, and gives their number.
    [[nodiscard]] std::size_t list_bends(std::span<Location> bends) const;

    // After a run that found the goal unreachable, and so went everywhere that it could.
    [[nodiscard]] bool can_reach(Location place) const;

private:
    // The baked nodes keep their numbers, the obstacles' points follow, and the start comes last.
    struct Label {
        double cost = 0;
        float key = 0; // Of its live entry in the open list.
        std::uint32_t stamp = 0;
        std::uint32_t parent = none;
        std::uint32_t lookout = none;
        std::uint32_t goal_stamp = 0; // This query's, if the goal sees it.
    };
    // A node that has been expanded. A taut path goes on from it between two rays.
    struct Lookout {
        Location place;
        Point right;
        Point left;
        Vec2 right_unit;
        Vec2 left_unit;
        std::uint32_t node = none;

        [[nodiscard]] bool faces(Point target) const;
    };
    // A circle round an obstacle that the search has come near.
    struct Circle {
        Vec2 centre;
        double radius = 0;
        double from_start = 0; // Least bounds, over its corners.
        double to_goal = 0;
        std::uint32_t slot = none;
    };

    void begin(Location from, Location to, double longest);
    Route search(std::uint32_t work_limit);
    [[nodiscard]] Vertex corner_of(std::uint32_t node) const;
    [[nodiscard]] double bound_from(const Beacon& end, std::uint32_t node, Point at) const;
    [[nodiscard]] bool improves(std::uint32_t node, double cost) const;
    void arrive(const Lookout& from, std::uint32_t node, Point at);
    void try_goal(const Lookout& from);
    void try_seen(const Lookout& from, std::span<const std::uint32_t> seen);
    void try_corners(const Lookout& from, const Obstacle& obstacle);
    void try_obstacles(const Lookout& from, std::span<const Circle> circles);
    void stir(OpenList::Entry sleeper);
    void expand(std::uint32_t node);

    const ProfileData* level_;
    const Obstacles* obstacles_ = nullptr;
    std::uint32_t first_corner_;
    PlainEdges edges_;
    Sight sight_;
    std::span<Label> labels_;
    std::span<Lookout> lookouts_;
    std::span<Circle> circles_; // Per slot.
    std::span<Circle> awake_;
    OpenList open_;
    OpenList asleep_; // Twice the slot, plus 1 once the key has been refined.
    std::uint32_t lookout_count_ = 0;
    std::uint32_t awake_count_ = 0;
    std::uint32_t stamp_ = 0;
    Beacon start_;
    Beacon goal_;
    Location goal_place_;
    double best_ = 0;
    std::uint32_t last_bend_ = none;
};

} // namespace taut
