// Debug drawing of a level and of a path, as triangles, lines and discs sent to the game's
// `Painter`. Recast's DebugUtils and duDebugDraw do the same job. Layers are drawn from back to
// front.

#include "taut/painter.hpp"

#include "map/profile_data.hpp"
#include "world/mark_painting.hpp"

namespace taut {
namespace {

// The vertex may be one of the mesh's, or a point of a prop.
Vec3 vertex_position(const ProfileData& data, std::uint32_t vertex) {
    return data.position_of(location_of_cut_vertex(data.mesh, data.props, vertex));
}

Vec3 floor_position(const ProfileData& data, std::size_t point) {
    return data.grid.position_of({to_vec(data.floor.points[point])});
}

// Calls `visit(face, positions)` for each triangle of the ground, with the props cut out.
void for_each_ground_face(const ProfileData& data, auto visit) {
    const auto position = [&](std::uint32_t vertex) { return vertex_position(data, vertex); };
    const auto visit_face = [&](const Face& face) {
        visit(face, std::array{position(face[0]), position(face[1]), position(face[2])});
    };
    if (data.props.all.empty())
        std::ranges::for_each(data.mesh.triangles, visit_face, &Triangle::vertex);
    else
        std::ranges::for_each(data.props.cut_faces, visit_face);
}

// Draws the unpadded floor and then the mesh over it, so that what still shows is the padding.
void paint_ground(const ProfileData& data, Painter& painter) {
    for (const auto& [a, b, c] : data.floor.faces) {
        painter.triangle(floor_position(data, a), floor_position(data, b), floor_position(data, c),
                         Ink::padding);
    }
    for_each_ground_face(data, [&](const Face&, const std::array<Vec3, 3>& at) {
        painter.triangle(at[0], at[1], at[2], Ink::ground);
    });
}

// Draws the sides between triangles. Each is in two triangles, and is drawn from the one in which
// it runs to the higher vertex.
void paint_inner_sides(const ProfileData& data, Painter& painter) {
    for_each_ground_face(data, [&](const Face& face, const std::array<Vec3, 3>& at) {
        for (std::uint32_t i = 0; i < 3; ++i) {
            const std::uint32_t next = next_corner(i);
            const bool is_wall = face[i] < data.mesh.vertices.size()
                                     ? next_on_wall(data.mesh, face[i]) == face[next]
                                     : face[i] + 1 == face[next];
            if (face[i] < face[next] && !is_wall) painter.line(at[i], at[next], Ink::mesh);
        }
    });
}

void paint_padded_walls(const ProfileData& data, Painter& painter) {
    for (std::uint32_t vertex = 0; vertex < data.mesh.vertices.size(); ++vertex)
        painter.line(vertex_position(data, vertex),
                     vertex_position(data, next_on_wall(data.mesh, vertex)), Ink::wall);
    std::uint32_t first = count_of(data.mesh.vertices);
    for (const Obstacle& prop : data.props.all) {
        const std::uint32_t count = count_of(prop.outline);
        for (std::uint32_t i = 0; i < count; ++i)
            painter.line(vertex_position(data, first + i),
                         vertex_position(data, first + (i + 1) % count), Ink::wall);
        first += count;
    }
}

// Draws the walls as they were before padding if the map has them, and otherwise the mesh's own.
void paint_walls(const ProfileData& data, Painter& painter) {
    const UnpaddedFloor& floor = data.floor;
    if (floor.points.empty()) paint_padded_walls(data, painter);
    for (std::size_t i = 0; i < floor.points.size(); ++i)
        painter.line(floor_position(data, i), floor_position(data, floor.next_on_wall[i]),
                     Ink::wall);
}

// Draws the visibility graph, without the shortcuts of its contraction hierarchy. The nodes on
// terrain borders have so many edges that they would hide the rest, and are left out.
void paint_network(const ProfileData& data, Painter& painter) {
    const Network& network = data.network;
    const auto position = [&](std::uint32_t node) {
        return data.position_of(location_of(network.vertex_of(data.mesh, node)));
    };
    for_each_edge(network, [&](std::uint32_t port, std::uint32_t edge) {
        if (network.shortcut_of(edge) == none && network.label_of(edge).serves(EdgeUse::uniform))
            painter.line(position(node_of(port)), position(node_of(network.edges[edge].to)),
                         Ink::edge);
    });
    if (network.is_manual) return paint_manual_faults(data, painter);
    for (std::uint32_t node = 0; node < network.nodes.size(); ++node) {
        if (network.nodes[node].kind != NodeKind::border)
            painter.disc(position(node), 0, Ink::node);
    }
}

} // namespace

void paint_level(const Profile& profile, Painter& painter, Layers layers) {
    const ProfileData& data = profile.data();
    paint_ground(data, painter);
    if (layers.mesh) paint_inner_sides(data, painter);
    paint_walls(data, painter);
    if (layers.network) paint_network(data, painter);
    if (layers.marks) paint_marks(data, painter);
}

void paint_path(const Path& path, Painter& painter) {
    const std::span<const Vec3> corners = path.corners;
    if (corners.empty()) return;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        // A leg that is a link is not walked, so it is left as a gap.
        if (std::ranges::count(path.links, i - 1, &PathLink::from) == 0)
            painter.line(corners[i - 1], corners[i], Ink::path);
    }
    painter.disc(corners.front(), 0, Ink::start);
    painter.disc(corners.back(), 0, Ink::goal);
}

} // namespace taut
