#pragma once

// Moves the agents, once their velocities are chosen, and resolves the collisions that local
// avoidance did not prevent. No agent leaves the mesh, or passes through a wall or an obstacle.
//
// As in DetourCrowd, overlapping discs are pushed apart in a few passes of relaxation. Unlike
// there, the push is shared by mass, and a move that still leaves an overlap is undone.

#include "context/query_context.hpp"
#include "crowd/event_log.hpp"
#include "crowd/proximity_grid.hpp"

namespace taut {

// One of the short intervals that a step is split into.
struct Substep {
    double now = 0;     // The world's clock at its start.
    double seconds = 0; // Its length.
    double rebound = 0; // The coefficient of restitution between agents, from 0 to 1.
};

// Can forbid an agent's movement. The world's watches implement it, to ask the game's watchers.
class MovementFilter {
public:
    // Whether the agent may walk to `position`, which is `location` on the grid.
    virtual bool allows_walk(const Agent& agent, Location location, Vec2 position) = 0;

protected:
    ~MovementFilter() = default;
};

class MovementSolver {
public:
    MovementSolver(std::uint32_t max_agents, Arena& arena);

    // Moves every agent by its velocity. `proximity_grid` must hold the present positions, and
    // `filter` may be null. Overlaps are tested only at the end of the substep, so it must be short
    // enough that no agent goes much more than half a radius.
    void advance(std::span<Agent> agents, const ProximityGrid& proximity_grid, Substep substep,
                 EventLog& events, MovementFilter* filter);

private:
    // All that the passes need of an agent, in one cache line.
    struct alignas(64) MovingBody {
        Vec2 start;              // Where the agent was at the start of the substep.
        Vec2 position;           // Where it will end, as things stand.
        Location location;       // The same on the grid, as of the last slide.
        bool was_pushed = false; // Whether `position` has changed since the last slide.
        double radius = 0;
        double mobility = 0; // Its inverse mass, adjusted for what it is doing.
    };
    using BodyPair = std::array<std::uint32_t, 2>;

    // These call `visit(i, j)` once for each two bodies that could touch in this substep. The first
    // searches the proximity grid. The second reads the pairs that `cache_pairs` stored.
    template <class Visit> void search_for_pairs(Visit visit) const;
    template <class Visit> void for_each_pair(Visit visit) const;
    void cache_pairs();
    // Pushes each overlapping pair apart, once. Returns false if none overlapped.
    bool separate_overlaps();
    // Sends one of each pair that still overlaps back to its start. Returns false if none did.
    bool undo_overlapping_moves();
    // Sends back and stops each agent whose movement the filter forbids.
    void apply_filter(MovementFilter& filter, std::span<Agent> agents);

    std::span<MovingBody> all_bodies_;
    std::span<MovingBody> bodies_; // Those in use, in the same order as `agents_`.
    std::span<BodyPair> pairs_;
    std::size_t pair_count_ = 0; // If this exceeds the cache's size, each pass searches again.
    bool is_flat_ = true;        // Whether the level is flat, so that heights can be ignored.
    std::span<const Agent> agents_;
    const ProximityGrid* proximity_grid_ = nullptr;
    double max_approach_ = 0; // How much nearer two bodies can come in this substep.
};

} // namespace taut
