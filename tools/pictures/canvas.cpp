#include "tools/pictures/canvas.hpp"

#include "tools/common/escape.hpp"
#include "tools/pictures/pens.hpp"

#include <cairo-svg.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <numbers>
#include <stdexcept>

namespace taut::tools {
namespace {

// Text has a white outline, to be legible on any ground. Its width is the font size over this.
constexpr int halo_divisor = 4;

void set_colour(cairo_t* canvas, std::uint32_t colour, double opacity) {
    const auto channel = [&](int shift) { return ((colour >> shift) & 0xFFU) / 255.0; };
    cairo_set_source_rgba(canvas, channel(16), channel(8), channel(0), opacity);
}

void draw_labels(cairo_t* canvas, const std::vector<Canvas::Label>& labels, double size) {
    cairo_set_font_size(canvas, size);
    cairo_set_dash(canvas, nullptr, 0, 0);
    cairo_set_line_width(canvas, size / halo_divisor);
    for (const auto& [pixel, text, colour] : labels) {
        cairo_text_extents_t extents;
        cairo_text_extents(canvas, text.c_str(), &extents);
        cairo_move_to(canvas, pixel.x - extents.x_advance / 2, pixel.y);
        cairo_text_path(canvas, text.c_str());
        set_colour(canvas, 0xFFFFFF, 1);
        cairo_stroke_preserve(canvas);
        set_colour(canvas, colour, 1);
        cairo_fill(canvas);
    }
}

// Formats labels as SVG text elements. Cairo would write the outlines of the letters, which cannot
// be searched or copied.
std::string format_svg_labels(const std::vector<Canvas::Label>& labels, double size) {
    std::string elements;
    for (const auto& [pixel, text, colour] : labels) {
        elements += fmt::format(
            R"(<text x="{:.1f}" y="{:.1f}" font-family="sans-serif" font-size="{:.1f}" text-anchor="middle" )"
            R"(fill="#{:06x}" stroke="white" stroke-width="{:.1f}" paint-order="stroke">{}</text>)"
            "\n",
            pixel.x, pixel.y, size, colour, size / halo_divisor, escape_markup(text));
    }
    return elements;
}

// Cairo's write callback, which appends to a std::string.
cairo_status_t append_to_string(void* text, const unsigned char* bytes, unsigned count) {
    static_cast<std::string*>(text)->append(bytes, bytes + count);
    return CAIRO_STATUS_SUCCESS;
}

void throw_on_cairo_error(cairo_status_t status) {
    if (status != CAIRO_STATUS_SUCCESS) {
        throw std::runtime_error(std::string("cannot draw the picture: ") +
                                 cairo_status_to_string(status));
    }
}

// Lines thin out on a level with many vertices, so that they do not run together.
double density_scale_for(std::uint32_t vertex_count) {
    constexpr double dense_vertex_count = 500.0;
    constexpr double min_density_scale = 0.1;
    return std::clamp(std::sqrt(dense_vertex_count / vertex_count), min_density_scale, 1.0);
}

} // namespace

Canvas::Canvas(PictureFormat format, Point size, double size_scale, std::uint32_t vertex_count)
    : is_svg_(format == PictureFormat::svg),
      surface_(is_svg_
                   ? cairo_svg_surface_create_for_stream(append_to_string, &bytes_, size.x, size.y)
                   : cairo_image_surface_create(CAIRO_FORMAT_RGB24, size.x, size.y),
               cairo_surface_destroy),
      cairo_(cairo_create(surface_.get()), cairo_destroy), size_scale_(size_scale),
      density_scale_(density_scale_for(vertex_count)) {
    if (is_svg_) cairo_svg_surface_set_document_unit(surface_.get(), CAIRO_SVG_UNIT_PX);
    set_colour(cairo_.get(), background_colour, 1);
    cairo_paint(cairo_.get());
    cairo_set_line_cap(cairo_.get(), CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo_.get(), CAIRO_LINE_JOIN_ROUND);
}

void Canvas::image(std::span<const std::uint32_t> colours, Point size, int pixels_per_pixel) {
    flush();
    const std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> source(
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, size.x, size.y), cairo_surface_destroy);
    throw_on_cairo_error(cairo_surface_status(source.get()));
    // In this format a pixel is 32 bits, so the rows need no padding.
    std::memcpy(cairo_image_surface_get_data(source.get()), colours.data(), colours.size_bytes());
    cairo_surface_mark_dirty(source.get());
    cairo_save(cairo_.get());
    cairo_scale(cairo_.get(), 1.0 / pixels_per_pixel, 1.0 / pixels_per_pixel);
    cairo_set_source_surface(cairo_.get(), source.get(), 0, 0);
    cairo_paint(cairo_.get());
    cairo_restore(cairo_.get());
}

