#pragma once

#include "taut/pathfinder.hpp"
#include "taut/vec3.hpp"

#include <cstdint>
#include <span>

namespace taut {

// What a shape stands for. The painter chooses colours and widths.
enum class Ink : std::uint8_t {
    padding, // The whole floor. The ground is painted over it, which leaves the padding showing.
    ground,
    mesh,
    wall,
    edge,
    node,
    blind,    // Ground from which no designer's node can be seen.
    unjoined, // A designer's node that is not joined to the rest.
    region,
    border, // Between two terrains.
    door,
    link,
    place, // A designer's node.
    obstacle,
    trail,
    path,
    start,
    goal,
    whisker,
    agent,
};

// Shapes come from back to front, in the level's own units.
class Painter {
public:
    virtual void triangle(Vec3 a, Vec3 b, Vec3 c, Ink ink) = 0;
    virtual void line(Vec3 a, Vec3 b, Ink ink) = 0;
    // A radius of 0 asks for a dot, of whatever size shows well.
    virtual void disc(Vec3 centre, double radius, Ink ink) = 0;
    // A mark's name, in UTF-8.
    virtual void label(Vec3 /*centre*/, std::string_view /*name*/, Ink /*ink*/) {}

protected:
    ~Painter() = default;
};

struct Layers {
    bool mesh = true;
    bool network = true;
    bool marks = true;
};

TAUT_API void paint_level(const Profile& profile, Painter& painter, Layers layers = {});
TAUT_API void paint_path(const Path& path, Painter& painter);

} // namespace taut
