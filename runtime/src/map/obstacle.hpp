#pragma once

// An obstacle is something that paths go round, but that is in neither the mesh nor the network.
// The map's props (map/props.hpp) and a world's run-time obstacles (obstacles/obstacles.hpp) both
// take this form, and every query treats them alike. Lengths are in grid units.

#include "graph/landmarks.hpp"
#include "mesh/footprint.hpp"
#include "taut/obstacle.hpp"

namespace taut {

// A point whose distances to the landmarks are known, which the A* heuristic needs. Finding those
// takes a whole visibility query, so a run of an obstacle's corners shares one anchor that they all
// see. The heuristic subtracts a corner's distance from it, and so stays a lower bound.
struct Anchor {
    LandmarkSteps landmarks{};
    Point at;
    IndexRange corners; // The points of the outline that share it.
};

// Its `Footprint` is the padded outline.
struct Obstacle : Footprint {
    ObstacleId id; // A prop has the slot `none`.
    // Numbers the obstacles of one profile: the props, and then a world's slots.
    std::uint32_t key = 0;
    std::uint32_t revision = 0;      // Differs after every change to the obstacle.
    std::span<const Anchor> anchors; // Corners that have none get the straight-line heuristic.
    Pass pass = Pass::around;
    bool jammed = false; // Set while a pushable obstacle will not budge. Paths then go round it.
    // A toll is a vault that exists only in an agent's plan, and stands for a delay in a crowd.
    bool is_toll = false;
    Outline ring;          // The shape's own points, before padding. A prop has none.
    double thickness = 0;  // The shape's radius.
    double vault_cost = 0; // What crossing it adds to the cost of a path.
    double inverse_mass = 0;
    // How long the latest jam lasts before the obstacle may be tried again. It doubles with each
    // jam, so that agents soon stop pushing at one that will never move.
    double jam_seconds = 0;
    double jammed_at = 0; // The world's time at the latest jam, in seconds.
    // How far it has been pushed since the game last placed it. Its points are integers, and follow
    // this to the nearest grid unit.
    Vec2 shift;
    double rise = 0; // How far those pushes have raised it.

    // Whether every path must go round it.
    [[nodiscard]] bool is_solid() const { return pass == Pass::around || jammed; }
    // Whether path planning takes any notice of it: it is solid, or costs a vault.
    [[nodiscard]] bool affects_paths() const { return pass != Pass::push || jammed; }
};

} // namespace taut
