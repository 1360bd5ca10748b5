#include "bench/compare_rebuilds.hpp"

#include "bake/common/stopwatch.hpp"
#include "bake/settings/write_toml.hpp"
#include "bench/stock_recast.hpp"
#include "runtime/internal/geometry.hpp"
#include "taut/builder.hpp"

namespace taut::bench {
namespace {

constexpr PartId box_count = 24;
constexpr double box_width_radii = 3;
// In cells. It is a usual size for a game that rebuilds tiles as it runs.
constexpr int rebuilt_tile_cells = 64;

// A box as tall as the agent, with no bottom, that stands at `foot`.
maps::Model box_at(Vec3 foot, const Profile& profile) {
    const Place centre = to_z_up(foot, profile.up());
    const auto corner = [&](std::size_t i, double rise) {
        constexpr std::array<Vec2, 4> diagonals{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
        const Vec2 offset = diagonals[i % 4] * (box_width_radii * profile.radius() / 2);
        const auto [x, y, z] = from_z_up({centre.xy + offset, centre.height + rise}, profile.up());
        return maps::Xyz{x, y, z};
    };
    const double top = profile.height();
    maps::Model box{{{{corner(0, top), corner(1, top), corner(2, top)}},
                     {{corner(0, top), corner(2, top), corner(3, top)}}},
                    profile.up() == Up::z};
    for (std::size_t i = 0; i < 4; ++i) {
        box.faces.push_back({{corner(i, 0), corner(i + 1, 0), corner(i + 1, top)}});
        box.faces.push_back({{corner(i, 0), corner(i + 1, top), corner(i, top)}});
    }
    return box;
}

// Builds the map after a change, whose status is given, and returns how many tiles that took.
std::size_t build_after(const BuildStatus& change, const Builder& builder) {
    if (!change) throw maps::InputError("{}", change.message);
    const BuiltMap built = builder.build();
    if (!built.status) throw maps::InputError("{}", built.status.message);
    return built.tiles_built;
}

} // namespace

RebuildComparison compare_rebuilds(const maps::Model& model, const bake::Settings& settings,
                                   const Profile& profile) {
    Builder builder(bake::to_toml({&settings, 1}));
    build_after(builder.put_triangles(box_count, model), builder);
    StockTiles stock(model, settings, rebuilt_tile_cells);

    RebuildComparison result;
    // Times `change`, which returns a count of tiles, and adds it to the means.
    const auto measure = [](RebuildFigures& figures, auto change) {
        const bake::Stopwatch stopwatch;
        figures.tiles += static_cast<double>(change()) / box_count;
        const double milliseconds = 1000 * stopwatch.seconds();
        figures.milliseconds += milliseconds / box_count;
        return milliseconds;
    };
    RebuildFigures marks;
    for (PartId id = 0; id < box_count; ++id) {
        const Vec3 foot = profile.random_point(id);
        const maps::Model box = box_at(foot, profile);
        result.worst_ms = std::max(result.worst_ms, measure(result.taut, [&] {
                                       return build_after(
                                           builder.put_triangles(box_count + 1 + id, box), builder);
                                   }));
        measure(result.recast, [&] { return stock.add(box); });
        const maps::Marks node{.nodes = {{.name = "flag", .at = {foot.x, foot.y, foot.z}}}};
        measure(marks, [&] { return build_after(builder.put_marks(0, node), builder); });
    }
    result.marks_ms = marks.milliseconds;
    return result;
}

} // namespace taut::bench
