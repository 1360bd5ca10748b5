#include "bake/bake.hpp"

#include "bake/floors/from_navmesh.hpp"
#include "bake/network/network.hpp"
#include "bake/network/openness.hpp"
#include "bake/network/ranking.hpp"
#include "bake/save.hpp"
#include "bake/solid/from_model.hpp"
#include "bake/stopwatch.hpp"
#include "bake/surface/pad.hpp"
#include "file/profile_data.hpp"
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

PaddedGround flat_ground(const maps::Level& level, double radius, const Progress& progress) {
    const Plan plan = plan_of(level, radius);
    if (plan.floor.empty()) throw maps::InputError("nothing is walkable: the floor has no area");
    progress(0.3);
    const double steps = radius / plan.grid.step;
    PaddedGround ground{plan.grid, {}};
    tbb::parallel_invoke([&] { ground.surface = triangulate(padded_space(plan, steps)); },
                         [&] {
                             if (radius == 0) return;
                             ground.bare = triangulate(bare_space(plan, steps));
                             ground.narrows =
                                 narrows_between(ground.bare, steps, sure_gap(true) * steps);
                         });
    if (ground.surface.faces.empty()) {
        if (ground.bare.faces.empty())
            throw maps::InputError("nothing is walkable: obstacles cover the floor");
        throw maps::InputError("nothing is walkable: no place is a radius of {:g} from every wall",
                               radius);
    }
    return ground;
}

PaddedGround any_ground(const maps::AnyLevel& level, const Settings& settings,
                        const Progress& progress) {
    if (const auto* const model = std::get_if<maps::Model>(&level))
        return ground_of(*model, settings, progress);
    if (const auto* const navmesh = std::get_if<maps::Navmesh>(&level)) return ground_of(*navmesh);
    return flat_ground(std::get<maps::Level>(level), settings.radius.value, progress);
}

Settings settings_for(const maps::AnyLevel& level, Settings settings) {
    if (const auto* const navmesh = std::get_if<maps::Navmesh>(&level)) {
        settings.radius.value = navmesh->radius;
        settings.height.value = headroom_of(*navmesh);
        settings.climb.value = navmesh->climb;
        settings.up.value = Settings().up.value;
    }
    check_ranges(settings);
    return settings;
}

Mesh mesh_of(const Surface& surface, Arena& arena) {
    Arena scratch;
    if (const auto mesh = build_mesh(surface.points, surface.faces, arena, scratch)) return *mesh;
    if (arena.failed() || scratch.failed()) throw std::bad_alloc();
    throw maps::InputError("its polygons do not fit together into one surface");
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
        BakedNetwork network =
            lay_out(graph.node_vertices, landmarks, contract(mesh, graph, order, effort, progress));
        network.is_open_ground = is_open_ground(mesh, graph);
        return network;
    });
}

} // namespace

Baked bake(const maps::AnyLevel& level, const Settings& given, const StageProgress& progress) {
    const Settings settings = settings_for(level, given);
    const double radius = settings.radius.value;
    Stages stages{progress};
    PaddedGround ground = stages.run(
        "surface", [&](const Progress& share) { return any_ground(level, settings, share); });
    Arena arena;
    const BakedNetwork network =
        network_of(mesh_of(ground.surface, arena), settings.effort.value, stages);

    const StoredProfile profile{radius,
                                ground.grid,
                                ground.surface.points,
                                ground.surface.faces,
                                {ground.bare.points, ground.bare.faces, ground.bare.next_on_wall},
                                ground.relief.stored(),
                                network.stored()};
    const std::string toml = to_toml(settings);
    std::vector<std::byte> file = encode({toml, {&profile, 1}});
    LoadResult loaded = Map::load(file);
    if (!loaded)
        throw std::runtime_error(
            fmt::format("the baked map does not load: {}", describe(loaded.error())));
    auto gaps = stages.run("gaps", [&](const Progress&) {
        return near_misses(std::move(ground.narrows), loaded->profile().data().mesh, ground.grid,
                           radius);
    });
    return {std::move(file),           std::move(*loaded),         std::move(gaps),
            std::move(ground.dropped), std::move(ground.warnings), std::move(stages.times)};
}

} // namespace taut::bake
