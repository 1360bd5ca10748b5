#include "tools/viewer/draw_lists.hpp"

#include "bake/common/position.hpp"
#include "bake/props/cut_ground.hpp"
#include "runtime/internal/map.hpp"
#include "tools/export/polygon_detail.hpp"
#include "tools/pictures/pens.hpp"

#include <numbers>

namespace taut::view {
namespace {

// Returns a triangle's colour under a fixed directional light, so that walls and slopes stand out.
// Both faces of the triangle are lit alike.
std::uint32_t shaded(std::uint32_t colour, std::span<const Place> corners) {
    // The light comes from above and to one side. A face that it misses keeps half its brightness.
    constexpr Vec3 light_direction{0.55, 0.25, 1};
    constexpr double ambient = 0.5;
    constexpr double diffuse = 0.5;
    const auto side = [&](std::size_t i) {
        return Vec3{corners[i].xy.x - corners[0].xy.x, corners[i].xy.y - corners[0].xy.y,
                    corners[i].height - corners[0].height};
    };
    const Vec3 a = side(1);
    const Vec3 b = side(2);
    const Vec3 normal{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    const double light =
        length(normal) > 0 ? std::min(1.0, std::abs(dot(normal, light_direction)) / length(normal))
                           : 1;
    const auto channel = [&](int shift) {
        return static_cast<std::uint32_t>(((colour >> shift) & 0xFFU) * (ambient + diffuse * light))
               << shift;
    };
    return channel(16) | channel(8) | channel(0);
}

void add_face(DrawList& list, const std::array<Place, 3>& corners, std::uint32_t colour) {
    for (const Place corner : corners) list.triangles.push_back(list.make_vertex(corner, colour));
}

// The overloads of `add_source` draw a level's input geometry, according to the kind of level.
void add_source(DrawList& list, const maps::Level& level, Up /*up*/) {
    const auto add = [&](const maps::Line& line, bool is_closed) {
        const std::uint32_t colour = tools::pen_for(Ink::obstacle).colour;
        if (line.size() == 1) list.dots.push_back(list.make_vertex({to_vec(line[0])}, colour));
        for (std::size_t i = is_closed ? 0 : 1; i < line.size(); ++i) {
            for (const std::size_t end : {(i + line.size() - 1) % line.size(), i})
                list.lines.push_back(list.make_vertex({to_vec(line[end])}, colour));
        }
    };
    // Only obstacles are drawn. The floor's outline already shows as the walls.
    for (const maps::Obstacle& obstacle : level.obstacles) {
        for (const maps::Line& line : obstacle.lines) add(line, false);
        for (const maps::Polygon& polygon : obstacle.polygons) {
            for (const maps::Ring& ring : polygon) add(ring, true);
        }
    }
}

void add_source(DrawList& list, const maps::Model& model, Up up) {
    constexpr std::uint32_t model_colour = 0xA9B1C2;
    for (const maps::ModelFace& face : model.faces) {
        std::array<Place, 3> corners;
        std::ranges::transform(face.corners, corners.begin(), [&](const maps::Xyz& at) {
            return to_z_up({at[0], at[1], at[2]}, up);
        });
        add_face(list, corners, shaded(model_colour, corners));
    }
}

// An imported navmesh has no geometry besides its polygons, which are drawn as the ground.
void add_source(DrawList& /*list*/, const maps::Navmesh& /*navmesh*/, Up /*up*/) {}

// Fills the ground and island layers. The triangles from `paint_level` run straight through hills,
// so this builds ones that follow the ground.
void add_ground(LevelDrawLists& lists, const ProfileData& data) {
    // The most triangles to draw for one of the mesh's. It trades drawing time against accuracy.
    constexpr std::size_t max_triangles = 256;
    constexpr std::array<std::uint32_t, 7> island_colours{0xBFE0C4, 0xF4C7B8, 0xBCD4F2, 0xF2E2A2,
                                                          0xDCC4EE, 0xAEE3E0, 0xF3BFD8};
    for (std::uint32_t index = 0; index < data.mesh.triangles.size(); ++index) {
        const Triangle& triangle = data.mesh.triangles[index];
        std::array<Location, 3> corners;
        for (std::size_t i = 0; i < 3; ++i) corners[i] = {triangle.corner[i], index};
        const tools::PolygonDetail detail =
            tools::build_polygon_detail(data.mesh, corners, max_triangles);
        for (const tools::PolygonDetail::SubTriangle& sub_triangle : detail.triangles) {
            std::array<Place, 3> places;
            for (std::size_t i = 0; i < 3; ++i)
                places[i] = data.grid.on_level(detail.vertices[sub_triangle.vertex[i]]);
            add_face(lists[ViewLayer::ground], places, tools::pen_for(Ink::ground).colour);
            add_face(lists[ViewLayer::islands], places,
                     island_colours[triangle.island % island_colours.size()]);
        }
    }
}

// A `Painter` that sends each shape to the layer for its ink. It drops the ground's triangles,
// which `add_ground` supplies.
class LayeredPainter final : public Painter {
public:
    LayeredPainter(LevelDrawLists& lists, Up up) : lists_(lists), up_(up) {}

    void triangle(Vec3 a, Vec3 b, Vec3 c, Ink ink) override {
        if (ink != Ink::ground) painter_for(ink).triangle(a, b, c, ink);
    }
    void line(Vec3 a, Vec3 b, Ink ink) override { painter_for(ink).line(a, b, ink); }
    void disc(Vec3 centre, double radius, Ink ink) override {
        painter_for(ink).disc(centre, radius, ink);
    }
    void label(Vec3 centre, std::string_view name, Ink ink) override {
        painter_for(ink).label(centre, name, ink);
    }

private:
    DrawListPainter painter_for(Ink ink) {
        switch (ink) {
        case Ink::padding: return {lists_[ViewLayer::padding], up_};
        case Ink::wall: return {lists_[ViewLayer::ground], up_};
        case Ink::mesh: return {lists_[ViewLayer::mesh], up_};
        case Ink::edge:
        case Ink::node:
        case Ink::blind:
        case Ink::unjoined: return {lists_[ViewLayer::network], up_};
        default: return {lists_[ViewLayer::marks], up_};
        }
    }

    LevelDrawLists& lists_;
    Up up_;
};

} // namespace

DrawVertex DrawList::make_vertex(Place place, std::uint32_t colour, double opacity) const {
    const Vec2 plan = place.xy - origin.xy;
    const auto channel = [&](int shift) { return static_cast<std::uint8_t>(colour >> shift); };
    return {{static_cast<float>(plan.x), static_cast<float>(plan.y),
             static_cast<float>(place.height - origin.height)},
            {channel(16), channel(8), channel(0), static_cast<std::uint8_t>(255 * opacity)}};
}

Place DrawList::place_of(const DrawVertex& vertex) const {
    return {origin.xy + Vec2{vertex.offset[0], vertex.offset[1]}, origin.height + vertex.offset[2]};
}

DrawVertex DrawListPainter::ink_vertex(Place place, Ink ink) const {
    return list_.make_vertex(place, tools::pen_for(ink).colour, tools::pen_for(ink).opacity);
}

void DrawListPainter::triangle(Vec3 a, Vec3 b, Vec3 c, Ink ink) {
    for (const Vec3 corner : {a, b, c})
        list_.triangles.push_back(ink_vertex(to_z_up(corner, up_), ink));
}

void DrawListPainter::line(Vec3 a, Vec3 b, Ink ink) {
    for (const Vec3 end : {a, b}) list_.lines.push_back(ink_vertex(to_z_up(end, up_), ink));
}

void DrawListPainter::disc(Vec3 centre, double radius, Ink ink) {
    const Place middle = to_z_up(centre, up_);
    if (radius == 0) return list_.dots.push_back(ink_vertex(middle, ink));
    constexpr int sides = 20; // A disc is drawn as a fan of this many triangles.
    const auto on_rim = [&](int side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        return Place{middle.xy + Vec2{std::cos(angle), std::sin(angle)} * radius, middle.height};
    };
    for (int side = 0; side < sides; ++side) {
        for (const Place corner : {middle, on_rim(side), on_rim(side + 1)})
            list_.triangles.push_back(ink_vertex(corner, ink));
    }
}

void DrawListPainter::label(Vec3 centre, std::string_view name, Ink ink) {
    list_.labels.push_back({to_z_up(centre, up_), std::string(name), tools::pen_for(ink).colour});
}

LevelDrawLists build_draw_lists(const maps::AnyLevel& level, const Profile& profile) {
    LevelDrawLists lists;
    lists.layers.fill({to_z_up((profile.bounds().low + profile.bounds().high) / 2, profile.up())});
    std::visit(
        [&](const auto& source) { add_source(lists[ViewLayer::source], source, profile.up()); },
        level);
    add_ground(lists, bake::CutGround(profile.data()).data());
    LayeredPainter painter(lists, profile.up());
    paint_level(profile, painter);
    return lists;
}

std::optional<Place> pick(const DrawList& list, const Camera& camera, Vec2 pixel) {
    std::optional<Place> nearest;
    for (std::size_t first = 0; first < list.triangles.size(); first += 3) {
        const Place a = list.place_of(list.triangles[first]);
        const Place b = list.place_of(list.triangles[first + 1]);
        const Place c = list.place_of(list.triangles[first + 2]);
        const Vec2 start = camera.pixel_of(a);
        const Vec2 to_b = camera.pixel_of(b) - start;
        const Vec2 to_c = camera.pixel_of(c) - start;
        // The pixel's barycentric weights. For a triangle seen edge-on they are infinite or NaN,
        // and the test below fails.
        const double weight_b = cross(pixel - start, to_c) / cross(to_b, to_c);
        const double weight_c = cross(to_b, pixel - start) / cross(to_b, to_c);
        if (!(weight_b >= 0 && weight_c >= 0 && weight_b + weight_c <= 1)) continue;
        const Place hit{a.xy + (b.xy - a.xy) * weight_b + (c.xy - a.xy) * weight_c,
                        a.height + (b.height - a.height) * weight_b +
                            (c.height - a.height) * weight_c};
        if (!nearest || camera.project(hit).z < camera.project(*nearest).z) nearest = hit;
    }
    return nearest;
}

} // namespace taut::view
