#include "c/bridge.hpp"

using namespace taut;
using namespace taut::c;

namespace {

static_assert(TAUT_INK_AGENT == static_cast<int>(Ink::agent));

class Brush final : public Painter {
public:
    explicit Brush(const taut_painter& painter) : painter_(painter) {}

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
        call(painter_.label, ink, std::array{to_c(centre)}, name.data());
    }

private:
    void call(auto callback, Ink ink, const auto& points, auto... more) const {
        if (callback != nullptr)
            callback(painter_.context, points.data(), more..., static_cast<std::int32_t>(ink));
    }

    taut_painter painter_;
};

} // namespace

taut_error taut_paint_level(const taut_profile* profile, const taut_painter* painter,
                            uint32_t layers) {
    if (any_null(profile, painter)) return TAUT_NULL_ARGUMENT;
    Brush brush(*painter);
    paint_level(from_c(profile), brush,
                {(layers & TAUT_LAYER_MESH) != 0, (layers & TAUT_LAYER_NETWORK) != 0,
                 (layers & TAUT_LAYER_MARKS) != 0});
    return TAUT_OK;
}

taut_error taut_paint_path(const taut_path* path, const taut_painter* painter) {
    if (painter == nullptr || !is_whole(path)) return TAUT_NULL_ARGUMENT;
    Brush brush(*painter);
    paint_path(from_c(*path), brush);
    return TAUT_OK;
}

taut_error taut_paint_world(const taut_world* world, const taut_painter* painter) {
    if (any_null(world, painter)) return TAUT_NULL_ARGUMENT;
    Brush brush(*painter);
    world->world.paint(brush);
    return TAUT_OK;
}
