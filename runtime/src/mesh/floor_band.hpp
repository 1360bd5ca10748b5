#pragma once

// Widens the band of heights that an obstacle or a door blocks, where a ramp or a stair would
// otherwise climb out of it inside the outline. Queries test the floor only where a leg crosses the
// outline, so such a ramp would be a way in that nothing stops, and that has no way back.

#include "mesh/floor_plane.hpp"
#include "mesh/outline.hpp"

namespace taut {

// Returns `floor_plane` with a band that holds all the ground inside the outline that is joined to
// ground in the band, by a slope or a step. Floors that only pass above or below stay outside it.
FloorPlane with_joined_ground(const Mesh& mesh, Outline outline, FloorPlane floor_plane);

// The band reaches a little more than one step past the ground in it, so that it takes in the next
// tread of a stair. It stops short of the next floor, which is at least the headroom away.
inline double band_margin(const Mesh& mesh) {
    constexpr double margin_per_climb = 1.1;
    constexpr double max_margin_per_headroom = 0.95;
    return std::min(margin_per_climb * mesh.detail_mesh.climb,
                    max_margin_per_headroom * mesh.detail_mesh.headroom);
}

// Whether the band is so tall that it may hold one floor above another. A point of the outline can
// then be several places.
inline bool may_hold_two_floors(const Mesh& mesh, const FloorPlane& floor_plane) {
    return !floor_plane.is_unbounded() &&
           floor_plane.half_height >= mesh.detail_mesh.headroom / 2 + band_margin(mesh);
}

// Cuts the band into layers that hold one floor each, and calls `visit(layer)` with a `FloorPlane`
// for each.
template <class Visit>
void for_each_layer(const Mesh& mesh, const FloorPlane& floor_plane, Visit visit) {
    constexpr double max_layers = 64; // This bounds the work on a damaged map.
    if (!may_hold_two_floors(mesh, floor_plane)) return visit(floor_plane);
    const double count =
        std::min(std::ceil(2 * floor_plane.half_height / mesh.detail_mesh.headroom), max_layers);
    FloorPlane layer = floor_plane;
    layer.half_height /= count;
    for (int i = 0; i < static_cast<int>(count); ++i) {
        layer.band_lift = floor_plane.band_lift + (2 * i + 1 - count) * layer.half_height;
        visit(layer);
    }
}

} // namespace taut
