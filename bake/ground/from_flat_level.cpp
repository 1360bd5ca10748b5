#include "bake/ground/from_flat_level.hpp"

#include "bake/common/parallel.hpp"
#include "bake/geometry/triangulate.hpp"
#include "bake/padding/pad_walls.hpp"
#include "maps/level/input_error.hpp"

namespace taut::bake {
namespace {

// The fraction of this stage that is reported as done once the shapes are cleaned up.
constexpr double progress_after_clean_up = 0.3;

std::vector<WallSegment> walls_round(const Surface& floor) {
    std::vector<WallSegment> walls(floor.points.size());
    for (std::size_t i = 0; i < walls.size(); ++i)
        walls[i] = {{to_vec(floor.points[i])}, {to_vec(floor.points[floor.next_on_wall[i]])}};
    return walls;
}

} // namespace

PaddedGround build_padded_ground(const maps::Level& level, double radius,
                                 const Progress& progress) {
    const FlatGeometry flat = build_flat_geometry(level, radius);
    if (flat.floor.empty()) throw maps::InputError("nothing is walkable: the floor has no area");
    progress(progress_after_clean_up);
    const double grid_radius = radius / flat.grid.step;
    PaddedGround ground{flat.grid, {}};
    // The padded ground and the unpadded floor are made side by side.
    parallel_for(radius > 0 ? 2U : 1U, [&](std::uint32_t task) {
        if (task == 0) {
            ground.surface = triangulate(pad_walls(flat, grid_radius));
            return;
        }
        ground.unpadded = triangulate(unpadded_space(flat, grid_radius));
        ground.narrow_gaps =
            find_narrow_gaps(ground.unpadded, grid_radius, guaranteed_gap(true) * grid_radius);
    });
    if (ground.surface.faces.empty()) {
        if (ground.unpadded.faces.empty())
            throw maps::InputError("nothing is walkable: obstacles cover the floor");
        throw maps::InputError("nothing is walkable: no place is a radius of {:g} from every wall",
                               radius);
    }
    ground.walls = walls_round(ground.unpadded);
    return ground;
}

} // namespace taut::bake
