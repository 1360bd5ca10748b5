#include "tools/pictures/camera.hpp"

#include "runtime/internal/geometry.hpp"

#include <algorithm>

namespace taut::tools {

Vec3 Camera::project(Place place) const {
    const Vec2 plan = rotate(place.xy - focus.xy, {std::cos(yaw), std::sin(yaw)});
    const double ahead = is_y_down ? -plan.y : plan.y;
    const double rise = place.height - focus.height;
    return {focus_pixel.x + scale * plan.x,
            focus_pixel.y - scale * (ahead * std::cos(tilt) + rise * std::sin(tilt)),
            ahead * std::sin(tilt) - rise * std::cos(tilt)};
}

Vec2 Camera::pixel_of(Place place) const {
    const Vec3 projected = project(place);
    return {projected.x, projected.y};
}

Place Camera::place_at(Vec2 pixel) const {
    const double ahead = (focus_pixel.y - pixel.y) / scale / std::cos(tilt);
    const Vec2 plan{(pixel.x - focus_pixel.x) / scale, is_y_down ? -ahead : ahead};
    return {focus.xy + rotate(plan, {std::cos(yaw), -std::sin(yaw)}), focus.height};
}

void Camera::pan(Vec2 pixels) { focus = place_at(focus_pixel - pixels); }

void Camera::zoom(double factor, Vec2 pixel) {
    // In pixels per level unit. The limits only keep the scale positive and finite.
    constexpr double min_scale = 1e-9;
    constexpr double max_scale = 1e12;
    const Place anchor = place_at(pixel);
    scale = std::clamp(scale * factor, min_scale, max_scale);
    pan(pixel - pixel_of(anchor));
}

void Camera::orbit(Vec2 pixels) {
    constexpr double radians_per_pixel = 0.006;
    // In radians. It is short of horizontal, where `place_at` would divide by zero.
    constexpr double max_tilt = 1.5;
    yaw += pixels.x * radians_per_pixel;
    tilt = std::clamp(tilt - pixels.y * radians_per_pixel, 0.0, max_tilt);
}

void Camera::fit(Place low, Place high, Vec2 viewport_size) {
    // The box reaches this fraction of the viewport from its middle, which leaves a small margin.
    constexpr double half_fill = 0.46;
    constexpr double min_half_size = 1e-9; // Avoids dividing by zero for a box with no size.
    focus = lerp(low, high, 0.5);
    // Measure the projected box at a scale of 1. It is symmetric about the focus, so four of its
    // eight corners are enough.
    scale = 1;
    Vec2 half_size{min_half_size, min_half_size};
    for (const Vec2 plan : {low.xy, Vec2{low.xy.x, high.xy.y}}) {
        for (const double height : {low.height, high.height}) {
            const Vec2 offset = pixel_of({plan, height}) - focus_pixel;
            half_size = {std::max(half_size.x, std::abs(offset.x)),
                         std::max(half_size.y, std::abs(offset.y))};
        }
    }
    scale = half_fill * std::min(viewport_size.x / half_size.x, viewport_size.y / half_size.y);
}

} // namespace taut::tools
