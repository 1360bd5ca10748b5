#pragma once

#include "taut/profile.hpp"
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

protected:
    ~Painter() = default;
};

struct Layers {
    bool mesh = true;
    bool network = true;
};

void paint_level(const Profile& profile, Painter& painter, Layers layers = {});
void paint_path(std::span<const Vec3> corners, Painter& painter);

} // namespace taut
