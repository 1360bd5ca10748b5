#include "bake/cli/files.hpp"
#include "bake/cli/report.hpp"
#include "bake/export/output_file.hpp"
#include "bake/stopwatch.hpp"
#include "maps/formats.hpp"
#include "maps/input.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <unistd.h>

#include <mutex>

namespace taut::cli {
namespace {

// One line on the terminal, redrawn now and then. A quick bake shows nothing.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (shown_) std::fputs("\r\033[K", stderr);
    }

    void show(std::string_view stage, double share) {
        const std::scoped_lock lock(mutex_);
        const double now = stopwatch_.seconds();
        if (!is_terminal_ || now < 0.5 || (now < next_time_ && share > 0)) return;
        next_time_ = now + 0.1;
        shown_ = true;
        constexpr std::size_t width = 30;
        fmt::print(stderr, "\r{:10} [{:{}}] {:3.0f}% {:5.1f} s\033[K", stage,
                   std::string(static_cast<std::size_t>(share * width), '#'), width, 100 * share,
                   now);
    }

private:
    std::mutex mutex_;
    bake::Stopwatch stopwatch_;
    double next_time_ = 0;
    bool is_terminal_ = isatty(STDERR_FILENO) != 0;
    bool shown_ = false;
};

bake::Baked bake_level(const BakeCommand& command) {
    const maps::AnyLevel level = maps::read_level(command.level);
    maps::Marks marks;
    for (const FileName& file : command.marks)
        append(marks, maps::parse_file(file, [&](std::string_view text) {
                   return maps::parse_marks(text, file.string());
               }));
    ProgressLine line;
    const auto progress = [&](std::string_view stage, double share) { line.show(stage, share); };
    const int cores = tbb::info::default_concurrency();
    tbb::task_arena arena(command.threads > 0 ? std::min(command.threads, cores) : cores);
    return maps::at_place(command.level.string(), [&] {
        return arena.execute([&] { return bake::bake(level, marks, command.profiles, progress); });
    });
}

std::string profile_report(const Profile& profile, const bake::Findings& findings, bool full) {
    const std::string name = profile.name().empty() ? "" : maps::quote(profile.name()) + ", with ";
    const std::string height = profile.is_flat()
                                   ? ""
                                   : fmt::format(", a height of {:g} and a climb of {:g}",
                                                 profile.height(), profile.climb());
    return fmt::format("{}a radius of {}{}\n", name, profile.radius(), height) +
           ground_report(profile) + island_report(profile, full) +
           drop_report(findings.dropped, profile, full) +
           gap_report(findings.near_misses, profile, full) + manual_report(profile, full);
}

} // namespace

void run(const BakeCommand& command) {
    const bake::Stopwatch stopwatch;
    const FileName output = command.output.empty()
                                ? FileName(command.level).replace_extension(".taut")
                                : command.output;
    protect({command.level, command.config}, output);
    protect(command.marks, output);
    protect(command.marks, command.saved_config);
    protect({command.level, output}, command.saved_config);
    const bake::Baked baked = bake_level(command);

    bake::OutputFile file(output);
    file.write(baked.file);
    if (!command.saved_config.empty()) {
        bake::OutputFile config(command.saved_config);
        config.write(baked.map.settings());
        config.commit();
    }
    file.commit();

    fmt::print("Baked {} into {}, for ", command.level.string(), output.string());
    const auto profiles = baked.map.profiles();
    for (std::size_t i = 0; i < profiles.size(); ++i)
        fmt::print("{}{}", i > 0 ? "and for " : "",
                   profile_report(profiles[i], baked.findings[i], command.full_report));
    fmt::print("{}{}{}", marks_report(baked.map.marks()), size_report(baked.map, baked.file.size()),
               time_report(baked.times, stopwatch.seconds()));
    for (const std::string& warning : baked.warnings)
        fmt::print(stderr, "taut: warning: {}: {}\n", command.level.string(), warning);
}

} // namespace taut::cli
