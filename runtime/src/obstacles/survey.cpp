#include "obstacles/survey.hpp"

#include "mesh/walk.hpp"

namespace taut {

LandmarkSteps landmarks_at(const ProfileData& level, Location eye,
                           std::span<const std::uint32_t> seen) {
    const Network& network = level.network;
    const double steps_per_unit = 1 / network.landmark_step;
    LandmarkBound bound;
    const auto add = [&](std::uint32_t vertex) {
        if (network.vertex_nodes[vertex] == none) return;
        const Node& node = network.nodes[network.vertex_nodes[vertex]];
        bound.add_corner(node.landmarks, distance(node.at, eye.point) * steps_per_unit);
    };
    std::ranges::for_each(seen, add);
    std::ranges::for_each(level.mesh.triangles[eye.triangle].vertex,
                          add); // It may be a landmark itself.
    return bound.end_steps();
}

void survey(const ProfileData& level, Sight& sight, Outline outline, const Storey& storey,
            std::span<Footing> footings, Anchors& anchors) {
    double perimeter = 0;
    for (std::size_t i = 0; i < outline.size(); ++i)
        perimeter += length(to_vec(vertex_of(outline, i).ahead));
    std::uint32_t anchor_count = 0;
    Location anchor;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        footings[i] = {};
        const Vertex vertex = vertex_of(outline, i);
        if (cross(vertex.ahead, vertex.behind) >= 0) continue;
        if (anchor_count > 0 && distance(anchor.point, vertex.at) < perimeter / 6) {
            if (const Walk line = walk(level.mesh, anchor, vertex.at); line.reached()) {
                footings[i] = {line.triangle, anchor_count - 1,
                               static_cast<float>(distance(anchor.point, vertex.at))};
                continue;
            }
        }
        const auto location =
            locate(level.mesh, to_vec(vertex.at), storey.band_at(to_vec(vertex.at)));
        if (!location) continue;
        footings[i].triangle = location->triangle;
        if (anchor_count == anchors.size()) continue;
        anchor = *location;
        anchors[anchor_count] = landmarks_at(level, anchor, sight.all_from(anchor));
        footings[i] = {anchor.triangle, anchor_count++, 0};
    }
}

} // namespace taut
