#include "taut/painter.hpp"

#include "file/profile_data.hpp"

namespace taut {
namespace {

void paint_ground(const ProfileData& data, Painter& painter) {
    const auto fill = [&](Point a, Point b, Point c, Ink ink) {
        painter.triangle(data.grid.to_level(a), data.grid.to_level(b), data.grid.to_level(c), ink);
    };
    const auto points = data.floor.points;
    for (const auto& [a, b, c] : data.floor.faces)
        fill(points[a], points[b], points[c], Ink::padding);
    for (const Triangle& triangle : data.mesh.triangles) {
        fill(triangle.corner[0], triangle.corner[1], triangle.corner[2], Ink::ground);
    }
}

// Each side once: the walls if `ink` is for walls, and otherwise the sides between triangles.
void paint_sides(const ProfileData& data, Painter& painter, Ink ink) {
    for (std::uint32_t number = 0; number < data.mesh.triangles.size(); ++number) {
        const Triangle& triangle = data.mesh.triangles[number];
        for (std::uint32_t i = 0; i < 3; ++i) {
            if (ink == Ink::wall ? triangle.twin[i] != none : triangle.twin[i] > side_of(number, i))
                continue;
            painter.line(data.grid.to_level(triangle.corner[i]),
                         data.grid.to_level(triangle.corner[after(i)]), ink);
        }
    }
}

void paint_walls(const ProfileData& data, Painter& painter) {
    const Floor& floor = data.floor;
    if (floor.points.empty()) paint_sides(data, painter, Ink::wall);
    for (std::size_t i = 0; i < floor.points.size(); ++i) {
        painter.line(data.grid.to_level(floor.points[i]),
                     data.grid.to_level(floor.points[floor.next_on_wall[i]]), Ink::wall);
    }
}

void paint_network(const ProfileData& data, Painter& painter) {
    const Network& network = data.network;
    const auto position = [&](std::uint32_t port) {
        return data.grid.to_level(network.nodes[node_of(port)].at);
    };
    each_edge(network, [&](std::uint32_t port, const Edge& edge, bool is_shortcut) {
        if (!is_shortcut) painter.line(position(port), position(edge.to), Ink::edge);
    });
    for (const Node& node : network.nodes) painter.disc(data.grid.to_level(node.at), 0, Ink::node);
}

} // namespace

void paint_level(const Profile& profile, Painter& painter, Layers layers) {
    const ProfileData& data = profile.data();
    paint_ground(data, painter);
    if (layers.mesh) paint_sides(data, painter, Ink::mesh);
    paint_walls(data, painter);
    if (layers.network) paint_network(data, painter);
}

void paint_path(std::span<const Vec2> corners, Painter& painter) {
    if (corners.empty()) return;
    for (std::size_t i = 1; i < corners.size(); ++i)
        painter.line(corners[i - 1], corners[i], Ink::path);
    painter.disc(corners.front(), 0, Ink::start);
    painter.disc(corners.back(), 0, Ink::goal);
}

} // namespace taut
