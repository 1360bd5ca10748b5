#pragma once

// The mesh less the obstacles, for things that move on it. All in grid units.

#include "mesh/walk.hpp"
#include "obstacles/obstacles.hpp"

namespace taut {

struct Ground {
    const ProfileData& level;
    const Obstacles& obstacles;
};

// Which obstacles stop something, besides the solid ones.
struct Barriers {
    bool vaults = true;
    bool pushables = false;
    std::uint32_t except = none; // A slot.
};

struct Hit {
    const Obstacle* obstacle = nullptr;
    Entry entry;
};

Hit first_hit(const Obstacles& obstacles, Location from, Point to, Barriers barriers);

// How far a straight line gets, or infinity if it gets all the way.
double distance_to_stop(Ground ground, Location from, Point to, Barriers barriers = {});

// As `slide`, but along obstacles too. It may leave one that it starts in.
Location slide(Ground ground, Location from, Point to, Barriers barriers = {});

} // namespace taut
