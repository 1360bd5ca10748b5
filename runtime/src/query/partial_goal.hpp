#pragma once

// Chooses where a partial path ends: at the point nearest to its goal that can be reached. Whether
// a point can be reached takes a search to find out, so the caller plans to one candidate after
// another, nearest first, until one succeeds. Lengths are in grid units.

#include "query/path_planner.hpp"

namespace taut {

// The ends that a partial path has tried in vain. They come in order of their distance from the
// goal, so all nearer places are out of reach too. Only among equals must the places be listed.
struct Refusals {
    // Each end that is tried in vain teaches the planner an enclosure, so few are needed.
    static constexpr std::uint32_t max_count = 256;

    double distance = 0; // Of the latest from the goal.
    std::uint32_t count = 0;
    std::array<Location, 16> latest{}; // A ring buffer.

    void add(const Mesh& mesh, Location end, Place goal) {
        distance = std::max(distance, taut::distance(place_of(mesh, end), goal));
        latest[count++ % latest.size()] = end;
    }
    [[nodiscard]] std::span<const Location> listed() const {
        return std::span(latest).first(std::min<std::size_t>(count, latest.size()));
    }
    [[nodiscard]] bool are_too_many() const { return count > max_count; }
};

// The next end to try. It is the start itself if there is no other, or after too many refusals.
Location next_partial_end(const QueryContext& context, PathPlanner& planner, Location from,
                          Place goal, const Refusals& refusals);

} // namespace taut
