#include "map/anchors.hpp"

#include "mesh/raycast.hpp"

namespace taut {
namespace {

// Extends a run of the outline's points from `first`, for as long as they are in sight of the
// anchor and within `reach` of it. Returns the end of the run.
std::uint32_t end_of_run(const Mesh& mesh, Outline outline, std::uint32_t first, Location anchor,
                         double reach) {
    std::uint32_t end = first;
    while (end < outline.size() && distance(anchor.point, outline[end]) <= reach &&
           raycast_mesh(mesh, anchor, outline[end]).reached())
        ++end;
    return end;
}

} // namespace

LandmarkSteps landmark_steps_at(const Network& network, Point at,
                                std::span<const std::uint32_t> visible) {
    LandmarkBound bound;
    for (const std::uint32_t number : visible) {
        const Node& node = network.nodes[number];
        bound.add_corner(node.landmarks, distance(node.at, at) / network.landmark_step);
    }
    return bound.end_steps();
}

std::span<const Anchor> place_anchors(const ProfileData& profile, NodeVisibility& node_visibility,
                                      const Footprint& footprint, std::span<Anchor> buffer) {
    if (!has_anchors(profile) || may_hold_two_floors(profile.mesh, footprint.floor_plane))
        return {};
    const Outline outline = footprint.outline;
    // A lone anchor goes in the middle. Several go on the outline, where each serves the points
    // within a little more than the radius: one corner of a box, or a quarter of a disc.
    const bool is_alone = buffer.size() == 1;
    const double reach = footprint.bounding_radius * (is_alone ? 1 : 1.2);
    std::size_t count = 0;
    for (std::uint32_t first = 0; first < outline.size() && count < buffer.size();) {
        const Vec2 place = is_alone ? footprint.centre : to_vec(outline[first]);
        const auto at = locate(profile.mesh, place, footprint.floor_plane.band_at(place));
        const std::uint32_t end = at ? end_of_run(profile.mesh, outline, first, *at, reach) : first;
        const auto visible = end > first ? node_visibility.visible_from(*at, Sight::through_borders)
                                         : std::span<const std::uint32_t>();
        if (!visible.empty())
            buffer[count++] = {
                landmark_steps_at(profile.network, at->point, visible), at->point, {first, end}};
        first = std::max(end, first + 1);
    }
    return buffer.first(count);
}

} // namespace taut
