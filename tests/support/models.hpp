#pragma once

// 3D levels for tests, with y up: a builder that makes them from boxes, ramps and stairs, and a few
// that are ready made.

#include "tests/support/levels.hpp"

namespace taut::test {

// Adds shapes to a model. The calls can be chained.
struct ModelMaker {
    maps::Model model;

    // Adds two triangles. The corners go anticlockwise, as seen from the side that the quad faces.
    ModelMaker& quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d);
    // Adds a rectangle that faces up, and rises along x from `low.y` to `high.y`. With equal
    // heights it is a flat floor.
    ModelMaker& ramp(Vec3 low, Vec3 high);
    // Adds a closed, axis-aligned box whose faces point outwards.
    ModelMaker& box(Vec3 low, Vec3 high);
    // Adds `count` solid steps that rise along x from `foot`, and are `width` wide along z.
    ModelMaker& stairs(Vec3 foot, double width, int count, double riser, double tread);
    // Rotates everything added so far about the y axis, by `angle` radians.
    ModelMaker& rotate_about_y(double angle);
};

// Rotates a position in the same way as `ModelMaker::rotate_about_y` rotates a model.
Vec3 rotated_about_y(Vec3 position, double angle);

// Bake settings for an agent that is 2 tall.
bake::Settings settings_for(double radius, double climb = 0.4);

inline bake::Baked baked(const ModelMaker& built, double radius = 0.5, double climb = 0.4) {
    return bake::bake(built.model, settings_for(radius, climb));
}

// Reads maps/samples/yard.obj, which has a ramp, stairs and a bridge over open ground.
maps::Model sample_model();

// A ramp that winds round the y axis, from 2 to 5 away from it, and rises by 3 with each turn.
ModelMaker spiral(int turns);

// The point on the centre line of that ramp, after the given number of turns.
Vec3 on_spiral(double turns);

// A floor 30 by 30 with random boxes, stairs and ramps, some on it and some floating over it.
ModelMaker junkyard(std::uint64_t seed);

} // namespace taut::test
