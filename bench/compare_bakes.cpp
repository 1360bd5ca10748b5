#include "bench/compare_bakes.hpp"

#include "bake/ground3d/agent_shape.hpp"
#include "bake/ground3d/from_model.hpp"
#include "bench/stock_recast.hpp"
#include "bench/timing.hpp"
#include "maps/formats.hpp"

#include <tbb/task_arena.h>

#include <cassert>

namespace taut::bench {
namespace {

// Returns the width of tile with which Recast builds the level soonest. That depends on the number
// of threads, and on how much of the level's box is empty, so each width is tried.
int quickest_tile_width(const maps::Model& model, const bake::Settings& settings) {
    std::vector<std::pair<double, int>> trials;
    for (const int width : stock_tile_widths(model, settings)) {
        const bake::Stopwatch clock;
        stock_navmesh(model, settings, width);
        trials.emplace_back(clock.seconds(), width);
    }
    return std::ranges::min(trials).second;
}

} // namespace

maps::Model with_y_up(maps::Model model, Up up) {
    for (maps::ModelFace& face : model.faces) {
        for (maps::Xyz& corner : face.corners) {
            const auto [x, y, z] = from_z_up(to_z_up({corner[0], corner[1], corner[2]}, up), Up::y);
            corner = {x, y, z};
        }
    }
    return model;
}

BakeComparison compare_bakes(const maps::AnyLevel& level, const bake::Settings& settings,
                             int rounds) {
    assert(std::holds_alternative<maps::Model>(level));
    // No further round starts after this long, so a large level is timed only once.
    constexpr double max_seconds = 10;
    const auto& model = std::get<maps::Model>(level);
    const double steepest = bake::max_gradient_of(settings);
    BakeComparison result;
    result.threads = tbb::this_task_arena::max_concurrency();
    result.navmesh = stock_navmesh(model, settings);
    result.tile_cells = quickest_tile_width(model, settings);
    std::vector<double> taut_times;
    std::vector<double> recast_times;
    std::optional<bake::Baked> baked;
    for (const bake::Stopwatch total_clock;
         std::ssize(taut_times) < rounds && total_clock.seconds() < max_seconds;) {
        const bake::Stopwatch taut_clock;
        baked = bake::bake(level, settings);
        taut_times.push_back(taut_clock.seconds());
        const bake::Stopwatch recast_clock;
        stock_navmesh(model, settings, result.tile_cells);
        recast_times.push_back(recast_clock.seconds());
    }
    if (baked)
        result.taut = {median(taut_times),
                       tools::measure_fidelity(baked->map.profile(), model, steepest)};
    // Importing Recast's mesh into Taut keeps its walls and its heights, so the same measure of
    // fidelity can be applied to both sides.
    // The mesh brings its agent's size, and has none of the terrains that the settings may price.
    const bake::Baked imported = bake::bake(maps::parse_navmesh(result.navmesh), bake::Settings());
    result.recast = {median(recast_times),
                     tools::measure_fidelity(imported.map.profile(),
                                             with_y_up(model, bake::up_of(model, settings)),
                                             steepest)};
    return result;
}

} // namespace taut::bench
