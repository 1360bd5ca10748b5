#pragma once

// A profile is a map as one size of agent sees it. This header has its properties, and the queries
// that need no search or scratch memory: point location, raycasts, sliding moves and random points.
// They see the baked level alone. `Pathfinder` has queries that also see obstacles and closed
// doors. Lengths are in the level's units.

#include "taut/marks.hpp"
#include "taut/vec3.hpp"

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

namespace taut {

struct ProfileData;

// A connected piece of ground: all of its points can reach each other on foot, with every door
// open. Islands are numbered from 0.
enum class Island : std::uint32_t {};

// An axis-aligned box.
struct Bounds {
    Vec3 low;
    Vec3 high;
};

// The result of `Profile::raycast`.
struct Ray {
    bool blocked = false;
    Vec3 end;    // The target, or where a wall stopped the ray.
    Vec3 normal; // That wall's normal, pointing into free space. Zero unless the ray was blocked.
};

// The sizes of a profile's mesh, and of the network that paths are searched on.
struct ProfileCounts {
    std::uint32_t vertices = 0;
    std::uint32_t triangles = 0;
    std::uint32_t islands = 0;
    std::uint32_t nodes = 0;
    std::uint32_t core_nodes = 0; // Nodes that no shortcut skips.
    std::uint32_t edges = 0;
    std::uint32_t shortcuts = 0;
    std::uint32_t props = 0; // Small holes in open ground, kept out of the mesh and the network.
};

// A list of points, at the front of the caller's buffer. `count` is the size of the whole list,
// which is more than `points` holds if the buffer was too small.
struct Polyline {
    std::span<Vec3> points;
    std::size_t count = 0;
};

// A list of regions, at the front of the caller's buffer. `count` is as in `Polyline`.
struct RegionList {
    std::span<RegionId> regions;
    std::size_t count = 0;
};

struct Path;
struct TacticsNode;

// The ground that is open to the centre of an agent of one size. A `Profile` is a handle that is
// cheap to copy, lasts as long as its map, and is safe on any thread.
//
// Queries snap their points to the ground. A point within `snap_distance` of the ground as seen
// from above, and within half of `height` up or down, counts as the nearest point on it that
// is not behind a wall. Any other point gives no result. Every point that is returned is on the
// ground.
class TAUT_API Profile {
public:
    // A default profile belongs to no map, and may only be assigned to or compared.
    Profile() = default;
    explicit Profile(const ProfileData& data) : data_(&data) {}

    friend bool operator==(Profile, Profile) = default;

    // The name is empty unless the bake's settings listed profiles.
    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] Marks marks() const;
    // The decision tree of this profile's agents. The first node is the root.
    [[nodiscard]] std::span<const TacticsNode> tactics() const;

    // The agent's radius, by which the walls were padded.
    [[nodiscard]] double radius() const;
    // The agent's height and its highest step. Both are 0 on a flat level.
    [[nodiscard]] double height() const;
    [[nodiscard]] double climb() const;
    // Whether the level is 2D, and so has no heights.
    [[nodiscard]] bool is_flat() const;
    [[nodiscard]] Up up() const;
    // How far off the ground a point may be: two radii, or 256 steps of the baker's grid if that is
    // more.
    [[nodiscard]] double snap_distance() const;
    [[nodiscard]] ProfileCounts counts() const;
    // A buffer of this many corners holds any path that has no `via` and meets no run-time
    // obstacle. In a world, use `World::most_corners`.
    [[nodiscard]] std::size_t most_corners() const;
    // A box that holds the ground and the walls round it.
    [[nodiscard]] Bounds bounds() const;
    // The area of the ground. Like every length, it is as seen from above.
    [[nodiscard]] double area() const;
    // The area of one island, or 0 if there is no such island.
    [[nodiscard]] double area(Island island) const;

    [[nodiscard]] std::optional<Island> island_at(Vec3 point) const;
    // Whether both points are on the ground and on one island. Nothing is searched, and links do
    // not count.
    [[nodiscard]] bool same_island(Vec3 a, Vec3 b) const;

    // The smallest region that holds the point. The point is not snapped: off the ground, the
    // regions' shapes are tested as they were drawn.
    [[nodiscard]] RegionId region_at(Vec3 point) const;
    [[nodiscard]] std::optional<TerrainId> terrain_at(Vec3 point) const;
    // The profile's own rate for a terrain, or 0 if there is no such terrain.
    [[nodiscard]] double rate_of(TerrainId terrain) const;
    // Lists the smallest region at each part of a path, in order. A region is listed again if the
    // path comes back to it. Gives nothing if the path does not lie on this profile's ground, or if
    // not all of its links are listed.
    [[nodiscard]] std::optional<RegionList> regions_along(const Path& path,
                                                          std::span<RegionId> buffer) const;

    // The height of the ground at a point, along the up axis.
    [[nodiscard]] std::optional<double> height_at(Vec3 point) const;
    // Copies a path's corners, adding enough points between them that the legs follow slopes and
    // steps. The corners must have no link between them, so pass a path with links one part at a
    // time. Gives nothing if they are not a path on this profile's ground.
    [[nodiscard]] std::optional<Polyline> follow_ground(std::span<const Vec3> corners,
                                                        std::span<Vec3> buffer) const;

    // How far a path's corners lead up and down over the ground, where `Path::length` is as seen
    // from above. Its links are left out, and must be listed. Gives nothing as `follow_ground`
    // does.
    [[nodiscard]] std::optional<double> length_along_ground(const Path& path) const;

    // The nearest point of the ground, on any floor, or nothing if there is none within `within`.
    // Neither the snap distance nor a wall limits this.
    [[nodiscard]] std::optional<Vec3>
    nearest_point(Vec3 point, double within = std::numeric_limits<double>::infinity()) const;

    // Goes straight along the ground from `from` towards `to`, until a wall is in the way. Touching
    // a wall or running along one does not count. Only `from` is snapped, and `to` need only be
    // finite.
    [[nodiscard]] std::optional<Ray> raycast(Vec3 from, Vec3 to) const;

    // Goes from `from` towards `to`, sliding along walls for as long as that brings it nearer, and
    // gives the point where it stops. It is the counterpart of Detour's moveAlongSurface.
    [[nodiscard]] std::optional<Vec3> move(Vec3 from, Vec3 to) const;

    // A random point on the ground, uniform by area. The same seed gives the same point, and a
    // counter makes good seeds.
    [[nodiscard]] Vec3 random_point(std::uint64_t seed) const;
    // A random point on one island, or nothing if there is no such island.
    [[nodiscard]] std::optional<Vec3> random_point(std::uint64_t seed, Island island) const;

    // For Taut's own tools: the type is not public.
    [[nodiscard]] const ProfileData& data() const {
        assert(data_ != nullptr);
        return *data_;
    }

private:
    const ProfileData* data_ = nullptr;
};

} // namespace taut
