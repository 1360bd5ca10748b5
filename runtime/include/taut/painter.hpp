#pragma once

// Debug drawing, like Recast's duDebugDraw. Implement `Painter` over your renderer, and pass it to
// `paint_level`, `paint_path` or `World::paint`.

#include "taut/pathfinder.hpp"
#include "taut/vec3.hpp"

#include <cstdint>
#include <span>

namespace taut {

// What a shape stands for. The painter chooses colours and widths.
enum class Ink : std::uint8_t {
    padding, // The whole floor. The ground is painted over it, which leaves the padding showing.
    ground,  // Where an agent's centre can be.
    mesh,    // A side between two triangles.
    wall,
    edge,     // An edge of the network, or an obstacle's padded outline.
    node,     // A node of the network.
    blind,    // With a manual network: ground from which no named node can be seen.
    unjoined, // With a manual network: a named node that is not joined to the rest.
    region,
    border, // A line between two terrains.
    door,
    link,
    place,    // A named node.
    obstacle, // An obstacle or a closed door.
    trail,    // Where an agent has been. The runtime itself draws none.
    path,
    start,
    goal,
    whisker, // A ray that an agent cast to choose its direction.
    agent,
    drop, // These two are the arcs of the links that the baker made.
    jump,
};

// Receives shapes in order from back to front, in the level's own axes and units.
class Painter {
public:
    virtual void triangle(Vec3 a, Vec3 b, Vec3 c, Ink ink) = 0;
    virtual void line(Vec3 a, Vec3 b, Ink ink) = 0;
    // A radius of 0 asks for a dot, of whatever size shows well.
    virtual void disc(Vec3 centre, double radius, Ink ink) = 0;
    // Draws a mark's name, which is in UTF-8. By default names are not drawn.
    virtual void label(Vec3 /*centre*/, std::string_view /*name*/, Ink /*ink*/) {}

protected:
    ~Painter() = default;
};

// The optional parts of a picture of a level. The ground and the walls are always drawn.
struct Layers {
    bool mesh = true;    // The sides of the triangles.
    bool network = true; // The nodes and edges that paths are searched on.
    bool marks = true;   // Regions, borders, doors, links and named nodes.
};

// Draws the baked level as one profile sees it.
TAUT_API void paint_level(const Profile& profile, Painter& painter, Layers layers = {});
// Draws a path's legs and its two ends. Legs that are listed as links are left out.
TAUT_API void paint_path(const Path& path, Painter& painter);

} // namespace taut
