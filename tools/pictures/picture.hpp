#pragma once

// Renders a level as a PNG or an SVG, using Cairo. It supplies the `Painter`, and the
// caller decides what to draw with it. `taut render` and the benchmark report use it.

#include "taut/painter.hpp"

#include <functional>
#include <limits>
#include <string>

namespace taut::tools {

enum class PictureFormat : std::uint8_t { png, svg };

struct PictureOptions {
    PictureFormat format = PictureFormat::png;
    int size = 1400;     // The length of the longer side, in pixels.
    bool y_down = false; // Whether y grows down the picture, as in a tile map.
    // A 3D level is seen from this many degrees off straight down, and turned by `yaw` degrees.
    // With a tilt of 0 its floors get a panel each. A flat level is always seen from above.
    double tilt = 50;
    double yaw = 30;
    // From an angle, ground that is higher than this is cut away, to show what is under a roof.
    double below = std::numeric_limits<double>::infinity();

    [[nodiscard]] bool is_angled_for(const Profile& profile) const {
        return !profile.is_flat() && tilt > 0;
    }
};

// Returns the bytes of an image file that shows whatever `paint` draws, framed to fit the profile's
// ground. Throws std::runtime_error
// if Cairo fails.
std::string render_picture(const Profile& profile, const PictureOptions& options,
                           const std::function<void(Painter&)>& paint);

// Draws a drop or a jump that a path takes, along its arc. `paint_path` leaves a gap at each link,
// and an authored one stays a gap, since it may be a teleporter.
void paint_link_taken(const Profile& profile, LinkId link, Painter& painter);

} // namespace taut::tools
