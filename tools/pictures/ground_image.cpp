#include "tools/pictures/ground_image.hpp"

#include "tools/ground/ground_faces.hpp"

namespace taut::tools {
namespace {

// A picture with a longer side than this is not oversampled, which bounds the memory.
constexpr int max_oversampled_size = 4096;
// The most faces to draw for one of the mesh's triangles. It trades time against accuracy.
constexpr std::size_t max_drawn_faces = 256;
// A floor is drawn this many of the agent's heights thick, with sides this much darker.
constexpr double floor_thickness = 0.2;
constexpr double side_brightness = 0.62;

// From the lowest ground to the highest. They are pale, so that paths and links show on them.
constexpr std::array<std::uint32_t, 5> height_tints{0x8FB8C9, 0xA9D3B4, 0xE4E6AC, 0xF6CE9E,
                                                    0xFDF3EC};

// A colour's red, green and blue are held as x, y and z, from 0 to 255.
Vec3 channels_of(std::uint32_t colour) {
    const auto channel = [&](int shift) { return static_cast<double>((colour >> shift) & 0xFFU); };
    return {channel(16), channel(8), channel(0)};
}

std::uint32_t colour_of(Vec3 channels) {
    const auto byte = [](double value) {
        return static_cast<std::uint32_t>(std::clamp(value, 0.0, 255.0));
    };
    return byte(channels.x) << 16 | byte(channels.y) << 8 | byte(channels.z);
}

std::uint32_t tint_at(double fraction) {
    const double place = std::clamp(fraction, 0.0, 1.0) * (height_tints.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), height_tints.size() - 2);
    const Vec3 low = channels_of(height_tints[below]);
    return colour_of(low + (channels_of(height_tints[below + 1]) - low) *
                               (place - static_cast<double>(below)));
}

} // namespace

std::uint32_t shaded(std::uint32_t colour, std::span<const Place> corners) {
    // The light comes from above and to one side. A face that it misses keeps half its brightness.
    constexpr Vec3 light_direction{0.55, 0.25, 1};
    constexpr double ambient = 0.5;
    const Vec3 a = from_z_up(corners[1], Up::z) - from_z_up(corners[0], Up::z);
    const Vec3 b = from_z_up(corners[2], Up::z) - from_z_up(corners[0], Up::z);
    const Vec3 normal{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    const double light =
        length(normal) > 0 ? std::min(1.0, std::abs(dot(normal, light_direction)) / length(normal))
                           : 1;
    return colour_of(channels_of(colour) * std::lerp(ambient, 1.0, light));
}

GroundImage::GroundImage(const Profile& profile, const Camera& camera, Point size,
                         std::uint32_t background, double ceiling)
    : oversampling_(std::max(size.x, size.y) > max_oversampled_size ? 1 : 2),
      size_{size.x * oversampling_, size.y * oversampling_}, camera_(camera), ceiling_(ceiling),
      // Seen from a low angle, a small error in height is a large one in depth.
      depth_tolerance_((profile.climb() + profile.height() / 8 + 2 / camera.scale) /
                       std::cos(camera.tilt)),
      colours_(index_of({0, size_.y}), background),
      depths_(colours_.size(), std::numeric_limits<float>::infinity()) {
    camera_.scale *= oversampling_;
    camera_.focus_pixel = camera_.focus_pixel * oversampling_;
    const double lowest = to_z_up(profile.bounds().low, profile.up()).height;
    const double highest = std::min(to_z_up(profile.bounds().high, profile.up()).height, ceiling);
    const double range = std::max(highest - lowest, profile.height());
    const auto draw_tinted = [&](const std::array<Place, 3>& corners, double brightness) {
        std::array<Vec3, 3> colours;
        std::ranges::transform(corners, colours.begin(), [&](Place corner) {
            return channels_of(shaded(tint_at((corner.height - lowest) / range), corners)) *
                   brightness;
        });
        draw(corners, colours);
    };
    const auto beneath = [&](Place top) {
        return Place{top.xy, top.height - floor_thickness * profile.height()};
    };
    for (const GroundFace& face : ground_faces_of(profile.data(), max_drawn_faces)) {
        draw_tinted(face.corners, 1);
        for (std::uint32_t i = 0; i < 3; ++i) {
            if ((face.wall_sides >> i & 1U) == 0) continue;
            const Place from = face.corners[i];
            const Place to = face.corners[next_corner(i)];
            draw_tinted({from, to, beneath(to)}, side_brightness);
            draw_tinted({from, beneath(to), beneath(from)}, side_brightness);
        }
    }
    darken_behind_edges(2 * profile.height());
}

// Triangles of the ground may meet in T-junctions, so each is drawn a little too large, to leave no
// pinholes.
void GroundImage::draw(const std::array<Place, 3>& corners, const std::array<Vec3, 3>& colours) {
    constexpr double overdraw_pixels = 0.4;
    std::array<Vec2, 3> at;
    std::ranges::transform(corners, at.begin(),
                           [&](Place corner) { return camera_.pixel_of(corner); });
    const double area = cross(at[1] - at[0], at[2] - at[0]);
    if (area == 0) return;
    const std::array heights{corners[0].height, corners[1].height, corners[2].height};
    std::array<double, 3> depths{};
    std::array<double, 3> least_weights{};
    for (std::uint32_t i = 0; i < 3; ++i) {
        depths[i] = camera_.project(corners[i]).z;
        least_weights[i] = -overdraw_pixels * distance(at[next_corner(i)], at[previous_corner(i)]) /
                           std::abs(area);
    }
    const auto pixels_between = [](std::pair<double, double> ends, int count) {
        return std::pair(static_cast<int>(std::clamp<double>(ends.first - 1, 0, count)),
                         static_cast<int>(std::clamp<double>(ends.second + 2, 0, count)));
    };
    const auto [left, right] = pixels_between(std::minmax({at[0].x, at[1].x, at[2].x}), size_.x);
    const auto [top, bottom] = pixels_between(std::minmax({at[0].y, at[1].y, at[2].y}), size_.y);
    for (int y = top; y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
            const Vec2 centre{x + 0.5, y + 0.5};
            std::array<double, 3> weights{};
            for (std::uint32_t i = 0; i < 3; ++i)
                weights[i] =
                    cross(at[next_corner(i)] - centre, at[previous_corner(i)] - centre) / area;
            if (!std::ranges::equal(weights, least_weights, std::greater_equal<>())) continue;
            for (double& weight : weights) weight = std::max(weight, 0.0);
            const auto blend = [&](const auto& values) {
                return (values[0] * weights[0] + values[1] * weights[1] + values[2] * weights[2]) /
                       (weights[0] + weights[1] + weights[2]);
            };
            const std::size_t index = index_of({x, y});
            const auto depth = static_cast<float>(blend(depths));
            if (depth >= depths_[index] || blend(heights) > ceiling_) continue;
            depths_[index] = depth;
            colours_[index] = colour_of(blend(colours));
        }
    }
}

