#pragma once

// A loaded profile: everything that was baked for one kind of agent. It is the hub of the runtime's
// read-only data, and the public `Profile` class is a handle to it. Elsewhere it is usually passed
// as `profile`. `Map::load` builds one from each `StoredProfile`, and it never changes afterwards,
// so any number of threads may share it.

#include "map/props.hpp"
#include "map/stored_map.hpp"
#include "mesh/locate.hpp"
#include "taut/allocator.hpp"

#include <optional>

namespace taut {

struct ProfileData {
    Allocator allocator; // The map's, which pathfinders and worlds made from it also use.
    double radius = 0;   // The agent's radius, in the level's units.
    Grid grid;
    Box bounds; // Encloses the unpadded floor if there is one, or else the mesh.
    std::ranges::minmax_result<double> heights{}; // The lowest and highest ground, in grid units.
    Mesh mesh;
    Network network;
    UnpaddedFloor floor;
    const MarkTable* marks = nullptr; // Shared with the map's other profiles.
    MarkOverlay overlay;
    std::string_view name;
    SnapWalls snap_walls;
    TacticsTree tactics{};
    Props props{};
    // Tells a saved world whether this is its profile: the checksum of the map's file, and then the
    // profile's place in the map.
    std::uint64_t fingerprint = 0;

    // How far off the mesh a position may be and still be snapped onto it, in grid units. This is
    // the agent's diameter, with a minimum that covers the rounding error of a position that the
    // game has stored as a float.
    [[nodiscard]] double snap_radius() const {
        constexpr double min_distance = 256.0;
        return std::max(2 * radius / grid.step, min_distance);
    }

    // The farthest that the mesh is from a plain stretch of wall, in grid units. A position that is
    // farther from the mesh is inside a wall, or in a nook that the agent cannot enter.
    [[nodiscard]] double max_padding() const {
        // Rounded corners overshoot the radius, and a 3D level's outline is simplified as well.
        constexpr double flat_radii = 1.04;
        constexpr double solid_radii = 1.15;
        constexpr double rounding = 8; // In grid units.
        return (mesh.is_flat() ? flat_radii : solid_radii) * radius / grid.step + rounding;
    }

    // Returns the band that selects the floor at a height, in grid units. Floors are at least the
    // headroom apart, so the band extends half of that each way.
    [[nodiscard]] HeightBand floor_band_at(double height) const {
        return {height, mesh.detail_mesh.headroom / 2};
    }

    // Returns the nearest location on a place's floor that is within `reach`, and not behind a
    // wall. Both are in grid units. Doors and obstacles are heeded in context/snapping.hpp.
    [[nodiscard]] std::optional<Location> snapped(Place place, double reach) const {
        const auto on_mesh = snap(mesh, place.xy, reach, floor_band_at(place.height), &snap_walls);
        return on_mesh && !props.all.empty() ? outside_props(mesh, props, *on_mesh, reach)
                                             : on_mesh;
    }

    // Converts a position from the public API to a location on the mesh, if there is one near
    // enough.
    [[nodiscard]] std::optional<Location> snapped(Vec3 position) const {
        return snapped(grid.place_of(position), snap_radius());
    }

    [[nodiscard]] std::uint32_t island_of(Location location) const {
        return mesh.triangles[location.triangle].island;
    }

    // A location's place on the ground, in the level's units.
    [[nodiscard]] Place place_on_level(Location location) const {
        return grid.on_level(place_of(mesh, location));
    }

    // Converts a location to a position on the ground, in the level's own axes and units.
    [[nodiscard]] Vec3 position_of(Location location) const {
        if (mesh.is_flat()) return grid.position_of({to_vec(location.point)});
        // Paths bend at vertices, whose heights are stored, so skip the detail mesh for those.
        const Triangle& triangle = mesh.triangles[location.triangle];
        const std::uint32_t i = corner_at(triangle, location.point);
        return grid.position_of(i == none
                                    ? place_of(mesh, location)
                                    : Place{to_vec(location.point),
                                            mesh.detail_mesh.vertex_height(triangle.vertex[i])});
    }

    // Converts a location that was snapped from the position `asked`. If snapping only rounded it
    // to the grid, the caller's own horizontal coordinates are returned, so that a path starts and
    // ends exactly where it was asked to.
    [[nodiscard]] Vec3 position_of(Location location, Vec3 asked) const {
        const Vec2 xy = to_z_up(asked, grid.up).xy;
        const Vec2 error = grid.to_grid(xy) - to_vec(location.point);
        const bool is_same_point = std::abs(error.x) < 0.5 && std::abs(error.y) < 0.5;
        return from_z_up({is_same_point ? xy : grid.to_level(location.point),
                          height_at(mesh, location) * grid.step},
                         grid.up);
    }
};

// Checks a stored profile, and builds its ground: the mesh, the detail mesh, the props and the snap
// walls. The baker uses this to query the ground before there are marks or a network on it. Returns
// nothing if a check fails or memory runs out.
std::optional<ProfileData> build_ground(const StoredProfile& stored, Arena& arena, Arena& scratch);
// Adds the stored network and overlay to a profile that has its ground, or replaces them. `marks`
// must outlive the profile. Returns false if a check fails or memory runs out.
bool add_network_and_marks(ProfileData& profile, const StoredProfile& stored,
                           const MarkTable& marks, Arena& arena, Arena& scratch);
// Builds a whole profile, including its overlay and its tactics. `marks` must outlive the result.
// Returns nothing if a check fails or memory runs out.
std::optional<ProfileData> build_profile(const StoredProfile& stored, const MarkTable& marks,
                                         Arena& arena, Arena& scratch);

} // namespace taut
