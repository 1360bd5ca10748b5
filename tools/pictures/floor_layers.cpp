#include "tools/pictures/floor_layers.hpp"

#include "bake/geometry/convex.hpp"
#include "runtime/internal/mesh.hpp"

#include <map>

namespace taut::tools {
namespace {

using Triangles = std::vector<std::uint32_t>;

// For each triangle, those that lie over or under it.
std::vector<Triangles> overlaps_of(const Mesh& mesh) {
    std::vector<Triangles> overlaps(mesh.triangles.size());
    for (std::uint32_t index = 0; index < overlaps.size(); ++index) {
        const auto& corners = mesh.triangles[index].corner;
        // An outline is shrunk by this many grid units, so that triangles that only touch do not
        // count.
        constexpr int overlap_margin = 4;
        auto visit = [&](std::uint32_t other) {
            if (other > index && !bake::are_apart(corners, mesh.triangles[other].corner) &&
                !bake::clip_to_outline(bake::convex_of(mesh.triangles[other].corner),
                                       bake::convex_of(corners), -overlap_margin)
                     .empty()) {
                overlaps[index].push_back(other);
                overlaps[other].push_back(index);
            }
            return false;
        };
        any_overlapping(mesh.boxes, clamped_to_grid(bounding_box(corners)), visit, mesh.boxes.top);
    }
    return overlaps;
}

// Joins neighbouring triangles into sheets, none of which lies over itself. Those that are most
// nearly level with each other are joined first, so each floor becomes whole before any stair is
// joined to it, and the cuts fall on the stairs.
std::vector<Triangles> sheets_of(const Mesh& mesh, const std::vector<Triangles>& overlaps) {
    std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> joins;
    std::vector<Triangles> sheets(mesh.triangles.size());
    std::vector<std::uint32_t> sheet_of(sheets.size());
    for (std::uint32_t index = 0; index < sheets.size(); ++index) {
        sheets[index] = {index};
        sheet_of[index] = index;
        for (const std::uint32_t twin : mesh.triangles[index].twin) {
            if (twin == none || triangle_of(twin) < index) continue;
            bake::Cuboid both;
            for (const std::uint32_t each : {index, triangle_of(twin)}) {
                for (const std::uint32_t vertex : mesh.triangles[each].vertex)
                    both.add(place_of_vertex(mesh, vertex));
            }
            joins.emplace_back(both.high.height - both.low.height, index, triangle_of(twin));
        }
    }
    std::ranges::sort(joins);
    for (const auto& [rise, one, other] : joins) {
        std::uint32_t smaller = sheet_of[one];
        std::uint32_t larger = sheet_of[other];
        if (sheets[smaller].size() > sheets[larger].size()) std::swap(smaller, larger);
        const auto overlaps_larger = [&](std::uint32_t index) {
            return std::ranges::any_of(
                overlaps[index], [&](std::uint32_t each) { return sheet_of[each] == larger; });
        };
        if (smaller == larger || std::ranges::any_of(sheets[smaller], overlaps_larger)) continue;
        for (const std::uint32_t index : std::exchange(sheets[smaller], {})) {
            sheet_of[index] = larger;
            sheets[larger].push_back(index);
        }
    }
    std::erase(sheets, Triangles{});
    return sheets;
}

double mean_height_of(const Mesh& mesh, const Triangles& sheet) {
    double sum = 0;
    double total_area = 0;
    for (const std::uint32_t index : sheet) {
        const bake::ConvexPolygon outline = bake::convex_of(mesh.triangles[index].corner);
        sum += bake::area_of(outline) *
               height_at(mesh, {to_point(bake::middle_of(outline).xy), index});
        total_area += bake::area_of(outline);
    }
    return sum / total_area;
}

} // namespace

// Each sheet, from the lowest to the highest, goes whole into the layer above all that it overlaps.
FloorLayers::FloorLayers(const ProfileData& data) : data_(&data) {
    const Mesh& mesh = data.mesh;
    if (mesh.is_flat()) return;
    const std::vector<Triangles> overlaps = overlaps_of(mesh);
    std::multimap<double, Triangles> by_height;
    for (const Triangles& sheet : sheets_of(mesh, overlaps))
        by_height.emplace(mean_height_of(mesh, sheet), sheet);
    layers_.assign(mesh.triangles.size(), none);
    for (const auto& [height, sheet] : by_height) {
        std::uint32_t layer = 0;
        for (const std::uint32_t index : sheet) {
            for (const std::uint32_t other : overlaps[index]) {
                if (layers_[other] != none) layer = std::max(layer, layers_[other] + 1);
            }
        }
        for (const std::uint32_t index : sheet) layers_[index] = layer;
        count_ = std::max(count_, layer + 1);
    }
}

// The middle of a face that runs straight through a hill or a stair may be nearer to another floor
// than to its own. So it is reached by walking from a corner.
std::uint32_t FloorLayers::layer_of_face(const std::array<Vec3, 3>& corners) const {
    return split_line(corners[0], (corners[0] + corners[1] + corners[2]) / 3).back().layer;
}

std::optional<Location> FloorLayers::ground_near(Vec3 position) const {
    const auto [plan, height] = data_->grid.place_of(position);
    // Snap as a query would. Failing that, take the nearest ground however far away it is.
    if (const auto near = data_->snapped(position)) return near;
    return snap(data_->mesh, plan, bake::Cuboid::far, {height});
}

std::uint32_t FloorLayers::layer_at(Vec3 position) const {
    const auto ground = count_ > 1 ? ground_near(position) : std::nullopt;
    return ground ? layers_[ground->triangle] : 0;
}

std::vector<FloorLayers::LayerSegment> FloorLayers::split_line(Vec3 from, Vec3 to) const {
    std::vector<LayerSegment> segments{{to_plan(from), to_plan(to), 0}};
    const auto start = count_ > 1 ? ground_near(from) : std::nullopt;
    if (!start) return segments;
    const LayerSegment whole_line = segments[0];
    TriangleWalk raycast(data_->mesh, *start,
                         ray_target(start->point, data_->grid.to_grid(whole_line.to)));
    segments[0].layer = layers_[raycast.triangle()];
    for (double fraction = raycast.exit_fraction(); raycast.advance();
         fraction = raycast.exit_fraction()) {
        const std::uint32_t layer = layers_[raycast.triangle()];
        if (layer == segments.back().layer) continue;
        const Vec2 cut = segments.back().to =
            whole_line.from + (whole_line.to - whole_line.from) * fraction;
        if (segments.back().from == cut) segments.pop_back();
        segments.push_back({cut, whole_line.to, layer});
    }
    return segments;
}

} // namespace taut::tools
