#pragma once

// Flat levels for tests, both fixed and random, and the small helpers that most tests need: baking
// a level, finding one path, comparing positions and catching an input error.

#include "bake/common/position.hpp"
#include "bake/pipeline/pipeline.hpp"
#include "maps/parsing/files.hpp"
#include "runtime/internal/geometry.hpp"
#include "taut/pathfinder.hpp"

#include <gmock/gmock.h>

#include <ostream>

namespace taut {

// These operators let GoogleTest print positions and statuses in its failure messages.
inline std::ostream& operator<<(std::ostream& out, Vec2 v) {
    return out << fmt::format("({}, {})", v.x, v.y);
}
inline std::ostream& operator<<(std::ostream& out, Vec3 v) {
    return out << fmt::format("({}, {}, {})", v.x, v.y, v.z);
}

inline std::ostream& operator<<(std::ostream& out, Status status) { return out << name(status); }

} // namespace taut

namespace taut::test {

// Bakes a flat level, with every other setting at its default. `effort` is the work spent on
// shortcuts, in percent of the default.
bake::Baked baked(const maps::Level& level, double radius, int effort = 100);

// These convert a position on a flat level, where z is 0, to and from two dimensions.
inline Vec2 to_vec2(Vec3 position) { return {position.x, position.y}; }
inline Vec3 to_vec3(Vec2 position) { return {position.x, position.y}; }

// An axis-aligned rectangular obstacle.
inline maps::Obstacle block(maps::Position low, maps::Position high) {
    return {{maps::rectangle(low, high)}, {}};
}

// A rectangular floor with one corner at the origin.
inline maps::Level room(double width, double height, std::vector<maps::Obstacle> obstacles = {}) {
    return {{maps::rectangle({0, 0}, {width, height})}, std::move(obstacles)};
}

// Rotates the floors and obstacles about the origin by `angle` radians, and then shifts them. Marks
// are not moved.
maps::Level transformed(maps::Level level, double angle, Vec2 shift = {});

// Reads maps/samples/keep.geojson, without its marks.
maps::Level sample_level();

// A room 20 by 20 with random obstacles that overlap, touch, repeat, cross themselves or have no
// width. For even seeds their coordinates are whole numbers, so that many points are collinear.
maps::Level dirty_level(std::uint64_t seed);

// A grid of `side` by `side` unit cells, each of which is blocked with the probability `blocked`.
maps::Level noise_level(std::uint64_t seed, int side, double blocked);

// A path that owns its corners, unlike `Path`, which points into the caller's buffer.
struct FoundPath {
    Status status = Status::off_mesh;
    double length = 0;
    std::vector<Vec3> corners;
};

// Finds a path on the map's first profile, with a new `Pathfinder`.
FoundPath path_on(const Map& map, const Query& query);

// A GoogleMock matcher for a position within `tolerance` of `wanted`.
inline auto is_near(Vec3 wanted, double tolerance = 1e-5) {
    return testing::ResultOf([wanted](Vec3 got) { return distance(got, wanted); },
                             testing::Le(tolerance));
}

// Calls the action, and returns the message of the InputError that it throws, or "no complaint" if
// it throws none.
template <class Action> std::string complaint_of(Action action) {
    try {
        action();
    } catch (const maps::InputError& error) {
        return error.what();
    }
    return "no complaint";
}

} // namespace taut::test
