#pragma once

// A PNG or an SVG that is being drawn with Cairo, in Taut's inks. Positions are in pixels. The two
// views of a level, from above and from an angle, say where each shape goes.

#include "runtime/internal/geometry.hpp"
#include "tools/pictures/picture.hpp"

#include <cairo.h>

#include <memory>
#include <vector>

namespace taut::tools {

constexpr std::uint32_t background_colour = 0x2B3445; // Everything that is not floor.

// Consecutive shapes of one ink are gathered into one path and drawn together, so that antialiasing
// leaves no seams between triangles. Labels are drawn last, on top of everything else.
class Canvas {
public:
    // `size_scale` multiplies the size of all pens and text. Some pens also thin out on a level
    // that has many vertices.
    Canvas(PictureFormat format, Point size, double size_scale, std::uint32_t vertex_count);
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas() = default;

    // Covers the picture with an image of 0xRRGGBB values, row by row.
    void image(std::span<const std::uint32_t> colours, Point size, int pixels_per_pixel);
    void triangle(const std::array<Vec2, 3>& corners, Ink ink);
    // Fills triangles at once, in a colour that is no ink's.
    void fill(std::span<const std::array<Vec2, 3>> triangles, std::uint32_t colour);
    // A faint line stands for one that is behind something.
    void line(Vec2 from, Vec2 to, Ink ink, bool is_faint = false);
    // A radius of 0 asks for a dot of the pen's own size.
    void disc(Vec2 centre, double radius, Ink ink);
    // A label that would cover an earlier one moves down by a line or two. If it still would, it is
    // left out.
    void label(Vec2 centre, std::string_view name, Ink ink);

    // Returns the bytes of the file. Throws std::runtime_error if Cairo has failed.
    std::string finish();

    struct Label {
        Vec2 pixel; // The middle of the text's baseline.
        std::string text;
        std::uint32_t colour = 0;
    };

private:
    enum class Style : std::uint8_t { filled, stroked, faint };

    [[nodiscard]] double pen_size() const;
    [[nodiscard]] double text_size() const;
    void begin_shape(Ink ink, Style style);
    void add_triangle_path(const std::array<Vec2, 3>& corners);
    void flush();

    bool is_svg_;
    std::string bytes_;
    std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> surface_;
    std::unique_ptr<cairo_t, void (*)(cairo_t*)> cairo_;
    double size_scale_;
    double density_scale_;
    Ink ink_ = Ink::padding; // These two are those of the current batch.
    Style style_ = Style::filled;
    int line_count_ = 0; // The number of lines in the batch.
    Vec2 last_end_; // Where the last line ended. A line that starts there continues the stroke.
    std::vector<Label> labels_;
};

} // namespace taut::tools
