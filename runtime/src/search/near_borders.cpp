#include "search/near_borders.hpp"

#include "mesh/raycast.hpp"

namespace taut {
namespace {

// Feet that are this near to each other are the same one, and a place this near to a border is on
// it. It is well above the rounding of nodes to the grid.
constexpr double same_place_distance = 256;

// A border's foot, with the nearest node on each side of it.
struct Foot {
    Vec2 at;
    Vec2 direction;
    double distance = infinite_cost;
    std::array<double, 2> gaps{infinite_cost, infinite_cost};
    std::array<double, 2> extents{};
    Location node; // Any node on the border.
};

// Takes in one node, from which a border runs along `side` and past the foot.
void add_side(std::span<Foot> feet, const ExtraNode& node, Point side, Point place) {
    const double extent = length(to_vec(side));
    const Vec2 direction = to_vec(side) / extent;
    const double gap = dot(direction, to_vec(place - node.at.point));
    const Vec2 at = to_vec(node.at.point) + direction * gap;
    const double distance_to_foot = distance(at, to_vec(place));
    Foot& farthest = *std::ranges::max_element(feet, {}, &Foot::distance);
    if (distance_to_foot > farthest.distance + same_place_distance) return;
    const auto same = std::ranges::find_if(feet, [&](const Foot& foot) {
        return foot.distance != infinite_cost && distance(foot.at, at) < same_place_distance;
    });
    if (same == feet.end() && distance_to_foot >= farthest.distance) return;
    Foot& foot =
        same != feet.end()
            ? * same
            : farthest = {
                  .at = at, .direction = direction, .distance = distance_to_foot, .node = node.at};
    const std::size_t onward = dot(direction, foot.direction) > 0 ? 0 : 1;
    foot.gaps[1 - onward] = std::min(foot.gaps[1 - onward], gap);
    foot.extents[1 - onward] = std::max(foot.extents[1 - onward], gap);
    foot.extents[onward] = std::max(foot.extents[onward], extent - gap);
}

} // namespace

std::span<const NearBorder> find_near_borders(const ProfileData& profile, Point place,
                                              std::span<const std::uint32_t> visible,
                                              double min_detour,
                                              std::span<NearBorder, max_near_borders> buffer) {
    std::array<Foot, max_near_borders> feet;
    for (const std::uint32_t number : visible) {
        if (profile.network.nodes[number].kind != NodeKind::border) continue;
        const ExtraNode& node = profile.network.extra_node(number);
        for (const Point side : {node.ahead, node.behind}) {
            const std::int64_t along = dot(side, place - node.at.point);
            if (along > 0 && along < dot(side, side)) add_side(feet, node, side, place);
        }
    }
    std::size_t count = 0;
    for (const Foot& foot : feet) {
        if (foot.distance == infinite_cost) continue;
        const double spacing =
            std::min(foot.gaps[0], foot.extents[0]) + std::min(foot.gaps[1], foot.extents[1]);
        buffer[count] = {{}, foot.direction, foot.extents, foot.distance, spacing};
        if (buffer[count].detour() <= min_detour) continue;
        buffer[count++].foot = slide(profile.mesh, foot.node, to_point(foot.at));
    }
    return buffer.first(count);
}

} // namespace taut