void Canvas::triangle(const std::array<Vec2, 3>& corners, Ink ink) {
    begin_shape(ink, Style::filled);
    add_triangle_path(corners);
}

void Canvas::fill(std::span<const std::array<Vec2, 3>> triangles, std::uint32_t colour) {
    flush();
    for (const auto& corners : triangles) add_triangle_path(corners);
    set_colour(cairo_.get(), colour, 1);
    cairo_fill(cairo_.get());
}

void Canvas::line(Vec2 from, Vec2 to, Ink ink, bool is_faint) {
    // Cairo's time grows with the square of the crossings in one stroke, so batches are kept short.
    constexpr int max_batch_lines = 256;
    if (line_count_ == max_batch_lines) flush();
    begin_shape(ink, is_faint ? Style::faint : Style::stroked);
    if (line_count_++ == 0 || from != last_end_) cairo_move_to(cairo_.get(), from.x, from.y);
    last_end_ = to;
    cairo_line_to(cairo_.get(), to.x, to.y);
}

void Canvas::disc(Vec2 centre, double radius, Ink ink) {
    // A disc is never drawn smaller than this, in pixels, so that it stays visible.
    constexpr double min_radius = 1.0;
    begin_shape(ink, Style::filled);
    cairo_new_sub_path(cairo_.get());
    cairo_arc(cairo_.get(), centre.x, centre.y,
              radius > 0 ? std::max(radius, min_radius) : pen_size() * (ink == Ink::link ? 2 : 1),
              0, 2 * std::numbers::pi);
}

void Canvas::label(Vec2 centre, std::string_view name, Ink ink) {
    // Both are in font sizes. Text is not measured here, so a letter's width is an estimate.
    constexpr double half_letter_width = 0.3;
    constexpr double line_spacing = 1.2;
    constexpr int lines_to_try = 3;
    Vec2 pixel = centre - Vec2{0, text_size() / 2};
    const auto overlaps = [&](const Label& other) {
        return std::abs(other.pixel.y - pixel.y) < text_size() &&
               std::abs(other.pixel.x - pixel.x) <
                   half_letter_width * text_size() *
                       static_cast<double>(name.size() + other.text.size());
    };
    for (int line = 0; line < lines_to_try; ++line, pixel.y += line_spacing * text_size()) {
        if (std::ranges::none_of(labels_, overlaps))
            return labels_.push_back({pixel, std::string(name), pen_for(ink).colour});
    }
}

double Canvas::text_size() const {
    // Both are in pixels. The minimum keeps text legible in a small picture.
    constexpr double min_size = 9.0;
    constexpr int default_size = 18;
    return std::max(min_size, default_size * size_scale_);
}

double Canvas::pen_size() const {
    const Pen pen = pen_for(ink_);
    return pen.size * size_scale_ * (pen.thins_when_dense ? density_scale_ : 1);
}

// Prepares to add a shape, first drawing the current batch if its ink or its style is different.
void Canvas::begin_shape(Ink ink, Style style) {
    if (ink != ink_ || style != style_) flush();
    ink_ = ink;
    style_ = style;
}

void Canvas::add_triangle_path(const std::array<Vec2, 3>& corners) {
    cairo_new_sub_path(cairo_.get());
    for (const Vec2 corner : corners) cairo_line_to(cairo_.get(), corner.x, corner.y);
    cairo_close_path(cairo_.get());
}

// Draws the shapes that have been gathered so far.
void Canvas::flush() {
    constexpr double faint_opacity = 0.4;
    constexpr int dash_widths = 3; // A dash's length, in line widths.
    const bool is_faint = style_ == Style::faint;
    set_colour(cairo_.get(), pen_for(ink_).colour,
               pen_for(ink_).opacity * (is_faint ? faint_opacity : 1));
    cairo_set_line_width(cairo_.get(), pen_size() * (is_faint ? 0.6 : 1));
    const double dash = dash_widths * pen_size();
    cairo_set_dash(cairo_.get(), &dash, ink_ == Ink::link ? 1 : 0, 0);
    style_ == Style::filled ? cairo_fill(cairo_.get()) : cairo_stroke(cairo_.get());
    line_count_ = 0;
}

std::string Canvas::finish() {
    flush();
    if (!is_svg_) draw_labels(cairo_.get(), labels_, text_size());
    throw_on_cairo_error(cairo_status(cairo_.get()));
    if (!is_svg_)
        throw_on_cairo_error(
            cairo_surface_write_to_png_stream(surface_.get(), append_to_string, &bytes_));
    cairo_surface_finish(surface_.get());
    throw_on_cairo_error(cairo_surface_status(surface_.get()));
    if (is_svg_) bytes_.insert(bytes_.rfind("</svg>"), format_svg_labels(labels_, text_size()));
    return std::move(bytes_);
}

} // namespace taut::tools
