#include "tools/pictures/angled_view.hpp"

#include "bake/geometry/convex.hpp"
#include "tools/pictures/canvas.hpp"
#include "tools/pictures/ground_image.hpp"
#include "tools/pictures/pens.hpp"

namespace taut::tools {
namespace {

struct Framing {
    Camera camera;
    Point size;
};

// Fits the picture round the ground as it is seen, which fills far less than the level's box does.
Framing frame_ground(const ProfileData& data, const PictureOptions& options) {
    constexpr double margin_fraction = 0.03;
    Camera camera;
    camera.focus = data.grid.on_level(place_of_vertex(data.mesh, 0));
    camera.yaw = degrees(options.yaw);
    camera.tilt = degrees(options.tilt);
    camera.is_y_down = options.y_down;
    bake::Cuboid seen;
    for (std::uint32_t vertex = 0; vertex < data.mesh.vertices.size(); ++vertex)
        seen.add({camera.pixel_of(data.grid.on_level(place_of_vertex(data.mesh, vertex)))});
    const DetailMesh& hills = data.mesh.detail_mesh;
    for (std::size_t number = 0; number < hills.triangle_count(); ++number) {
        const DetailTriangle triangle = hills.detail_triangle(number);
        for (const Place corner : bake::convex_of(triangle)) {
            if (locate(data.mesh, corner.xy, {corner.height, hills.climb}))
                seen.add({camera.pixel_of(data.grid.on_level(corner))});
        }
    }
    const Vec2 tight = seen.high.xy - seen.low.xy;
    seen = seen.grown(margin_fraction * std::max(tight.x, tight.y), 0, 0);
    const Vec2 extent = seen.high.xy - seen.low.xy;
    camera.scale = options.size / std::max(extent.x, extent.y);
    camera.focus_pixel = seen.low.xy * -camera.scale;
    return {camera, to_point(extent * camera.scale)};
}

// Draws over the image of the ground, and leaves out what that hides. Paths and trails are what a
// picture is of, so their hidden parts are drawn faintly.
class AngledPainter final : public Painter {
public:
    AngledPainter(Canvas& canvas, const Profile& profile, const Camera& camera,
                  const GroundImage& ground)
        : canvas_(canvas), profile_(profile), camera_(camera), ground_(ground) {}

    void triangle(Vec3 a, Vec3 b, Vec3 c, Ink ink) override {
        if (ink != Ink::ground && !ground_.hides(place_of((a + b + c) / 3)))
            canvas_.triangle({pixel_of(a), pixel_of(b), pixel_of(c)}, ink);
    }

    void line(Vec3 a, Vec3 b, Ink ink) override {
        if (ink == Ink::wall) return; // The image shows the ground's edges already.
        const auto draped =
            is_link(ink) ? std::nullopt : profile_.follow_ground(std::array{a, b}, points_);
        // A path's link and a trail's may start and end on ground that lies under them.
        if (!draped || draped->count > points_.size() ||
            distance(draped->points.back(), b) > profile_.climb() + profile_.radius() ||
            distance(draped->points.front(), a) > profile_.climb() + profile_.radius())
            return straight_line(place_of(a), place_of(b), ink);
        for (std::size_t i = 1; i < draped->points.size(); ++i)
            straight_line(place_of(draped->points[i - 1]), place_of(draped->points[i]), ink);
    }

    void disc(Vec3 centre, double radius, Ink ink) override {
        if (ink == Ink::start || ink == Ink::goal || !ground_.hides(place_of(centre)))
            canvas_.disc(pixel_of(centre), radius * camera_.scale, ink);
    }

    void label(Vec3 centre, std::string_view name, Ink ink) override {
        if (!ground_.hides(place_of(centre))) canvas_.label(pixel_of(centre), name, ink);
    }

private:
    [[nodiscard]] Place place_of(Vec3 position) const { return to_z_up(position, profile_.up()); }
    [[nodiscard]] Vec2 pixel_of(Vec3 position) const {
        return camera_.pixel_of(place_of(position));
    }

    // Cuts a line into runs that are seen and runs that are hidden, to within a pixel or two.
    void straight_line(Place from, Place to, Ink ink) {
        constexpr double max_steps = 10'000;
        const int steps = static_cast<int>(
            std::clamp(distance(camera_.pixel_of(from), camera_.pixel_of(to)) / 2, 1.0, max_steps));
        const auto at = [&](double step) { return lerp(from, to, step / steps); };
        for (int first = 0, end = 0; first < steps; first = end) {
            const bool is_hidden = ground_.hides(at(first + 0.5));
            while (end < steps && ground_.hides(at(end + 0.5)) == is_hidden) ++end;
            if (!is_hidden || ink == Ink::path || ink == Ink::trail)
                canvas_.line(camera_.pixel_of(at(first)), camera_.pixel_of(at(end)), ink,
                             is_hidden);
        }
    }

    // A line that needs more points than this to follow the ground is drawn straight.
    static constexpr std::size_t max_line_points = 4096;

    Canvas& canvas_;
    const Profile& profile_;
    const Camera& camera_;
    const GroundImage& ground_;
    std::vector<Vec3> points_ = std::vector<Vec3>(max_line_points);
};

} // namespace

std::string render_angled_view(const Profile& profile, const PictureOptions& options,
                               const std::function<void(Painter&)>& paint) {
    const auto [camera, size] = frame_ground(profile.data(), options);
    const GroundImage ground(profile, camera, size, background_colour, options.below);
    Canvas canvas(options.format, size, static_cast<double>(options.size) / PictureOptions{}.size,
                  profile.counts().vertices);
    canvas.image(ground.colours(), ground.size(), ground.oversampling());
    AngledPainter painter(canvas, profile, camera, ground);
    paint(painter);
    return canvas.finish();
}

} // namespace taut::tools
