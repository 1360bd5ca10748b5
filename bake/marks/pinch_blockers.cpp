#include "bake/marks/pinch_blockers.hpp"

#include "bake/marks/area_volumes.hpp"

namespace taut::bake {

Rings find_pinch_blockers(const std::vector<TerrainBorder>& borders, const ProfileData& profile) {
    // In grid units. Borders that pass this close to a point count as meeting there.
    constexpr double meeting_distance = 2 * border_merge_distance;
    // Half of a square's width. It is well above the width of the slivers that cutting ignores.
    constexpr std::int32_t half_width = 4 * static_cast<int>(border_merge_distance);
    std::vector<Segment> lines(borders.size());
    std::ranges::transform(borders, lines.begin(), [](const TerrainBorder& border) {
        return Segment{border.from.point, border.to};
    });
    const SegmentIndex index(lines, meeting_distance);
    Rings pinch_blockers;
    const auto consider = [&](Location at, bool is_on_a_wall) {
        // Count the borders that radiate from the point. One that passes through it counts twice.
        int spokes = 0;
        for (const std::uint32_t number : index.near({at.point, at.point})) {
            const auto [from, to] = lines[number];
            if (distance(nearest_on_segment(to_vec(from), to_vec(to), to_vec(at.point)),
                         to_vec(at.point)) > meeting_distance)
                continue;
            spokes += (distance(from, at.point) > meeting_distance ? 1 : 0) +
                      (distance(to, at.point) > meeting_distance ? 1 : 0);
        }
        if (spokes < 2) return;
        Ring square;
        for (const Point offset : {Point{-half_width, -half_width},
                                   {half_width, -half_width},
                                   {half_width, half_width},
                                   {-half_width, half_width}}) {
            square.push_back(at.point + offset);
            is_on_a_wall = is_on_a_wall || !raycast_mesh(profile.mesh, at, square.back()).reached();
        }
        // Two borders that meet at a wall make three wedges of terrain, and the wall is the fourth.
        if (spokes >= 4 || is_on_a_wall) pinch_blockers.push_back(square);
    };
    // The candidates are the ends of borders and the corners of walls.
    for (const auto& [from, to] : borders) {
        consider(from, false);
        consider(slide(profile.mesh, from, to), false);
    }
    for (const Vertex& vertex :
         borders.empty() ? std::span<const Vertex>() : profile.mesh.vertices) {
        if (is_corner(vertex)) consider(location_of(vertex), true);
    }
    return pinch_blockers;
}

} // namespace taut::bake
