#include "bake/graph/edge_labels.hpp"

#include "bake/graph/parallel_visibility.hpp"

namespace taut::bake {
namespace {

// The terrains on the two sides of a line, which differ only along a border. A pinch blocker counts
// as `mixed_terrain`.
using TerrainPair = std::array<std::uint8_t, 2>;

TerrainPair terrains_beside(const MarkOverlay& overlay, const RaySpan& ray_span) {
    const auto terrain_of = [&](std::uint32_t number) {
        const Zone zone = overlay.zones[number];
        return static_cast<std::uint8_t>(zone.is_pinch_blocker ? mixed_terrain : zone.terrain);
    };
    const auto [low, high] =
        std::minmax({terrain_of(ray_span.number), terrain_of(ray_span.other_number)});
    // A line along the edge of a pinch blocker is not in it.
    return {low, high == mixed_terrain ? low : high};
}

// The terrains in which the whole of a line can be walked, or nothing if it crosses a border.
std::optional<TerrainPair> terrains_along(const ProfileData& profile, Location from, Point to) {
    const MarkOverlay& overlay = profile.overlay;
    if (overlay.borders.empty()) return terrains_beside(overlay, span_at(overlay.bsp, from));
    std::optional<TerrainPair> common;
    const double length = distance(from.point, to);
    RegionRaycast raycast(profile.mesh, overlay.bsp, from, to);
    while (const RaySpan* const ray_span = raycast.next()) {
        if ((ray_span->last - ray_span->first) * length <= negligible_span_length) continue;
        const TerrainPair here = terrains_beside(overlay, *ray_span);
        const auto [first, second] = common.value_or(here);
        const bool keeps_first = std::ranges::count(here, first) > 0;
        const bool keeps_second = std::ranges::count(here, second) > 0;
        if (!keeps_first && !keeps_second) return std::nullopt;
        common = {keeps_first ? first : second, keeps_second ? second : first};
    }
    return common ? common : terrains_beside(overlay, span_at(overlay.bsp, from));
}

// The gate of the doors whose padded outlines a line enters, in either direction.
std::uint32_t gate_across(const ProfileData& profile, Location from, Location to) {
    std::uint32_t gate = none;
    profile.overlay.door_index.any_along(from.point, to.point, [&](std::uint32_t number) {
        const DoorFootprint& door = profile.overlay.doors[number];
        if (door.gate != gate &&
            (door.entry(profile.mesh, from, to.point) || door.entry(profile.mesh, to, from.point)))
            gate = gate == none ? door.gate : several_gates;
        return gate == several_gates;
    });
    return gate;
}

} // namespace

EdgeLabels label_edge(const ProfileData& profile, std::uint32_t one, std::uint32_t other) {
    const Network& network = profile.network;
    const Location from = location_of_node(profile, one);
    const Location to = location_of_node(profile, other);
    const bool has_border_node = network.nodes[one].kind == NodeKind::border ||
                                 network.nodes[other].kind == NodeKind::border;
    const std::optional<TerrainPair> terrains = terrains_along(profile, from, to.point);
    // A manual network has no nodes on the borders, so its edges must serve across them.
    const bool serves_weighted = terrains || network.is_manual;
    const EdgeUse use = (serves_weighted ? EdgeUse::always : EdgeUse::uniform) &
                        (has_border_node ? EdgeUse::weighted : EdgeUse::always);
    const EdgeLabel unwanted{.use = EdgeUse::never};
    if (use == EdgeUse::never) return {unwanted, unwanted};
    const auto [first, second] = terrains.value_or(TerrainPair{mixed_terrain, mixed_terrain});
    const std::uint32_t gate = gate_across(profile, from, to);
    return {EdgeLabel{gate, first, use},
            first == second ? unwanted : EdgeLabel{gate, second, EdgeUse::weighted}};
}

double landmark_cost(const ProfileData& profile, Location from, Point to) {
    const MarkOverlay& overlay = profile.overlay;
    const double length = distance(from.point, to);
    if (overlay.has_plain_landmarks) return length;
    double cost = 0;
    RegionRaycast raycast(profile.mesh, overlay.bsp, from, to);
    while (const RaySpan* const ray_span = raycast.next())
        cost += (ray_span->last - ray_span->first) * length *
                overlay.rate_of(*ray_span, overlay.landmark_rates);
    if (!raycast.triangle_walk().reached()) return impassable;
    return cost;
}

} // namespace taut::bake