// Ground that passes behind a nearer floor darkens towards that floor's edge, as in screen-space
// ambient occlusion. The full effect takes a gap of `depth_range`.
void GroundImage::darken_behind_edges(double depth_range) {
    constexpr double max_darkening = 0.7;
    constexpr int rings = 4;
    constexpr int ring_spacing_divisor = 350; // Of the image's longer side.
    constexpr std::array<Point, 4> directions{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
    const int spacing = 1 + std::max(size_.x, size_.y) / ring_spacing_divisor;
    const auto depth_at = [&](Point pixel) {
        return depths_[index_of(
            {std::clamp(pixel.x, 0, size_.x - 1), std::clamp(pixel.y, 0, size_.y - 1)})];
    };
    for (Point pixel; pixel.y < size_.y; ++pixel.y) {
        for (pixel.x = 0; pixel.x < size_.x; ++pixel.x) {
            const double depth = depth_at(pixel);
            if (std::isinf(depth)) continue;
            double cover = 0;
            for (int i = 0; i < 4 * rings; ++i) {
                const Point direction = directions[static_cast<std::size_t>(i % 4)];
                const int reach = (1 + i / 4) * spacing;
                const Point offset{direction.x * reach, direction.y * reach};
                // On a plane, one side is as much nearer as the other is farther.
                const auto [nearer, farther] =
                    std::minmax({depth_at(pixel + offset), depth_at(pixel - offset)});
                const double slope = std::clamp(farther - depth, 0.0, reach * 3 / camera_.scale);
                cover += std::clamp((depth - nearer - slope) / depth_range, 0.0, 1.0) / (4 * rings);
            }
            std::uint32_t& colour = colours_[index_of(pixel)];
            colour = colour_of(channels_of(colour) * (1 - max_darkening * cover));
        }
    }
}

bool GroundImage::hides(Place place) const {
    if (place.height > ceiling_) return true;
    const auto [x, y, depth] = camera_.project(place);
    return x >= 0 && y >= 0 && x < size_.x && y < size_.y &&
           depths_[index_of({static_cast<int>(x), static_cast<int>(y)})] < depth - depth_tolerance_;
}

} // namespace taut::tools
