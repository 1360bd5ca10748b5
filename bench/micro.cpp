// taut-micro: microbenchmarks of Taut's parts, on Google Benchmark. It times locating a point, the
// visibility from one end of a query, a whole query, and loading, on the given map or else on a
// generated town. Detour's query is timed too, on the same mesh exported (see detour_peer.hpp). It
// then times baking, and a crowd's step, at several sizes, to show how they scale. Last come
// the other crowd calls of crowd_timing.hpp, and the siege of siege.hpp.
//
// Usage: taut-micro [benchmark flags] [MAP.taut]

#include "bake/pipeline/pipeline.hpp"
#include "bench/crowd_timing.hpp"
#include "bench/detour_peer.hpp"
#include "bench/queries.hpp"
#include "bench/siege.hpp"
#include "bench/timing.hpp"
#include "bench/town.hpp"
#include "maps/parsing/files.hpp"
#include "runtime/internal/map.hpp"
#include "tools/jobs/tbb_jobs.hpp"

#include <benchmark/benchmark.h>

namespace taut::bench {
namespace {

// The benchmarks cycle through this many random queries.
constexpr std::size_t query_count = 1024;

struct MapUnderTest {
    std::vector<std::byte> file;
    Map map;
    std::vector<Query> queries;
};

MapUnderTest load_subject(std::span<const std::byte> file) {
    LoadResult map = Map::load(file);
    if (!map) throw maps::InputError("{}", describe(map.error()));
    std::vector<Query> queries = random_queries(map->profile(), query_count);
    return {{file.begin(), file.end()}, std::move(*map), std::move(queries)};
}

// Runs `action` on one input in each iteration, cycling through the inputs.
void time_each(benchmark::State& state, const auto& inputs, auto action) {
    for (std::size_t i = 0; state.KeepRunning(); ++i)
        benchmark::DoNotOptimize(action(inputs[i % inputs.size()]));
}

void time_locate(benchmark::State& state, const MapUnderTest* subject) {
    const ProfileData& data = subject->map.profile().data();
    time_each(state, subject->queries,
              [&](const Query& query) { return data.snapped(query.from); });
}

void time_visibility(benchmark::State& state, const MapUnderTest* subject) {
    const ProfileData& data = subject->map.profile().data();
    Arena arena;
    Visibility visibility(data.mesh, arena);
    std::vector<std::pair<Location, Location>> ends;
    ends.reserve(subject->queries.size());
    for (const Query& query : subject->queries)
        ends.emplace_back(*data.snapped(query.from), *data.snapped(query.to));
    time_each(state, ends, [&](const auto& pair) {
        return visibility.visible_from(pair.first, nullptr, {pair.second, true});
    });
}

void time_search(benchmark::State& state, const MapUnderTest* subject) {
    Pathfinder pathfinder(subject->map);
    std::vector<Vec3> corners(subject->map.profile().most_corners());
    time_each(state, subject->queries,
              [&](const Query& query) { return pathfinder.find(query, corners); });
}

void time_detour(benchmark::State& state, const MapUnderTest* subject) {
    DetourPeer detour(export_for_detour(subject->map.profile()));
    time_each(state, subject->queries, [&](const Query& query) { return detour.find(query); });
}

void time_load(benchmark::State& state, const MapUnderTest* subject) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(Map::load(subject->file));
}

void time_bake(benchmark::State& state) {
    const maps::Level level = town(static_cast<int>(state.range(0)));
    while (state.KeepRunning()) benchmark::DoNotOptimize(bake::bake(level, {}));
}

// Reports the time for one step of one agent. The density is the same at every size of crowd.
void time_crowd(benchmark::State& state) {
    while (state.KeepRunning()) {
        const StepCost cost =
            step_cost(static_cast<int>(state.range(0)), static_cast<int>(state.range(1)));
        state.SetIterationTime(cost.seconds);
        state.counters["set_off"] = cost.set_off;
    }
}

// Reports the time of one save and one restore, and how many steps would take as long.
void time_rollback(benchmark::State& state) {
    while (state.KeepRunning()) {
        const RollbackCost cost = rollback_cost(static_cast<int>(state.range(0)));
        state.SetIterationTime(cost.save_and_restore);
        state.counters["steps"] = cost.save_and_restore / cost.step;
        state.counters["bytes"] = static_cast<double>(cost.bytes);
    }
}

void time_take_over(benchmark::State& state) {
    while (state.KeepRunning()) {
        const TakeOverCost cost = take_over_cost(static_cast<int>(state.range(0)));
        state.SetIterationTime(cost.take_over);
        state.counters["steps"] = cost.take_over / cost.step;
    }
}

// Reports the time of a plain step, and that of each other kind of frame as a multiple of it.
void time_driving(benchmark::State& state) {
    while (state.KeepRunning()) {
        const DrivingCost cost = driving_cost(static_cast<int>(state.range(0)));
        state.SetIterationTime(cost.step);
        state.counters["set_position"] = cost.set_position / cost.step;
        state.counters["moving_goal"] = cost.moving_goal / cost.step;
        state.counters["states"] = cost.states / cost.step;
    }
}

// Reports a siege's slow steps, as multiples of the median step of a plain march.
void time_siege(benchmark::State& state) {
    const Map map = siege_map();
    while (state.KeepRunning()) {
        const double march = median(siege_step_times(map, false));
        std::vector<double> times = siege_step_times(map, true);
        std::ranges::sort(times);
        state.counters["march_us"] = march;
        state.counters["99th_percentile"] = times[times.size() * 99 / 100] / march;
        state.counters["worst"] = times.back() / march;
    }
}

void run(const char* map_name) {
    const MapUnderTest subject = map_name == nullptr
                                     ? load_subject(bake::bake(town(12), {}).file)
                                     : maps::with_error_context(map_name, [&] {
                                           const std::string bytes =
                                               maps::read_bytes(map_name, maps::limits::map_bytes);
                                           return load_subject(std::as_bytes(std::span(bytes)));
                                       });
    benchmark::RegisterBenchmark("locate", time_locate, &subject);
    benchmark::RegisterBenchmark("sight", time_visibility, &subject);
    benchmark::RegisterBenchmark("search", time_search, &subject);
    benchmark::RegisterBenchmark("search_with_detour", time_detour, &subject);
    benchmark::RegisterBenchmark("load", time_load, &subject)->Unit(benchmark::kMillisecond);
    // The argument is the number of yards along a side, so the second town has ten times the area.
    benchmark::RegisterBenchmark("bake_town", time_bake)
        ->Arg(12)
        ->Arg(38)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
    benchmark::RegisterBenchmark("agent_step", time_crowd)
        ->ArgsProduct({{1000, 10'000, 100'000}, {1, 2}})
        ->ArgNames({"agents", "threads"})
        ->UseManualTime()
        ->Iterations(1);
    benchmark::RegisterBenchmark("save_and_restore", time_rollback)
        ->Arg(500)
        ->UseManualTime()
        ->Iterations(1)
        ->Unit(benchmark::kMicrosecond);
    benchmark::RegisterBenchmark("take_over", time_take_over)
        ->Arg(1000)
        ->UseManualTime()
        ->Iterations(1)
        ->Unit(benchmark::kMicrosecond);
    benchmark::RegisterBenchmark("driving", time_driving)
        ->Arg(1000)
        ->UseManualTime()
        ->Iterations(1)
        ->Unit(benchmark::kMicrosecond);
    benchmark::RegisterBenchmark("siege", time_siege)->Iterations(1)->Unit(benchmark::kMillisecond);
    benchmark::RunSpecifiedBenchmarks();
}

} // namespace
} // namespace taut::bench

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    const taut::tools::BakeThreads threads;
    taut::bench::run(argc > 1 ? argv[1] : nullptr);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "taut-micro: %s\n", error.what());
    return 1;
}
