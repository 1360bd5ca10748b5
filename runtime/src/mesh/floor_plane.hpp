#pragma once

// Decides which floor of a 3D level a shape, such as an obstacle or a door, stands on. The shape's
// outline is 2D, so without this it would affect every floor above and below it as well. The floor
// is approximated by a plane, fitted to the ground under the shape, with a band of heights round
// it.

#include "base/place.hpp"
#include "mesh/locate.hpp"

namespace taut {

// A floor, as all heights within `half_height` of a plane, in grid units. The default value
// contains every height, and is the one used on a flat level.
struct FloorPlane {
    Place centre; // A point on the plane.
    Vec2 slope;   // The gain in height for each unit of x, and of y.
    double half_height = std::numeric_limits<double>::infinity();
    // How far the middle of the band is above the plane. See mesh/floor_band.hpp.
    double band_lift = 0;

    friend bool operator==(const FloorPlane&, const FloorPlane&) = default;

    [[nodiscard]] double height_at(Vec2 position) const {
        return centre.height + dot(slope, position - centre.xy);
    }
    [[nodiscard]] HeightBand band_at(Vec2 position) const {
        return {height_at(position) + band_lift, half_height};
    }
    [[nodiscard]] bool contains(Place place) const {
        return band_at(place.xy).contains(place.height);
    }
    // Looking up the ground's height is slow, and is needless if every height will do.
    [[nodiscard]] bool is_unbounded() const { return std::isinf(half_height); }
    [[nodiscard]] bool contains(const Mesh& mesh, Location at) const {
        return is_unbounded() || contains(place_of(mesh, at));
    }
};

// Up to `capacity` places, spread round a shape's outline, which represent the shape when its floor
// is fitted. They include places along the sides, because the outline's points alone would miss a
// ramp that the shape reaches right across.
struct OutlineSamples {
    static constexpr std::size_t capacity = 16;

    std::array<Place, capacity> places;
    std::size_t count = 0;

    // `place_at(i)` returns point i of the outline. If there are too many points, an evenly spaced
    // selection is used.
    template <class PlaceAt> OutlineSamples(std::size_t point_count, PlaceAt place_at) {
        const std::size_t corners = std::min(point_count, capacity);
        const std::size_t per_side = corners > 1 ? capacity / corners : 1;
        const auto corner = [&](std::size_t i) {
            return place_at(i % corners * point_count / corners);
        };
        for (; count < corners * per_side; ++count) {
            // A shape of two points is a line, traced there and back. Shift the samples on the way
            // back by half a step, so that they do not repeat those of the way there.
            const double step = static_cast<double>(count % per_side) +
                                (corners == 2 && count > per_side ? 0.5 : 0);
            places[count] = lerp(corner(count / per_side), corner(count / per_side + 1),
                                 step / static_cast<double>(per_side));
        }
    }
};

// Fits a plane to the ground under an outline, and within `margin` grid units of its samples. Each
// sample is matched to ground on which the shape would obstruct an agent: from an agent's height
// below the sample to half that height above it.
FloorPlane floor_plane_under(const Mesh& mesh, const OutlineSamples& outline, double margin);

} // namespace taut
