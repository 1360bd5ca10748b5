#pragma once

#include "agents/journal.hpp"
#include "agents/neighbours.hpp"
#include "obstacles/ground.hpp"

namespace taut {

struct Moment {
    double now = 0;
    double seconds = 0;
    double rebound = 0;
};

// Moves everyone by their velocities, and nudges apart those that would overlap.
// No one leaves the mesh, or passes through a wall or an obstacle.
class Motion {
public:
    Motion(std::uint32_t max_agents, Arena& arena);

    // `neighbours` holds the present positions. No one may go much more than half a radius.
    void advance(Ground ground, std::span<Agent> agents, const Neighbours& neighbours,
                 Moment moment, Journal& journal);

private:
    // All that the passes need of an agent, in one cache line.
    struct alignas(64) Body {
        Vec2 start;
        Vec2 position;
        Location location;
        bool nudged = false;
        double radius = 0;
        double mobility = 0;
    };
    using Pair = std::array<std::uint32_t, 2>;

    template <class Visit> void each_near_pair(Visit visit) const;
    template <class Visit> void each_pair(Visit visit) const;
    void list_pairs();
    bool separate();
    bool hold_back();

    std::span<Body> all_bodies_;
    std::span<Body> bodies_;
    std::span<Pair> pairs_;
    std::size_t pair_count_ = 0; // If they do not all fit, each pass finds them again.
    const ProfileData* level_ = nullptr;
    std::span<const Agent> agents_;
    const Neighbours* neighbours_ = nullptr;
    double reach_ = 0; // How much nearer two bodies can come in this moment.
};

} // namespace taut
