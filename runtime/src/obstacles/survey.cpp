#include "obstacles/survey.hpp"

#include "mesh/walk.hpp"

namespace taut {
namespace {

LandmarkBound bound_at(const Overlay& overlay, Location eye, std::span<const std::uint32_t> seen) {
    const double steps_per_unit = 1 / overlay.guide.landmark_step;
    LandmarkBound bound;
    for (const std::uint32_t number : seen) {
        const Node& node = overlay.guide.nodes[number];
        bound.add_corner(node.landmarks, distance(node.at, eye.point) * steps_per_unit);
    }
    return bound;
}

} // namespace

Beacon::Beacon(const Overlay& overlay, const Access& access, Location end,
               std::span<const std::uint32_t> seen)
    : at_(end.point), folded_(bound_at(overlay, end, seen)), own_(folded_.end_steps()),
      step_(overlay.guide.landmark_step * access.landmark_scale),
      landmark_scale_(access.landmark_scale), line_scale_(access.line_scale) {}

void survey(const ProfileData& level, Lookaround& lookaround, const Footprint& footprint,
            std::span<Footing> footings, Anchors& anchors) {
    const Outline outline = footprint.outline;
    const bool has_anchors = level.overlay.has_plain_landmarks && !level.overlay.guide.is_manual;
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
            locate(level.mesh, to_vec(vertex.at), footprint.storey.band_at(to_vec(vertex.at)));
        if (!location) continue;
        footings[i].triangle = location->triangle;
        if (anchor_count == anchors.size() || !has_anchors) continue;
        anchor = *location;
        anchors[anchor_count] =
            bound_at(level.overlay, anchor, lookaround.all_from(anchor)).end_steps();
        footings[i] = {anchor.triangle, anchor_count++, 0};
    }
}

} // namespace taut
