#pragma once

// Moves the agents, once their velocities are chosen, and resolves the collisions that local
// avoidance did not prevent. No agent leaves the mesh, or passes through a wall or an obstacle.
//
// As in DetourCrowd, overlapping discs are pushed apart in a few passes of relaxation. Unlike
// there, the push is shared by mass, and a move that still leaves an overlap is undone.
//
// A substep calls `begin`, then `move_alone` and `find_pairs` for each batch, `resolve_contacts`,
// and `finish` for each batch. The batches may run at the same time. Overlaps are tested only at
// the end, so a substep must be short enough that no agent goes much more than half a radius.

#include "crowd/batches.hpp"
#include "crowd/event_log.hpp"
#include "crowd/proximity_grid.hpp"

namespace taut {

// One of the short intervals that a step is split into.
struct Substep {
    double now = 0;       // The world's clock at its start.
    double seconds = 0;   // Its length.
    double rebound = 0;   // The coefficient of restitution between agents, from 0 to 1.
    double max_speed = 0; // The highest at which any agent can move itself.
};

// The square of the highest speed at which an agent can move itself in the next substep.
inline double squared_top_speed_of(const Agent& agent) {
    if (agent.is_fixed() || agent.body.is_carried) return 0;
    const Vec2 velocity = agent.is_driven() ? agent.avoidance.intent.drift : agent.body.velocity;
    return std::max(agent.parameters.max_speed * agent.parameters.max_speed,
                    dot(velocity, velocity));
}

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

    // `proximity_grid` must hold the present positions.
    void begin(std::span<Agent> agents, const ProximityGrid& proximity_grid, Substep substep);
    // Moves one agent by its velocity as if it were alone. One that meets a wall loses the velocity
    // into it.
    void move_alone(std::uint32_t index);
    // Lists the pairs that could touch, for the agents of one batch. It reads no velocity.
    void find_pairs(std::uint32_t batch, IndexRange range);
    // `filter` and `jobs` may be null.
    void resolve_contacts(EventLog& events, MovementFilter* filter, JobSystem* jobs);
    // Writes the results of one batch to its agents, and to the grid for its next rebuild.
    void finish(std::uint32_t batch, IndexRange range, ProximityGrid& proximity_grid);

    // These must be called when something else moves or resizes an agent, and when agents come or
    // go.
    void note_moved(std::uint32_t index, const Agent& agent);
    void forget_clearances() { squared_outside_move_ = std::numeric_limits<double>::infinity(); }

private:
    // All that the passes need of an agent, in one cache line.
    struct alignas(64) MovingBody {
        Vec2 start;                // Where the agent was at the start of the substep.
        Vec2 position;             // Where it will end, as things stand.
        Location location;         // The same on the grid, as of the last slide.
        bool was_pushed = false;   // Whether `position` has changed since the last slide.
        bool was_hindered = false; // Whether another body has changed its move.
        bool is_driven = false;    // Whether it goes by a velocity that the game has given.
        double radius = 0;
        double mobility = -1; // Read it through `MovementSolver::mobility`.
    };
    using BodyPair = std::array<std::uint32_t, 2>;

    // These call `visit(i, j)` once for each two bodies that could touch in this substep. The first
    // searches the proximity grid for those that one body finds, and returns how much farther off
    // the nearest is than it must be to count, up to `skin`. The second reads the pairs that
    // `find_pairs` stored.
    template <class Visit>
    double search_for_pairs(std::uint32_t index, double skin, Visit visit) const;
    template <class Visit> void for_each_pair(Visit visit) const;
    // Takes a body from its start towards `wanted`, sliding along walls and obstacles.
    void slide_body(std::uint32_t index, Vec2 wanted);
    // Takes a wedged body up to `reach` along its path instead, if it can go there.
    void thread_gap(std::uint32_t index, double reach);
    // A body's inverse mass, adjusted for what it is doing.
    double mobility(std::uint32_t index);
    // Changes the velocities of those that have collided, and tells the game.
    void collide(EventLog& events);
    // Pushes each overlapping pair apart, once, and returns the bodies that it moved.
    std::span<const std::uint32_t> separate_overlaps();
    static bool crushes(const MovingBody& body, const MovingBody& other);
    // Sends one of each pair that still overlaps back to its start. Returns false if none did.
    bool undo_overlapping_moves();
    // Sends back and stops each agent whose movement the filter forbids.
    void apply_filter(MovementFilter& filter);

    std::span<MovingBody> bodies_; // In the same order as `agents_`.
    BatchLists<BodyPair> pairs_;   // A batch whose list overflows is searched again in each pass.
    std::span<std::uint32_t> pushed_;
    // Most agents are far from touching anyone, and need no search for some substeps. The odometer
    // sums how much nearer any two bodies can have come. Each body has the reading up to which it
    // is sure to find no pair. This only saves time, and never changes which pairs are found.
    double odometer_ = 0;
    std::span<double> clear_until_;
    std::span<double> squared_moves_; // The longest in each batch, in the last substep.
    double squared_outside_move_ = 0; // The longest that anything else has made since.
    double max_approach_ = 0;         // How much nearer two bodies can come in this substep.
    bool is_flat_ = true;             // Whether the level is flat, so that heights can be ignored.
    std::span<Agent> agents_;
    const ProximityGrid* proximity_grid_ = nullptr;
    Substep substep_;
};

} // namespace taut
