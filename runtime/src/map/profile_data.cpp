#include "map/profile_data.hpp"

#include "map/anchors.hpp"
#include "map/load_detail_mesh.hpp"

#include <algorithm>
#include <cmath>

namespace taut {
namespace {

// Checks that the grid's step is a power of two, that its origin is a whole number of steps, and
// that the radius is 0 or fits the grid. The limits are far wider than anything that the baker
// writes, but narrow enough that no arithmetic overflows.
bool scale_is_valid(const StoredProfile& stored) {
    const Grid& grid = stored.grid;
    int exponent = 0;
    const auto on_grid = [&](double origin) {
        const double steps = origin / grid.step;
        return std::abs(steps) <= 0x1p52 && steps == std::floor(steps);
    };
    return std::frexp(grid.step, &exponent) == 0.5 && std::abs(exponent) <= 128 &&
           on_grid(grid.origin.x) && on_grid(grid.origin.y) &&
           (stored.radius == 0 ||
            (stored.radius >= grid.step && stored.radius <= grid.step * coordinate_limit));
}

bool floor_is_valid(const UnpaddedFloor& floor) {
    const auto is_point = [&](std::uint32_t index) { return index < floor.points.size(); };
    return std::ranges::all_of(floor.points, is_in_range) &&
           floor.next_on_wall.size() == floor.points.size() &&
           std::ranges::all_of(floor.next_on_wall, is_point) &&
           std::ranges::all_of(
               floor.faces, [&](const Face& face) { return std::ranges::all_of(face, is_point); });
}

Box bounds_of(const StoredProfile& stored) {
    return bounding_box(stored.floor.points.empty() ? stored.points : stored.floor.points);
}

std::ranges::minmax_result<double> heights_of(const DetailMesh& detail_mesh) {
    if (detail_mesh.vertex_heights.empty()) return {0, 0};
    double low = detail_mesh.vertex_height(0);
    double high = low;
    const auto include = [&](double height) {
        low = std::min(low, height);
        high = std::max(high, height);
    };
    for (std::uint32_t vertex = 1; vertex < detail_mesh.vertex_heights.size(); ++vertex)
        include(detail_mesh.vertex_height(vertex));
    for (std::size_t number = 0; number < detail_mesh.triangle_count(); ++number)
        std::ranges::for_each(detail_mesh.detail_triangle(number).height, include);
    return {low, high};
}

// Props are small, so one anchor serves each. Returns false if memory runs out.
bool anchor_props(const ProfileData& profile, Arena& arena, Arena& scratch) {
    if (profile.props.all.empty()) return true;
    NodeVisibility node_visibility = node_visibility_on(profile, scratch);
    const auto anchors = arena.allocate<Anchor>(profile.props.all.size());
    if (arena.failed() || scratch.failed()) return false;
    for (Obstacle& prop : profile.props.all)
        prop.anchors = place_anchors(profile, node_visibility, prop, anchors.subspan(prop.key, 1));
    return true;
}

} // namespace

std::optional<ProfileData> build_ground(const StoredProfile& stored, Arena& arena, Arena& scratch) {
    if (!scale_is_valid(stored) || !floor_is_valid(stored.floor)) return std::nullopt;
    // Only the detail mesh needs this table, so it is empty on a flat level.
    const auto triangle_of_face =
        scratch.allocate<std::uint32_t>(stored.detail_mesh.list_sizes.size());
    auto mesh = build_mesh(stored.points, stored.faces, arena, scratch, triangle_of_face);
    if (!mesh) return std::nullopt;
    const auto detail_mesh = build_detail_mesh(stored, triangle_of_face, arena, scratch);
    if (!detail_mesh) return std::nullopt;
    mesh->detail_mesh = *detail_mesh;
    const auto props = build_props(*mesh, bounds_of(stored), stored.props, arena);
    const auto snap_walls = build_snap_walls(stored.snap_walls, *detail_mesh, arena, scratch);
    if (!props || !snap_walls) return std::nullopt;
    const UnpaddedFloor floor{arena.copy(stored.floor.points), arena.copy(stored.floor.faces),
                              arena.copy(stored.floor.next_on_wall)};
    return ProfileData{arena.allocator(),
                       stored.radius,
                       stored.grid,
                       bounds_of(stored),
                       heights_of(*detail_mesh),
                       *mesh,
                       {},
                       floor,
                       nullptr,
                       {},
                       copy_text(stored.name, arena),
                       *snap_walls,
                       {},
                       *props};
}

bool add_network_and_marks(ProfileData& profile, const StoredProfile& stored,
                           const MarkTable& marks, Arena& arena, Arena& scratch) {
    const auto network = build_network(profile.mesh, stored.network, arena, scratch);
    if (!network) return false;
    const auto overlay = build_mark_overlay(profile.mesh, *network, marks, stored.overlay,
                                            stored.grid.step, arena, scratch);
    if (!overlay) return false;
    profile.network = *network;
    profile.overlay = *overlay;
    profile.marks = &marks;
    return true;
}

std::optional<ProfileData> build_profile(const StoredProfile& stored, const MarkTable& marks,
                                         Arena& arena, Arena& scratch) {
    auto profile = build_ground(stored, arena, scratch);
    if (!profile || !add_network_and_marks(*profile, stored, marks, arena, scratch))
        return std::nullopt;
    const auto tactics = build_tactics_tree(stored.tactics, arena);
    if (!tactics || !anchor_props(*profile, arena, scratch)) return std::nullopt;
    profile->tactics = *tactics;
    return profile;
}

} // namespace taut
