#pragma once

#include "base/place.hpp"
#include "mesh/locate.hpp"

namespace taut {

// The floor that a shape stands on, as all heights within reach of a plane. In grid units.
// The default one, which is a flat level's, holds every height.
struct Storey {
    Place centre;
    Vec2 slope;
    double reach = std::numeric_limits<double>::infinity();

    [[nodiscard]] Band band_at(Vec2 position) const {
        return {centre.height + dot(slope, position - centre.plan), reach};
    }
    [[nodiscard]] bool holds(Place place) const { return band_at(place.plan).holds(place.height); }
};

// A few of a shape's points, which stand for them all.
struct Feet {
    static constexpr std::size_t capacity = 16;

    std::array<Place, capacity> places;
    std::size_t count = 0;

    template <class PlaceAt>
    Feet(std::size_t point_count, PlaceAt place_at) : count(std::min(point_count, capacity)) {
        for (std::size_t i = 0; i < count; ++i) places[i] = place_at(i * point_count / count);
    }
};

// Follows the ground for `margin` round each foot. A foot is on the ground that it would be in the
// way on: from an agent's height below it to half that above.
Storey storey_under(const Mesh& mesh, const Feet& feet, double margin);

} // namespace taut
