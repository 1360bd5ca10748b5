#pragma once

#include "taut/marks.hpp"
#include "taut/vec3.hpp"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

namespace taut {

struct ProfileData;

// A piece of ground whose points all reach each other on foot, with every door open. Numbered from
// 0.
enum class Island : std::uint32_t {};

struct Bounds {
    Vec3 low;
    Vec3 high;
};

struct Ray {
    bool blocked = false;
    Vec3 end;    // The target, or where a wall stopped the ray.
    Vec3 normal; // Of that wall, pointing into free space.
};

struct ProfileCounts {
    std::uint32_t vertices = 0;
    std::uint32_t triangles = 0;
    std::uint32_t islands = 0;
    std::uint32_t nodes = 0;
    std::uint32_t core_nodes = 0; // Nodes that no shortcut skips.
    std::uint32_t edges = 0;
    std::uint32_t shortcuts = 0;
};

// The points of a line. If they did not all fit, `count` is more than `points` holds.
struct Polyline {
    std::span<Vec3> points;
    std::size_t count = 0;
};

// If they did not all fit, `count` is more than `regions` holds.
struct RegionList {
    std::span<RegionId> regions;
    std::size_t count = 0;
};

struct Path;
struct TacticsNode;

// The ground open to the centre of an agent of one size, and the queries that need no search.
// All are safe on any thread. A point within `snap_distance` of the ground as seen from above,
// and within half of `height` up or down, counts as the nearest point on it; one farther off gives
// no result. Every point returned is on the ground.
class TAUT_API Profile {
public:
    Profile() = default;
    explicit Profile(const ProfileData& data) : data_(&data) {}

    friend bool operator==(Profile, Profile) = default;

    // Empty unless the settings listed profiles.
    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] Marks marks() const;
    // The first node is the root.
    [[nodiscard]] std::span<const TacticsNode> tactics() const;

    [[nodiscard]] double radius() const;
    // The agent's height and its highest step. Both are 0 on a flat level.
    [[nodiscard]] double height() const;
    [[nodiscard]] double climb() const;
    [[nodiscard]] bool is_flat() const;
    [[nodiscard]] Up up() const;
    [[nodiscard]] double snap_distance() const;
    [[nodiscard]] ProfileCounts counts() const;
    // A buffer of this size holds any path that has no `via`.
    [[nodiscard]] std::size_t most_corners() const;
    // Holds the ground and the walls round it.
    [[nodiscard]] Bounds bounds() const;
    // As seen from above, like every length.
    [[nodiscard]] double area() const;
    // 0 if there is no such island.
    [[nodiscard]] double area(Island island) const;

    [[nodiscard]] std::optional<Island> island_at(Vec3 point) const;
    // Locates both points and compares two numbers: nothing is searched.
    [[nodiscard]] bool same_island(Vec3 a, Vec3 b) const;

    // The smallest that holds the point. Off the ground, it goes by the shapes as they were drawn.
    [[nodiscard]] RegionId region_at(Vec3 point) const;
    [[nodiscard]] std::optional<TerrainId> terrain_at(Vec3 point) const;
    // The profile's own rate. 0 if there is no such terrain.
    [[nodiscard]] double rate_of(TerrainId terrain) const;
    // The smallest region at each part of a path in turn, again if it comes back. Nothing if this
    // is not a path on this ground, with all its links listed.
    [[nodiscard]] std::optional<RegionList> regions_along(const Path& path,
                                                          std::span<RegionId> buffer) const;

    // The ground's height, along the up axis.
    [[nodiscard]] std::optional<double> height_at(Vec3 point) const;
    // The corners of a path with no links, or of its part between two, and enough points between
    // them that its legs keep to slopes and steps. Nothing if the corners are not a path on this
    // ground.
    [[nodiscard]] std::optional<Polyline> follow_ground(std::span<const Vec3> corners,
                                                        std::span<Vec3> buffer) const;

    // On any floor.
    [[nodiscard]] std::optional<Vec3>
    nearest_point(Vec3 point, double within = std::numeric_limits<double>::infinity()) const;

    // Goes straight along the ground until a wall is in the way. Grazing one does not count.
    [[nodiscard]] std::optional<Ray> raycast(Vec3 from, Vec3 to) const;

    // Goes towards `to`, sliding along walls for as long as that brings it nearer.
    [[nodiscard]] std::optional<Vec3> move(Vec3 from, Vec3 to) const;

    // Uniform by area. The same seed gives the same point, and a counter makes good seeds.
    [[nodiscard]] Vec3 random_point(std::uint64_t seed) const;
    [[nodiscard]] std::optional<Vec3> random_point(std::uint64_t seed, Island island) const;

    // For Taut's own tools: the type is not public.
    [[nodiscard]] const ProfileData& data() const { return *data_; }

private:
    const ProfileData* data_ = nullptr;
};

} // namespace taut
