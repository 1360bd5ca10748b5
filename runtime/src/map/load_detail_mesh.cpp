#include "map/load_detail_mesh.hpp"

#include <algorithm>
#include <numeric>

namespace taut {
namespace {

// Checks that the arrays' sizes agree, and that every index and detail triangle is valid.
bool counts_agree(const StoredProfile& profile) {
    const StoredDetailMesh& stored = profile.detail_mesh;
    const auto is_detail_triangle = [&](std::uint32_t number) {
        return number < stored.faces.size();
    };
    return stored.vertex_heights.size() == profile.points.size() &&
           stored.point_heights.size() == stored.points.size() &&
           stored.list_sizes.size() == profile.faces.size() &&
           std::accumulate(stored.list_sizes.begin(), stored.list_sizes.end(), std::uint64_t{0}) ==
               stored.lists.size() &&
           std::ranges::all_of(stored.lists, is_detail_triangle) &&
           (stored.faces.empty() || faces_are_valid(stored.points, stored.faces));
}

// The limits are far wider than anything that the baker writes, but narrow enough that no
// arithmetic on heights overflows.
bool scale_is_valid(const StoredDetailMesh& stored, double grid_step) {
    const auto is_valid = [&](double length) { return std::abs(length / grid_step) <= 0x1p64; };
    return stored.headroom >= grid_step && stored.climb >= 0 && is_valid(stored.headroom) &&
           is_valid(stored.climb) && is_valid(stored.base) && is_valid(stored.step);
}

// Fills in the lists. They are stored in the order of the faces, but are looked up by triangle.
void add_lists(DetailMesh& detail_mesh, const StoredDetailMesh& stored,
               std::span<const std::uint32_t> triangle_of_face, Arena& arena, Arena& scratch) {
    const auto starts = scratch.allocate<std::uint32_t>(triangle_of_face.size() + 1);
    const auto lists = scratch.allocate<std::uint32_t>(stored.lists.size());
    if (scratch.failed()) return;
    for (std::size_t face = 0; face < triangle_of_face.size(); ++face)
        starts[triangle_of_face[face] + 1] = stored.list_sizes[face];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    auto rest = stored.lists;
    for (std::size_t face = 0; face < triangle_of_face.size(); ++face) {
        std::ranges::copy(rest.first(stored.list_sizes[face]),
                          lists.subspan(starts[triangle_of_face[face]]).begin());
        rest = rest.subspan(stored.list_sizes[face]);
    }
    detail_mesh.list_starts = {starts, arena};
    detail_mesh.lists = {lists, arena};
}

} // namespace

std::optional<DetailMesh> build_detail_mesh(const StoredProfile& profile,
                                            std::span<const std::uint32_t> triangle_of_face,
                                            Arena& arena, Arena& scratch) {
    const StoredDetailMesh& stored = profile.detail_mesh;
    const double grid_step = profile.grid.step;
    if (stored.vertex_heights.empty()) return DetailMesh{};
    if (!counts_agree(profile) || !scale_is_valid(stored, grid_step)) return std::nullopt;
    DetailMesh detail_mesh;
    detail_mesh.headroom = stored.headroom / grid_step;
    detail_mesh.climb = stored.climb / grid_step;
    detail_mesh.base = stored.base / grid_step;
    detail_mesh.step = stored.step / grid_step;
    detail_mesh.vertex_heights = {stored.vertex_heights, arena};
    detail_mesh.points = arena.copy(stored.points);
    detail_mesh.point_heights = {stored.point_heights, arena};
    const auto point_index = [&](std::size_t i) { return stored.faces[i / 3][i % 3]; };
    detail_mesh.corners = {scratch.make<std::uint32_t>(3 * stored.faces.size(), point_index),
                           arena};
    add_lists(detail_mesh, stored, triangle_of_face, arena, scratch);
    if (arena.failed() || scratch.failed()) return std::nullopt;

    if (std::ranges::max(stored.list_sizes) > max_scanned_detail_triangles) {
        const std::size_t count = (stored.faces.size() - 1) / detail_triangles_per_box + 1;
        const auto boxes = scratch.make<Box>(count, [&](std::size_t box) {
            const auto [first, end] = detail_mesh.triangles_in(static_cast<std::uint32_t>(box));
            Box bounds = bounding_box(detail_mesh.corners_of(first));
            for (std::uint32_t number = first + 1; number < end; ++number) {
                const auto [a, b, c] = detail_mesh.corners_of(number);
                bounds = bounding_box(std::array{bounds.low, bounds.high, a, b, c});
            }
            return bounds;
        });
        if (scratch.failed()) return std::nullopt;
        detail_mesh.boxes = build_box_tree(boxes, arena);
    }
    return detail_mesh;
}

} // namespace taut
