#pragma once

// The orthographic camera of pictures and of the viewer. It converts between positions in the level
// and pixels, for both drawing and picking, and it pans, zooms and orbits.

#include "runtime/internal/geometry.hpp"

#include <array>

namespace taut::tools {

// Positions are in level units, with the height kept apart. Pixels count from the window's top
// left.
struct Camera {
    Place focus;            // The point that the camera looks at and orbits round.
    Vec2 focus_pixel;       // The pixel at which the focus appears.
    double scale = 1;       // Pixels per level unit.
    double yaw = 0;         // The rotation about the up axis, in radians.
    double tilt = 0;        // The angle from looking straight down, in radians.
    bool is_y_down = false; // Whether y grows down the screen, as in a tile map.

    // Returns the pixel as x and y, and the depth as z. Depth is in level units, and grows away
    // from the eye.
    [[nodiscard]] Vec3 project(Place place) const;
    [[nodiscard]] Vec2 pixel_of(Place place) const;
    // Returns the point that a pixel shows on the horizontal plane through the focus.
    [[nodiscard]] Place place_at(Vec2 pixel) const;

    // Moves the view so that the level follows a drag of so many pixels.
    void pan(Vec2 pixels);
    // Multiplies the scale, keeping whatever is under `pixel` in the same place.
    void zoom(double factor, Vec2 pixel);
    // Turns and tilts the view for a drag of so many pixels.
    void orbit(Vec2 pixels);
    // Centres and scales the view so that a box fits in a viewport of the given size in pixels.
    void fit(Place low, Place high, Vec2 viewport_size);
};

} // namespace taut::tools
