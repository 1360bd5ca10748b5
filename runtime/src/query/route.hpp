#pragma once

// A path on the mesh, in the planner's own memory. Lengths and costs are in grid units.

#include "context/query_context.hpp"
#include "taut/pathfinder.hpp"

namespace taut {

class Route {
public:
    Route(std::size_t max_corners, std::size_t max_links, Arena& arena)
        : corners_(arena.allocate<Location>(max_corners)),
          leg_costs_(arena.allocate<double>(max_corners)),
          links_(arena.allocate<PathLink>(max_links)) {}

    // A route with no links, in the caller's memory.
    Route(std::span<Location> corners, std::span<double> leg_costs)
        : corners_(corners), leg_costs_(leg_costs) {}

    // The start, each bend or link end, and the goal.
    [[nodiscard]] std::span<const Location> corners() const { return corners_.first(count_); }
    [[nodiscard]] std::span<const PathLink> links() const { return links_.first(link_count_); }
    // The cost of the leg or link that leads to a corner.
    [[nodiscard]] double leg_cost(std::size_t corner) const { return leg_costs_[corner]; }
    // How many more corners there is room for.
    [[nodiscard]] std::size_t room() const { return corners_.size() - count_; }
    // How many corners at the end can be removed, without removing the start or a link's end.
    [[nodiscard]] std::size_t removable() const {
        return count_ - (link_count_ == 0 ? 1 : links_[link_count_ - 1].from + 2);
    }

    void start_at(Location start) {
        corners_[0] = start;
        count_ = 1;
        link_count_ = 0;
    }
    // Adds a leg. One of no length is left out, and one that goes straight on joins the one before.
    void walk_to(Location to, double leg_cost = 0);
    void cross_link(LinkId link, Location landing, double link_cost);
    // Removes the last corner, and returns the cost of its leg.
    double remove_last() { return leg_costs_[--count_]; }
    // Ends the route. It always has a start and a goal, even if they are the same point.
    void finish(double total_cost);
    [[nodiscard]] double sum_of_leg_costs() const;

    // Whether no obstacle, door or closed link stops it. Walls and terrains never change.
    [[nodiscard]] bool is_clear(const QueryContext& context) const;

    double cost = 0;

private:
    std::span<Location> corners_;
    std::span<double> leg_costs_;
    std::span<PathLink> links_;
    std::size_t count_ = 0;
    std::size_t link_count_ = 0;
};

// The length of a path in grid units, leaving out the legs that are links.
double length_of(std::span<const Location> corners, std::span<const PathLink> links = {});

} // namespace taut
