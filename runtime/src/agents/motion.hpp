#pragma once

#include "agents/agent.hpp"
#include "agents/neighbours.hpp"
#include "file/profile_data.hpp"

namespace taut {

// Moves everyone by their velocities, and nudges apart those that would overlap.
// No one leaves the mesh or passes through a wall.
class Motion {
public:
    Motion(std::uint32_t max_agents, Arena& arena);

    // `neighbours` holds the present positions. No one may go more than half a radius.
    void advance(const ProfileData& level, std::span<Agent> agents, const Neighbours& neighbours,
                 double seconds);

private:
    struct Move {
        Vec2 position;
        Location location;
        bool nudged = false;
    };

    std::span<Move> moves_;
};

} // namespace taut
