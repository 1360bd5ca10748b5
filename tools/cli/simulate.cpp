// `taut simulate` runs a crowd scene on a baked map and prints a summary. It can also record every
// agent's positions and events as CSV. The simulation loop is in tools/scene.

#include "bake/common/position.hpp"
#include "maps/parsing/files.hpp"
#include "maps/scenes/trace.hpp"
#include "tools/cli/map_file.hpp"
#include "tools/common/escape.hpp"
#include "tools/common/output_file.hpp"
#include "tools/jobs/tbb_jobs.hpp"
#include "tools/scene/run_scene.hpp"

#include <fmt/format.h>

namespace taut::cli {
namespace {

// Formats a CSV row for each agent: the time, the agent's index and its position.
std::string format_trace_rows(const Profile& profile, double time,
                              std::span<const Vec3> positions) {
    std::string rows;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        fmt::format_to(std::back_inserter(rows), "{:.10g},{},{}\n", time, i,
                       fmt::join(numbers_of(profile, positions[i]), ","));
    }
    return rows;
}

void print_summary(const tools::SceneResult& result) {
    constexpr std::size_t max_listed_agents = 20; // Keeps the list to about one line.
    const auto& stranded = result.stranded;
    const std::size_t arrived = result.agents_with_goals - stranded.size();
    fmt::print("arrived          {} of {}\n", arrived, result.agents_with_goals);
    if (arrived > 0) fmt::print("last arrival     {:.2f} s\n", result.last_arrival);
    if (!stranded.empty()) {
        const auto shown =
            std::span(stranded).first(std::min<std::size_t>(stranded.size(), max_listed_agents));
        fmt::print("not arrived      agent {}{}\n", fmt::join(shown, ", "),
                   shown.size() < stranded.size() ? ", ..." : "");
    }
    if (result.blocked > 0) fmt::print("blocked          {}, with no way open\n", result.blocked);
    if (result.stuck > 0)
        fmt::print("stuck            {} times, for a while or for good\n", result.stuck);
    if (result.vaults > 0) fmt::print("vaults           {}\n", result.vaults);
    if (result.links > 0) fmt::print("links taken      {}\n", result.links);
    fmt::print("deepest overlap  {:.1f}% of an agent's width\n", 100 * result.deepest_overlap);
    fmt::print("time             {:.2f} us an agent-step\n", result.step_us);
}

} // namespace

void run(const SimulateCommand& command) {
    tools::refuse_to_overwrite({command.map, command.scene}, command.trace);
    tools::refuse_to_overwrite({command.map, command.scene, command.trace}, command.events);
    const MapFile file = read_map(command.map);
    const Profile profile = select_profile(file, command.map, command.profile);
    maps::Scene scene = maps::parse_file(command.scene, maps::parse_scene);
    for (maps::SceneAgent& agent : scene.agents) {
        if (agent.profile.empty()) agent.profile = command.profile;
    }
    tools::SceneObserver observer;
    std::optional<tools::OutputFile> trace;
    if (!command.trace.empty()) {
        trace.emplace(command.trace)
            .write(fmt::format("{}{}\n", maps::trace_header, profile.is_flat() ? "" : ",z"));
        observer.on_positions = [&](double time, std::span<const Vec3> positions) {
            trace->write(format_trace_rows(profile, time, positions));
        };
    }
    std::optional<tools::OutputFile> events;
    if (!command.events.empty()) {
        events.emplace(command.events).write(std::string("time,agent,event,name\n"));
        observer.on_event = [&](double time, std::size_t agent, std::string_view what,
                                std::string_view name) {
            events->write(
                fmt::format("{:.10g},{},{},{}\n", time, agent, what, tools::escape_csv(name)));
        };
    }
    tools::TbbJobs jobs(command.threads);
    const tools::SceneResult result = maps::with_error_context(command.scene.string(), [&] {
        return tools::run_scene(file.map, scene, observer, command.threads > 1 ? &jobs : nullptr);
    });
    if (trace) trace->commit();
    if (events) events->commit();
    print_summary(result);
}

} // namespace taut::cli
