// The C API for debug drawing.

#include "c/bridge.hpp"

using namespace taut;
using namespace taut::c;

namespace {

// A `Painter` that forwards each shape to the C callback for it, unless that is null.
class PainterAdapter final : public Painter {
public:
    explicit PainterAdapter(const taut_painter& painter) : painter_(painter) {}

    void triangle(Vec3 a, Vec3 b, Vec3 c, Ink ink) override {
        call(painter_.triangle, ink, std::array{to_c(a), to_c(b), to_c(c)});
    }
    void line(Vec3 a, Vec3 b, Ink ink) override {
        call(painter_.line, ink, std::array{to_c(a), to_c(b)});
    }
    void disc(Vec3 centre, double radius, Ink ink) override {
        call(painter_.disc, ink, std::array{to_c(centre)}, radius);
    }
    void label(Vec3 centre, std::string_view name, Ink ink) override {
        // Labels are the names of marks, which `copy_text` has ended with a zero.
        call(painter_.label, ink, std::array{to_c(centre)}, name.data());
    }

private:
    void call(auto callback, Ink ink, const auto& points, auto... extra_arguments) const {
        if (callback != nullptr)
            callback(painter_.context, points.data(), extra_arguments...,
                     static_cast<std::int32_t>(ink));
    }

    taut_painter painter_;
};

} // namespace

taut_error taut_paint_level(const taut_profile* profile, const taut_painter* painter,
                            uint32_t layers) {
    if (any_null(profile, painter)) return TAUT_NULL_ARGUMENT;
    PainterAdapter adapter(*painter);
    paint_level(from_c(profile), adapter,
                {(layers & TAUT_LAYER_MESH) != 0, (layers & TAUT_LAYER_NETWORK) != 0,
                 (layers & TAUT_LAYER_MARKS) != 0});
    return TAUT_OK;
}

taut_error taut_paint_path(const taut_path* path, const taut_painter* painter) {
    if (const taut_error fault = begin_work(path, painter)) return fault;
    PainterAdapter adapter(*painter);
    paint_path(from_c(*path), adapter);
    return TAUT_OK;
}

taut_error taut_paint_world(const taut_world* world, const taut_painter* painter) {
    if (any_null(world, painter)) return TAUT_NULL_ARGUMENT;
    PainterAdapter adapter(*painter);
    world->world.paint(adapter);
    return TAUT_OK;
}
