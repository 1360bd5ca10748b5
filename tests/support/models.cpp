#include "tests/support/models.hpp"

#include "maps/models/model.hpp"

#include "runtime/internal/geometry.hpp"

namespace taut::test {
namespace {

// Whole turns are taken off the angle, to keep it within a half turn of zero.
Vec3 point_on_helix(double radius, double turns) {
    return rotated_about_y({radius, 3 * turns, 0}, degrees(360) * (turns - std::round(turns)));
}

} // namespace

ModelMaker& ModelMaker::quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    const auto xyz = [](Vec3 v) { return maps::Xyz{v.x, v.y, v.z}; };
    model.faces.push_back({{xyz(a), xyz(b), xyz(c)}});
    model.faces.push_back({{xyz(a), xyz(c), xyz(d)}});
    return *this;
}

ModelMaker& ModelMaker::ramp(Vec3 low, Vec3 high) {
    return quad(low, {low.x, low.y, high.z}, high, {high.x, high.y, low.z});
}

ModelMaker& ModelMaker::box(Vec3 low, Vec3 high) {
    const auto corner = [&](int i, double y) {
        return Vec3{i % 4 < 2 ? low.x : high.x, y, (i + 1) % 4 < 2 ? low.z : high.z};
    };
    for (int i = 0; i < 4; ++i)
        quad(corner(i, low.y), corner(i + 1, low.y), corner(i + 1, high.y), corner(i, high.y));
    quad(corner(3, low.y), corner(2, low.y), corner(1, low.y), corner(0, low.y));
    return ramp({low.x, high.y, low.z}, high);
}

ModelMaker& ModelMaker::stairs(Vec3 foot, double width, int count, double riser, double tread) {
    for (int i = 0; i < count; ++i)
        box(foot + Vec3{i * tread}, foot + Vec3{(i + 1) * tread, (i + 1) * riser, width});
    return *this;
}

ModelMaker& ModelMaker::rotate_about_y(double angle) {
    for (maps::ModelFace& face : model.faces) {
        for (maps::Xyz& corner : face.corners) {
            const auto [x, y, z] = rotated_about_y({corner[0], corner[1], corner[2]}, angle);
            corner = {x, y, z};
        }
    }
    return *this;
}

Vec3 rotated_about_y(Vec3 position, double angle) {
    const Place place = to_z_up(position, Up::y);
    return from_z_up({rotate(place.xy, direction_at(angle)), place.height}, Up::y);
}

bake::Settings settings_for(double radius, double climb) {
    bake::Settings settings;
    settings.radius.value = radius;
    settings.height.value = 2;
    settings.climb.value = climb;
    return settings;
}

maps::Model sample_model() { return maps::read_model(TAUT_SOURCE_DIR "/maps/samples/yard.obj"); }

ModelMaker spiral(int turns) {
    constexpr int steps = 16;
    ModelMaker built;
    for (int step = 0; step < turns * steps; ++step) {
        const double from = static_cast<double>(step) / steps;
        const double to = from + 1.0 / steps;
        built.quad(point_on_helix(2, from), point_on_helix(5, from), point_on_helix(5, to),
                   point_on_helix(2, to));
    }
    return built;
}

Vec3 on_spiral(double turns) { return point_on_helix(3.5, turns); }

ModelMaker junkyard(std::uint64_t seed) {
    Random random(seed);
    ModelMaker all;
    all.ramp({-15, 0, -15}, {15, 0, 15});
    for (int i = 0; i < 24; ++i) {
        const Vec3 low{random.between(-12, 6), random.below(3) == 0 ? random.between(0, 5) : 0,
                       random.between(-12, 6)};
        const Vec3 high =
            low + Vec3{random.between(0.2, 9), random.between(0.1, 3), random.between(0.2, 6)};
        ModelMaker piece;
        switch (random.below(4)) {
        case 0: piece.ramp(low, high); break;
        case 1: {
            // The riser is drawn in a statement of its own, because compilers differ in the order
            // in which they evaluate arguments.
            const double riser = random.between(0.1, 0.3);
            piece.stairs(low, high.z - low.z, 10, riser, random.between(0.3, 0.6));
            break;
        }
        default: piece.box(low, high);
        }
        // Even seeds leave the pieces square to the axes, so that many faces line up with the
        // grid of floor samples.
        piece.rotate_about_y(seed % 2 == 0 ? 0 : random.between(-3, 3));
        all.model.faces.insert(all.model.faces.end(), piece.model.faces.begin(),
                               piece.model.faces.end());
    }
    return all;
}

} // namespace taut::test
