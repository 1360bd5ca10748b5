#include "tools/pictures/plan_view.hpp"

#include "tools/pictures/canvas.hpp"
#include "tools/pictures/floor_layers.hpp"
#include "tools/pictures/pens.hpp"

namespace taut::tools {
namespace {

constexpr std::uint32_t silhouette_colour = 0x4A566D; // The other layers' ground.

// Maps level positions to pixels. The picture is a grid of equal panels, filled row by row, and
// each panel shows one floor layer within the bounds of the whole level.
struct PanelGrid {
    Vec2 centre;     // The level position at the middle of each panel.
    Vec2 panel_size; // The size of one panel, in pixels.
    Vec2 scale;      // Pixels per level unit. Its y is negative if y points up the picture.
    std::uint32_t columns = 1;
    std::uint32_t rows = 1;

    [[nodiscard]] Vec2 size() const { return {panel_size.x * columns, panel_size.y * rows}; }

    [[nodiscard]] Vec2 panel_origin(std::uint32_t layer) const {
        const std::uint32_t row = layer / columns;
        return {panel_size.x * (layer % columns), panel_size.y * row};
    }

    [[nodiscard]] Vec2 pixel(Vec2 position, std::uint32_t layer) const {
        return panel_origin(layer) + panel_size / 2 +
               Vec2{(position.x - centre.x) * scale.x, (position.y - centre.y) * scale.y};
    }
};

// Tries every number of columns, and returns the grid in which the level is drawn largest.
PanelGrid choose_panel_grid(const ProfileData& data, std::uint32_t layers,
                            const PictureOptions& options) {
    const Vec2 low = data.grid.to_level(data.bounds.low);
    const Vec2 high = data.grid.to_level(data.bounds.high);
    // The two margins of a panel add up to the level's longer side divided by this.
    constexpr int margin_divisor = 24;
    const double margin = std::max(high.x - low.x, high.y - low.y) / margin_divisor;
    const Vec2 extent = high - low + Vec2{margin, margin};
    PanelGrid best{{}, {}, {}};
    for (std::uint32_t columns = 1; columns <= layers; ++columns) {
        const std::uint32_t rows = (layers + columns - 1) / columns;
        const double scale = options.size / std::max(extent.x * columns, extent.y * rows);
        if (scale <= best.scale.x) continue;
        best = {(low + high) / 2,
                extent * scale,
                {scale, options.y_down ? scale : -scale},
                columns,
                rows};
    }
    return best;
}

// Sends each shape to the panel of the floor that it is on.
class PanelPainter final : public Painter {
public:
    PanelPainter(Canvas& canvas, PanelGrid panels, const FloorLayers& layers)
        : canvas_(canvas), panels_(panels), layers_(layers) {}

    void triangle(Vec3 a, Vec3 b, Vec3 c, Ink ink) override {
        const std::uint32_t layer = layers_.layer_of_face({a, b, c});
        canvas_.triangle({pixel_of(a, layer), pixel_of(b, layer), pixel_of(c, layer)}, ink);
    }

    void line(Vec3 a, Vec3 b, Ink ink) override {
        // A link leaves the ground, so each of its lines is drawn whole, on the nearest floor.
        if (is_link(ink)) {
            const std::uint32_t layer = layers_.layer_at(a);
            return canvas_.line(pixel_of(a, layer), pixel_of(b, layer), ink);
        }
        for (const auto& [from, to, layer] : layers_.split_line(a, b))
            canvas_.line(panels_.pixel(from, layer), panels_.pixel(to, layer), ink);
    }

    void disc(Vec3 centre, double radius, Ink ink) override {
        canvas_.disc(pixel_of(centre, layers_.layer_at(centre)), radius * panels_.scale.x, ink);
    }

    void label(Vec3 centre, std::string_view name, Ink ink) override {
        canvas_.label(pixel_of(centre, layers_.layer_at(centre)), name, ink);
    }

    // Draws the whole level faintly in every panel, to show where each layer lies within it.
    void draw_silhouette(const ProfileData& data) {
        std::vector<std::array<Vec2, 3>> triangles(data.mesh.triangles.size());
        for (std::uint32_t layer = 0; layer < layers_.count(); ++layer) {
            for (std::size_t i = 0; i < triangles.size(); ++i) {
                std::ranges::transform(
                    data.mesh.triangles[i].corner, triangles[i].begin(),
                    [&](Point corner) { return panels_.pixel(data.grid.to_level(corner), layer); });
            }
            canvas_.fill(triangles, silhouette_colour);
        }
    }

private:
    [[nodiscard]] Vec2 pixel_of(Vec3 position, std::uint32_t layer) const {
        return panels_.pixel(layers_.to_plan(position), layer);
    }

    Canvas& canvas_;
    PanelGrid panels_;
    const FloorLayers& layers_;
};

} // namespace

std::string render_plan_view(const Profile& profile, const PictureOptions& options,
                             const std::function<void(Painter&)>& paint) {
    const FloorLayers layers(profile.data());
    const PanelGrid panels = choose_panel_grid(profile.data(), layers.count(), options);
    Canvas canvas(options.format, to_point(panels.size()),
                  static_cast<double>(options.size) / PictureOptions{}.size /
                      std::sqrt(std::max(panels.columns, panels.rows)),
                  profile.counts().vertices);
    PanelPainter painter(canvas, panels, layers);
    if (layers.count() > 1) painter.draw_silhouette(profile.data());
    paint(painter);
    return canvas.finish();
}

} // namespace taut::tools
