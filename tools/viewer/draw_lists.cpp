#include "tools/viewer/draw_lists.hpp"

#include "bake/common/position.hpp"
#include "runtime/internal/map.hpp"
#include "tools/ground/ground_faces.hpp"
#include "tools/pictures/ground_image.hpp"
#include "tools/pictures/pens.hpp"

#include <numbers>

namespace taut::view {
namespace {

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
        add_face(list, corners, tools::shaded(model_colour, corners));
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
    for (const tools::GroundFace& face : tools::ground_faces_of(data, max_triangles)) {
        add_face(lists[ViewLayer::ground], face.corners, tools::pen_for(Ink::ground).colour);
        add_face(lists[ViewLayer::islands], face.corners,
                 island_colours[face.island % island_colours.size()]);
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
    add_ground(lists, profile.data());
    LayeredPainter painter(lists, profile.up());
    paint_level(profile, painter);
    return lists;
}

DrawList reach_draw_list(const DrawList& ground, Pathfinder& pathfinder, Vec3 from, Up up) {
    constexpr std::uint32_t reached_colour = 0x8FD9A0;
    constexpr std::uint32_t cut_off_colour = 0xE59A9A;
    const auto corners_of = [&](std::size_t face) {
        return std::array{ground.place_of(ground.triangles[3 * face]),
                          ground.place_of(ground.triangles[3 * face + 1]),
                          ground.place_of(ground.triangles[3 * face + 2])};
    };
    std::vector<Vec3> middles(ground.triangles.size() / 3);
    for (std::size_t face = 0; face < middles.size(); ++face) {
        const auto [a, b, c] = corners_of(face);
        middles[face] = from_z_up(lerp(lerp(a, b, 0.5), c, 1.0 / 3), up);
    }
    std::vector<Distance> walks(middles.size());
    DrawList list{ground.origin};
    if (pathfinder.distances({from}, middles, walks) != Status::found) return list;
    for (std::size_t face = 0; face < middles.size(); ++face) {
        const std::array corners = corners_of(face);
        add_face(
            list, corners,
            tools::shaded(walks[face].status == Status::found ? reached_colour : cut_off_colour,
                          corners));
    }
    return list;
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
