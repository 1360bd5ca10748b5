#include "bake/marks/cell_marks.hpp"

#include "bake/common/parallel.hpp"
#include "bake/marks/area_volumes.hpp"
#include "bake/marks/face_terrains.hpp"
#include "maps/level/input_error.hpp"

namespace taut::bake {
namespace {

// The vertices of a region's outlines, with the heights at which they were drawn.
struct DrawnHeights {
    ConvexPolygon places;

    // Interpolates by inverse distance weighting: the nearer a vertex is, the more it counts.
    [[nodiscard]] double height_at(Vec2 position) const {
        double sum = 0;
        double weights = 0;
        for (const Place place : places) {
            const double weight = 1 / (1 + dot(place.xy - position, place.xy - position));
            sum += weight * place.height;
            weights += weight;
        }
        return sum / weights;
    }
};

// Whether the cell is on the floor that is nearest to `height`, of all the floors at its middle.
bool is_nearest_floor(const Mesh& mesh, const BspCell& cell, double height) {
    const auto nearest = locate(mesh, cell.middle(), {height});
    return !nearest || std::abs(height_at(mesh, *nearest) - height_at(mesh, cell.location())) <
                           mesh.detail_mesh.headroom / 2;
}

// Whether the cell's middle, or one of its corners, is within half an agent's height of the region
// as it was drawn.
bool is_near_drawn_height(const Mesh& mesh, const BspCell& cell, const DrawnHeights& drawn) {
    const auto is_near = [&](Place corner) {
        return std::abs(height_at(mesh, {to_point(corner.xy), cell.triangle}) -
                        drawn.height_at(corner.xy)) <= mesh.detail_mesh.headroom / 2;
    };
    return is_near({cell.middle()}) || std::ranges::any_of(cell.outline, is_near);
}

// On entry, each cell lists every region above or below it. This keeps only the regions that belong
// to the cell's floor, by a flood fill from the cells that are near each region's drawn height.
void confine_regions_to_floors(CellMarks& cell_marks, const ResolvedMarks& resolved,
                               const ProfileData& profile) {
    std::vector<DrawnHeights> drawn;
    for (const maps::RegionMark& region : resolved.marks.regions) {
        ConvexPolygon& places = drawn.emplace_back().places;
        for (const maps::Polygon& polygon : region.polygons)
            std::ranges::copy(places_of(polygon[0], profile), std::back_inserter(places));
    }
    const std::vector<BspCell>& cells = cell_marks.decomposition.cells;
    std::vector<std::vector<std::uint32_t>> neighbours(cells.size());
    for (const CellAdjacency& adjacency : cell_marks.decomposition.adjacencies) {
        neighbours[adjacency.left].push_back(adjacency.right);
        neighbours[adjacency.right].push_back(adjacency.left);
    }
    auto candidates =
        std::exchange(cell_marks.regions, std::vector<std::vector<std::uint32_t>>(cells.size()));
    std::vector<NumberPair> pending; // A cell, and a region that has spread to it.
    for (std::uint32_t cell = 0; cell < cells.size(); ++cell) {
        std::erase_if(candidates[cell], [&](std::uint32_t region) {
            return !is_nearest_floor(profile.mesh, cells[cell],
                                     drawn[region].height_at(cells[cell].middle()));
        });
        for (const std::uint32_t region : candidates[cell]) {
            if (is_near_drawn_height(profile.mesh, cells[cell], drawn[region]))
                pending.push_back({cell, region});
        }
    }
    while (!pending.empty()) {
        const auto [cell, region] = pending.back();
        pending.pop_back();
        if (std::erase(candidates[cell], region) == 0) continue;
        cell_marks.regions[cell].push_back(region);
        for (const std::uint32_t next : neighbours[cell]) pending.push_back({next, region});
    }
}

} // namespace

CellMarks mark_cells(const ResolvedMarks& resolved, const ProfileData& profile,
                     const Rings& pinch_blockers) {
    CellMarks cell_marks;
    const maps::Marks& marks = resolved.marks;
    if (marks.regions.empty() && marks.paints.empty() && resolved.faces.empty()) return cell_marks;
    for (const maps::RegionMark& region : marks.regions)
        cell_marks.region_outlines.push_back(maps::with_error_context(
            region.place, [&] { return union_outlines_of(region.polygons, profile); }));
    std::vector<Rings> terrain_outlines(marks.paints.size());
    std::ranges::transform(marks.paints, terrain_outlines.begin(), [&](const maps::Paint& paint) {
        return union_outlines_of(paint.polygons, profile);
    });
    const AreaVolumes regions(cell_marks.region_outlines);
    const AreaVolumes terrain_volumes(terrain_outlines);
    const AreaVolumes blockers({positive_part(pinch_blockers)});
    const FaceTerrains face_terrains(resolved.faces, profile);

    std::vector<Segment> cutters = regions.segments();
    std::ranges::copy(terrain_volumes.segments(), std::back_inserter(cutters));
    std::ranges::copy(face_terrains.edges(), std::back_inserter(cutters));
    std::ranges::copy(blockers.segments(), std::back_inserter(cutters));
    cell_marks.decomposition =
        decompose_into_cells(profile.mesh, std::move(cutters), border_merge_distance);
    for (const BspCell& cell : cell_marks.decomposition.cells)
        cell_marks.is_pinch_blocker.push_back(!pinch_blockers.empty() &&
                                              !blockers.shapes_containing(cell.middle()).empty());
    cell_marks.regions.resize(cell_marks.decomposition.cells.size());
    cell_marks.ground_terrains.resize(cell_marks.decomposition.cells.size());
    parallel_for(cell_marks.regions.size(), [&](std::size_t i) {
        const BspCell& cell = cell_marks.decomposition.cells[i];
        cell_marks.regions[i] = regions.shapes_containing(cell.middle());
        // Flat levels give terrain as polygons, of which the last wins. 3D levels give it by face.
        const auto containing = terrain_volumes.shapes_containing(cell.middle());
        cell_marks.ground_terrains[i] =
            containing.empty() ? face_terrains.terrain_at(place_of(profile.mesh, cell.location()))
                               : resolved.terrain_named(marks.paints[containing.back()].terrain);
    });
    if (!profile.mesh.is_flat() && !marks.regions.empty())
        confine_regions_to_floors(cell_marks, resolved, profile);
    return cell_marks;
}

} // namespace taut::bake
