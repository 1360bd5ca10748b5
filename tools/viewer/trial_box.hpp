#pragma once

// A box that the user stands on the level, to see how the map changes round it. It is baked in, as
// a game's builder would bake a building, and is never saved.

#include "bake/parts/part.hpp"

namespace taut::view {

class TrialBox {
public:
    // `centre` is on the floor.
    TrialBox(Place centre, double half_width, Up up) : centre_(centre), half_width_(half_width) {
        constexpr std::array<Vec2, 4> diagonals{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
        maps::Ring ring;
        for (std::size_t i = 0; i < diagonals.size(); ++i) {
            corners_[i] = from_z_up({centre.xy + diagonals[i] * half_width, centre.height}, up);
            ring.push_back({corners_[i].x, corners_[i].y, corners_[i].z});
        }
        part_ = std::make_shared<const bake::Part>(
            bake::Part{.name = "a box", .obstacles = {{{{ring}}}}});
    }

    [[nodiscard]] Place centre() const { return centre_; }
    [[nodiscard]] double half_width() const { return half_width_; }
    [[nodiscard]] const std::array<Vec3, 4>& corners() const { return corners_; }
    [[nodiscard]] const std::shared_ptr<const bake::Part>& part() const { return part_; }

private:
    Place centre_;
    double half_width_;
    std::array<Vec3, 4> corners_;
    std::shared_ptr<const bake::Part> part_;
};

} // namespace taut::view
