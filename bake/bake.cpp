#include "bake/bake.hpp"

#include "bake/network/network.hpp"
#include "bake/network/ranking.hpp"
#include "bake/save.hpp"
#include "bake/stopwatch.hpp"
#include "bake/surface/pad.hpp"
#include "maps/input.hpp"

#include <oneapi/tbb/parallel_invoke.h>

#include <stdexcept>

namespace taut::bake {
namespace {

// Times each stage, and names it to whoever follows the progress.
struct Stages {
    const StageProgress& listener;
    std::vector<StageTime> times{};

    template <class Work> auto run(std::string_view stage, Work work) {
        const Progress progress = [&](double share) {
            if (listener) listener(stage, share);
        };
        progress(0);
        const Stopwatch stopwatch;
        auto result = work(progress);
        times.push_back({stage, stopwatch.seconds()});
        return result;
    }
};

struct Surfaces {
    Grid grid;
    Surface padded;
    Surface bare; // Empty at radius 0.
};

Surfaces surfaces_of(const maps::Level& level, double radius, const Progress& progress) {
    const Plan plan = plan_of(level, radius);
    if (plan.floor.empty()) throw maps::InputError("nothing is walkable: the floor has no area");
    progress(0.3);
    const double steps = radius / plan.grid.step;
    Surfaces surfaces{plan.grid, {}, {}};
    tbb::parallel_invoke(
        [&] { surfaces.padded = triangulate(padded_space(plan, steps)); },
        [&] { surfaces.bare = radius > 0 ? triangulate(bare_space(plan, steps)) : Surface{}; });
    if (surfaces.padded.faces.empty()) {
        if (surfaces.bare.faces.empty())
            throw maps::InputError("nothing is walkable: obstacles cover the floor");
        throw maps::InputError("nothing is walkable: no place is a radius of {:g} from every wall",
                               radius);
    }
    return surfaces;
}

Mesh mesh_of(const Surface& surface, Arena& arena) {
    Arena scratch;
    if (const auto mesh = build_mesh(surface.points, surface.faces, arena, scratch)) return *mesh;
    if (arena.failed() || scratch.failed()) throw std::bad_alloc();
    throw std::logic_error("the triangles do not form a mesh");
}

BakedNetwork network_of(const Mesh& mesh, int effort, Stages& stages) {
    const Graph graph =
        stages.run("edges", [&](const Progress& progress) { return connect(mesh, progress); });
    const Landmarks landmarks = stages.run("landmarks", [&](const Progress& progress) {
        return place_landmarks(mesh, graph, progress);
    });
    const auto order = stages.run("ranking", [&](const Progress& progress) {
        return effort > 0 ? rank_nodes(mesh, graph, progress) : std::vector<std::uint32_t>();
    });
    return stages.run("shortcuts", [&](const Progress& progress) {
        return lay_out(graph.node_vertices, landmarks,
                       contract(mesh, graph, order, effort, progress));
    });
}

} // namespace

Baked bake(const maps::Level& level, const Settings& settings, const StageProgress& progress) {
    check_ranges(settings);
    const double radius = settings.radius.value;
    Stages stages{progress};
    const Surfaces surfaces = stages.run(
        "surface", [&](const Progress& share) { return surfaces_of(level, radius, share); });
    Arena arena;
    const Mesh mesh = mesh_of(surfaces.padded, arena);
    auto gaps = stages.run("gaps", [&](const Progress&) {
        return near_misses(surfaces.bare, mesh, surfaces.grid, radius);
    });
    const BakedNetwork network = network_of(mesh, settings.effort.value, stages);

    const StoredProfile profile{
        radius,
        surfaces.grid,
        surfaces.padded.points,
        surfaces.padded.faces,
        {surfaces.bare.points, surfaces.bare.faces, surfaces.bare.next_on_wall},
        network.stored()};
    const std::string toml = to_toml(settings);
    std::vector<std::byte> file = encode({toml, {&profile, 1}});
    LoadResult loaded = Map::load(file);
    if (!loaded)
        throw std::runtime_error(
            fmt::format("the baked map does not load: {}", describe(loaded.error())));
    return {std::move(file), std::move(*loaded), std::move(gaps), std::move(stages.times)};
}

} // namespace taut::bake
