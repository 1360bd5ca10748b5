#include "bench/compare_crowds.hpp"

#include "bake/common/position.hpp"
#include "bench/detour_crowd.hpp"
#include "bench/timing.hpp"

namespace taut::bench {
namespace {

// An observer that scores one side from its agents' positions after every step.
struct CrowdScorer {
    const maps::Scene& scene;
    const Profile& profile;
    CrowdFigures figures{};
    std::vector<bool> arrived = std::vector<bool>(scene.agents.size());
    std::vector<double> step_times{}; // One for each round.

    [[nodiscard]] CrowdFigures final_figures() const {
        CrowdFigures result = figures;
        result.step_us = median(step_times);
        return result;
    }

    void operator()(double time, std::span<const Vec3> positions) {
        std::vector<tools::Disc> discs(positions.size());
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const maps::SceneAgent& agent = scene.agents[i];
            const Place place = to_z_up(positions[i], profile.up());
            discs[i] = {place.xy, agent.radius.value_or(profile.radius()), place.height};
            const double arrival_distance =
                std::max(discs[i].radius, profile.snap_distance() / 2) + agent.stop_within;
            if (arrived[i] || !agent.to ||
                distance(positions[i], position_on(profile, *agent.to)) > arrival_distance)
                continue;
            arrived[i] = true;
            ++figures.arrived;
            figures.last_arrival = time;
        }
        figures.deepest_overlap =
            std::max(figures.deepest_overlap,
                     tools::deepest_overlap(std::move(discs), profile.height() / 2));
    }
};

} // namespace

BestDetourRuns best_of(const std::vector<DetourCrowdRun>& runs) {
    assert(!runs.empty());
    const auto least = [&](auto measure) {
        return *std::ranges::min_element(
            runs, {}, [&](const DetourCrowdRun& run) { return measure(run.figures); });
    };
    const auto shortfall = [](const CrowdFigures& run) {
        return -static_cast<double>(run.arrived);
    };
    return {least(shortfall), least([&](const CrowdFigures& run) {
                return std::pair(shortfall(run), run.last_arrival);
            }),
            least([](const CrowdFigures& run) { return run.deepest_overlap; }),
            least([](const CrowdFigures& run) { return run.step_us; })};
}

CrowdComparison compare_crowds(const Map& map, const maps::Scene& scene, int rounds) {
    const Profile& profile = map.profile();
    const std::optional<std::string> refusal = why_detour_cannot_play(profile, scene);
    CrowdScorer taut{scene, profile};
    std::vector<CrowdScorer> detour(refusal ? 0 : detour_setups.size(), taut);
    for (int round = 0; round < rounds; ++round) {
        taut.step_times.push_back(tools::run_scene(map, scene, {std::ref(taut)}).step_us);
        for (std::size_t i = 0; i < detour.size(); ++i)
            detour[i].step_times.push_back(
                play_in_detour(profile, scene, detour_setups[i], {std::ref(detour[i])}));
    }
    const auto walkers = std::ranges::count_if(
        scene.agents, [](const maps::SceneAgent& agent) { return agent.to.has_value(); });
    CrowdComparison comparison{
        static_cast<std::size_t>(walkers), taut.final_figures(), {}, refusal.value_or("")};
    for (std::size_t i = 0; i < detour.size(); ++i)
        comparison.detour.push_back({detour_setups[i].name, detour[i].final_figures()});
    return comparison;
}

} // namespace taut::bench
