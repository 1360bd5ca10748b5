#pragma once

// Draws a 3D level's ground as a camera sees it, with a depth buffer. Cairo has none, and no order
// of drawing is right for floors that wind over each other. The ground is lit from one side, tinted
// by its height, and given a thickness, so that floors stand apart.

#include "runtime/internal/map.hpp"
#include "tools/pictures/camera.hpp"

#include <vector>

namespace taut::tools {

// Returns a triangle's colour, as 0xRRGGBB, under a fixed light. Both of its faces are lit alike.
std::uint32_t shaded(std::uint32_t colour, std::span<const Place> corners);

class GroundImage {
public:
    // `size` is that of the camera's picture, in its pixels. Whatever is higher than `ceiling` is
    // cut away.
    GroundImage(const Profile& profile, const Camera& camera, Point size, std::uint32_t background,
                double ceiling);

    // The image may be finer than the picture, by this factor each way, to smooth its edges.
    [[nodiscard]] int oversampling() const { return oversampling_; }
    [[nodiscard]] Point size() const { return size_; }
    [[nodiscard]] std::span<const std::uint32_t> colours() const { return colours_; } // Row by row.

    // Whether a place is cut away, or ground lies in front of it by more than lines on that ground
    // may be off it.
    [[nodiscard]] bool hides(Place place) const;

private:
    void draw(const std::array<Place, 3>& corners, const std::array<Vec3, 3>& colours);
    void darken_behind_edges(double depth_range);
    [[nodiscard]] std::size_t index_of(Point pixel) const {
        return static_cast<std::size_t>(pixel.y) * static_cast<std::size_t>(size_.x) +
               static_cast<std::size_t>(pixel.x);
    }

    int oversampling_;
    Point size_;
    Camera camera_; // In the image's own pixels.
    double ceiling_;
    double depth_tolerance_;
    std::vector<std::uint32_t> colours_;
    std::vector<float> depths_;
};

} // namespace taut::tools
