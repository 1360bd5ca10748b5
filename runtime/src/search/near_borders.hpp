#pragma once

// The baker spaces the nodes on a border for paths that come from afar. From a point that is much
// nearer to the border than its nodes are to each other, the way through any of them is a detour,
// and the search could choose the wrong route. This finds such borders, so that the search can put
// nodes of its own (Steiner points) on them. Lengths are in grid units.

#include "map/profile_data.hpp"

namespace taut {

// The most borders that get Steiner points for one place.
constexpr std::size_t max_near_borders = 3;

struct NearBorder {
    Location foot;  // The point of the border that is nearest to the place.
    Vec2 direction; // A unit vector along the border.
    // How far the border runs straight from the foot, along `direction` and against it.
    std::array<double, 2> extents{};
    double distance = 0; // From the place to the foot.
    double spacing = 0;  // Between the baked nodes on either side of the foot.

    // The most that crossing at a baked node can add to the length from the place.
    [[nodiscard]] double detour() const {
        return std::sqrt(distance * distance + spacing * spacing / 4) - distance;
    }
};

// Fills `buffer` with the nearest borders whose detour is over `min_detour`, and returns them.
// `visible` must be the nodes that the place sees.
std::span<const NearBorder> find_near_borders(const ProfileData& profile, Point place,
                                              std::span<const std::uint32_t> visible,
                                              double min_detour,
                                              std::span<NearBorder, max_near_borders> buffer);

} // namespace taut
