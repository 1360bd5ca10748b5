#pragma once

// Draw lists for the viewer: arrays of coloured vertices that a graphics library can draw as they
// are. The level's lists are built once for each bake, with one for each layer that the user can
// hide. Things that move get a new list every frame. Nothing here calls OpenGL; window/canvas.cpp
// does that.

#include "maps/formats.hpp"
#include "taut/painter.hpp"
#include "tools/pictures/camera.hpp"

#include <optional>

namespace taut::view {

using tools::Camera;

struct DrawVertex {
    // The position as x, y and height, relative to the list's origin. Absolute coordinates would
    // lose precision as floats on a level that is far from (0, 0, 0).
    std::array<float, 3> offset;
    std::array<std::uint8_t, 4> colour; // Red, green, blue and alpha.
};

struct DrawLabel {
    Place place;
    std::string text;
    std::uint32_t colour = 0; // 0xRRGGBB.
};

// Shapes to draw, in level units.
struct DrawList {
    Place origin;
    std::vector<DrawVertex> triangles{}; // Three vertices for each.
    std::vector<DrawVertex> lines{};     // Two vertices for each.
    std::vector<DrawVertex> dots{};
    std::vector<DrawLabel> labels{};

    // Makes a vertex for this list, without adding it.
    [[nodiscard]] DrawVertex make_vertex(Place place, std::uint32_t colour,
                                         double opacity = 1) const;
    [[nodiscard]] Place place_of(const DrawVertex& vertex) const;
};

// A `Painter` that appends every shape to one draw list.
class DrawListPainter final : public Painter {
public:
    DrawListPainter(DrawList& list, Up up) : list_(list), up_(up) {}

    void triangle(Vec3 a, Vec3 b, Vec3 c, Ink ink) override;
    void line(Vec3 a, Vec3 b, Ink ink) override;
    void disc(Vec3 centre, double radius, Ink ink) override;
    void label(Vec3 centre, std::string_view name, Ink ink) override;

private:
    [[nodiscard]] DrawVertex ink_vertex(Place place, Ink ink) const;

    DrawList& list_;
    Up up_;
};

// The layers that the user can show or hide, in drawing order from back to front. `source` is the
// level's input geometry. The user sees the `marks` layer under the name "Regions".
enum class ViewLayer : std::uint8_t { padding, source, ground, islands, mesh, network, marks };
constexpr std::array<const char*, 7> layer_names{"Padding", "Source",  "Ground", "Islands",
                                                 "Mesh",    "Network", "Regions"};

// One draw list for each layer.
struct LevelDrawLists {
    std::array<DrawList, layer_names.size()> layers;

    DrawList& operator[](ViewLayer layer) { return layers[static_cast<std::size_t>(layer)]; }
    const DrawList& operator[](ViewLayer layer) const {
        return layers[static_cast<std::size_t>(layer)];
    }
};

// Builds the draw lists for a baked profile and the level that it was baked from.
LevelDrawLists build_draw_lists(const maps::AnyLevel& level, const Profile& profile);

// Returns the triangles of `ground`, each coloured by whether its middle can be reached from a
// position. The list is empty if the position is off the ground.
DrawList reach_draw_list(const DrawList& ground, Pathfinder& pathfinder, Vec3 from, Up up);

// Returns the point on the list's triangles that a pixel shows, choosing the nearest to the eye.
// Returns nothing if the pixel shows none of them.
std::optional<Place> pick(const DrawList& list, const Camera& camera, Vec2 pixel);

} // namespace taut::view
