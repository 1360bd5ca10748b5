#include "bake/export/picture.hpp"

#include <cairo-svg.h>
#include <cairo.h>

#include <algorithm>
#include <memory>
#include <numbers>
#include <stdexcept>

namespace taut::bake {
namespace {

constexpr std::uint32_t solid_colour = 0x2B3445;

struct Pen {
    std::uint32_t colour = 0;
    double opacity = 1;
    double size = 1;    // A line's width, or a dot's radius.
    bool thins = false; // Whether it gets finer on a crowded level.
};

Pen pen_for(Ink ink) {
    switch (ink) {
    case Ink::padding: return {0xE3D9C3};
    case Ink::ground: return {0xFCFAF4};
    case Ink::mesh: return {0xCBC6B8, 0.8, 0.7, true};
    case Ink::wall: return {0x1B2230, 1, 2.5, true};
    case Ink::edge: return {0x2C7FB8, 0.4, 0.9, true};
    case Ink::node: return {0x1F5F8B, 1, 2, true};
    case Ink::obstacle: return {0x7A4A1E, 1, 3};
    case Ink::trail: return {0x15945A, 0.85, 2};
    case Ink::path: return {0xE4502A, 1, 3.5};
    case Ink::start: return {0xF2A230, 1, 7};
    case Ink::goal: return {0xB3221C, 1, 7};
    case Ink::whisker: return {0x8E5BB5, 0.8, 1};
    case Ink::agent: return {0x15945A, 0.7, 4};
    }
    return {};
}

void set_colour(cairo_t* canvas, std::uint32_t colour, double opacity) {
    const auto channel = [&](int shift) { return ((colour >> shift) & 0xFFU) / 255.0; };
    cairo_set_source_rgba(canvas, channel(16), channel(8), channel(0), opacity);
}

struct View {
    Vec2 centre;
    Vec2 size; // In pixels.
    Vec2 scale;

    [[nodiscard]] Vec2 pixel(Vec2 position) const {
        return size / 2 +
               Vec2{(position.x - centre.x) * scale.x, (position.y - centre.y) * scale.y};
    }
};

View view_of(Bounds bounds, const PictureOptions& options) {
    const Vec2 extent = bounds.high - bounds.low;
    const double margin = options.size * 0.02;
    const double scale = (options.size - 2 * margin) / std::max(extent.x, extent.y);
    return {(bounds.low + bounds.high) / 2,
            {std::round(extent.x * scale + 2 * margin), std::round(extent.y * scale + 2 * margin)},
            {scale, options.y_down ? scale : -scale}};
}

// Shapes of one ink are gathered and drawn together, so that no seams show between triangles.
class CairoPainter final : public Painter {
public:
    CairoPainter(cairo_t* canvas, View view, double weight, double fineness)
        : canvas_(canvas), view_(view), weight_(weight), fineness_(fineness) {}

    void triangle(Vec2 a, Vec2 b, Vec2 c, Ink ink) override {
        start(ink, true);
        add(cairo_move_to, a);
        add(cairo_line_to, b);
        add(cairo_line_to, c);
        cairo_close_path(canvas_);
    }

    void line(Vec2 a, Vec2 b, Ink ink) override {
        // Cairo slows with the square of the crossings in one stroke.
        constexpr int most_lines = 256;
        if (lines_ == most_lines) flush();
        start(ink, false);
        if (lines_++ == 0 || a != last_end_) add(cairo_move_to, a);
        add(cairo_line_to, b);
        last_end_ = b;
    }

    void disc(Vec2 centre, double radius, Ink ink) override {
        start(ink, true);
        const Vec2 pixel = view_.pixel(centre);
        cairo_new_sub_path(canvas_);
        cairo_arc(canvas_, pixel.x, pixel.y,
                  radius > 0 ? std::max(radius * view_.scale.x, 1.0) : pen_size(), 0,
                  2 * std::numbers::pi);
    }

    void flush() {
        set_colour(canvas_, pen_for(ink_).colour, pen_for(ink_).opacity);
        cairo_set_line_width(canvas_, pen_size());
        fills_ ? cairo_fill(canvas_) : cairo_stroke(canvas_);
        lines_ = 0;
    }

private:
    [[nodiscard]] double pen_size() const {
        const Pen pen = pen_for(ink_);
        return pen.size * weight_ * (pen.thins ? fineness_ : 1);
    }

    void start(Ink ink, bool fills) {
        if (ink != ink_ || fills != fills_) flush();
        ink_ = ink;
        fills_ = fills;
    }

    void add(void (*to)(cairo_t*, double, double), Vec2 position) {
        const Vec2 pixel = view_.pixel(position);
        to(canvas_, pixel.x, pixel.y);
    }

    cairo_t* canvas_;
    View view_;
    double weight_;
    double fineness_;
    Ink ink_ = Ink::padding;
    bool fills_ = true;
    int lines_ = 0;
    Vec2 last_end_;
};

cairo_status_t append(void* text, const unsigned char* bytes, unsigned count) {
    static_cast<std::string*>(text)->append(bytes, bytes + count);
    return CAIRO_STATUS_SUCCESS;
}

void check(cairo_status_t status) {
    if (status != CAIRO_STATUS_SUCCESS) {
        throw std::runtime_error(std::string("cannot draw the picture: ") +
                                 cairo_status_to_string(status));
    }
}

} // namespace

std::string picture_of(const Profile& profile, const PictureOptions& options,
                       const std::function<void(Painter&)>& paint) {
    const View view = view_of(profile.bounds(), options);
    const bool is_svg = options.format == PictureFormat::svg;
    std::string bytes;
    const std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> surface(
        is_svg ? cairo_svg_surface_create_for_stream(append, &bytes, view.size.x, view.size.y)
               : cairo_image_surface_create(CAIRO_FORMAT_RGB24, static_cast<int>(view.size.x),
                                            static_cast<int>(view.size.y)),
        cairo_surface_destroy);
    if (is_svg) cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PX);
    const std::unique_ptr<cairo_t, void (*)(cairo_t*)> canvas(cairo_create(surface.get()),
                                                              cairo_destroy);
    set_colour(canvas.get(), solid_colour, 1);
    cairo_paint(canvas.get());
    cairo_set_line_cap(canvas.get(), CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(canvas.get(), CAIRO_LINE_JOIN_ROUND);

    const double fineness = std::clamp(std::sqrt(500.0 / profile.counts().vertices), 0.1, 1.0);
    CairoPainter painter(canvas.get(), view,
                         static_cast<double>(options.size) / PictureOptions{}.size, fineness);
    paint(painter);
    painter.flush();
    check(cairo_status(canvas.get()));
    if (!is_svg) check(cairo_surface_write_to_png_stream(surface.get(), append, &bytes));
    cairo_surface_finish(surface.get());
    check(cairo_surface_status(surface.get()));
    return bytes;
}

} // namespace taut::bake
