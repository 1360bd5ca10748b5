// `taut bake` reads each level, runs the baker on it, writes the map and prints a report. When it
// is given several levels it carries on past one that fails, and reports the failure at the end.

#include "maps/formats.hpp"
#include "tools/cli/bake_chunks.hpp"
#include "tools/cli/progress_line.hpp"
#include "tools/cli/report.hpp"
#include "tools/common/depfile.hpp"
#include "tools/common/output_file.hpp"
#include "tools/jobs/tbb_jobs.hpp"

namespace taut::cli {
namespace {

// One level to bake, and the map file to write.
struct BakeJob {
    FileName level;
    FileName output;
};

// Returns whether --output names a folder, as opposed to a single map.
bool bakes_into_a_folder(const BakeCommand& command) {
    std::error_code ignored; // A bad path is reported when the file is opened.
    return !command.output.empty() &&
           (command.levels.size() > 1 || !command.output.has_filename() ||
            is_directory(command.output, ignored));
}

// Chooses each level's output file. Throws InputError if two levels would get the same one.
std::vector<BakeJob> plan_jobs(const BakeCommand& command) {
    std::vector<BakeJob> jobs;
    std::map<std::string, FileName> level_by_output;
    const bool into_a_folder = bakes_into_a_folder(command);
    for (const FileName& level : command.levels) {
        FileName output = FileName(level).replace_extension(".taut");
        if (!command.output.empty())
            output = into_a_folder ? command.output / output.filename() : command.output;
        // Names are compared in lower case, because the maps may be shipped to a file system that
        // ignores case.
        const auto [other, is_new] = level_by_output.try_emplace(
            maps::lower_case(absolute(output).lexically_normal().string()), level);
        if (!is_new)
            throw maps::InputError("{} and {} would both be baked into {}", other->second.string(),
                                   level.string(), output.string());
        jobs.push_back({level, output});
    }
    return jobs;
}

maps::Marks read_marks_files(const std::vector<FileName>& files) {
    maps::Marks marks;
    for (const FileName& file : files)
        append(marks, maps::parse_file(file, [&](std::string_view text) {
                   return maps::parse_marks(text, file.string());
               }));
    return marks;
}

bake::Baked bake_with_progress(const maps::AnyLevel& level, const maps::Marks& marks,
                               const BakeCommand& command) {
    ProgressLine line;
    const auto progress = [&](std::string_view stage, double fraction) {
        line.show(stage, fraction);
    };
    return bake::bake(level, marks, command.profiles, progress);
}

std::string format_profile_report(const Profile& profile,
                                  const bake::ProfileDiagnostics& diagnostics, bool full) {
    const std::string name = profile.name().empty() ? "" : maps::quote(profile.name()) + ", with ";
    const std::string height = profile.is_flat()
                                   ? ""
                                   : fmt::format(", a height of {:g} and a climb of {:g}",
                                                 profile.height(), profile.climb());
    return fmt::format("{}a radius of {}{}\n", name, profile.radius(), height) +
           format_ground_report(profile) + format_island_report(profile, full) +
           format_leap_report(profile, full) +
           format_drop_report(diagnostics.dropped, profile, full) +
           format_gap_report(diagnostics.near_misses, profile, full) +
           format_manual_network_report(profile, full);
}

void print_report(const BakeJob& job, const bake::Baked& baked, const maps::Remarks& remarks,
                  bool full, double seconds) {
    fmt::print("Baked {} into {}, for ", job.level.string(), job.output.string());
    const auto profiles = baked.map.profiles();
    for (std::size_t i = 0; i < profiles.size(); ++i)
        fmt::print("{}{}", i > 0 ? "and for " : "",
                   format_profile_report(profiles[i], baked.diagnostics[i], full));
    fmt::print(
        "{}{}{}{}", format_notes_report(remarks.notes), format_marks_report(baked.map.marks()),
        format_size_report(baked.map, baked.file.size()), format_time_report(baked.times, seconds));
    std::fflush(stdout);
}

// Bakes one level and writes its map. Returns its depfile rule, which is empty if no depfile was
// asked for.
std::string bake_one(const BakeJob& job, const maps::Marks& marks, const BakeCommand& command) {
    const bake::Stopwatch stopwatch;
    maps::Files inputs = command.marks;
    inputs.insert(inputs.end(), {job.level, command.config});
    maps::Remarks remarks;
    const maps::AnyLevel level =
        maps::read_level(job.level, &inputs, command.profiles[0].read_options(), &remarks);
    // These come at once, because they may explain why the bake goes on to fail.
    print_warnings(job.level, remarks.warnings);
    for (const FileName& output : {job.output, command.saved_config, command.depfile})
        tools::refuse_to_overwrite(inputs, output);
    tools::refuse_to_overwrite({command.saved_config, command.depfile}, job.output);
    std::string rule =
        command.depfile.empty() ? "" : tools::format_depfile_rule(job.output, inputs);
    // The outputs are opened first, so that one that cannot be written does not waste a bake.
    tools::OutputFile file(job.output);
    std::optional<tools::OutputFile> saved_config;
    if (!command.saved_config.empty()) saved_config.emplace(command.saved_config);
    const bake::Baked baked = maps::with_error_context(
        job.level.string(), [&] { return bake_with_progress(level, marks, command); });

    file.write(baked.file);
    if (saved_config) {
        saved_config->write(baked.map.settings());
        saved_config->commit();
    }
    file.commit();
    if (!command.quiet) print_report(job, baked, remarks, command.full_report, stopwatch.seconds());
    print_warnings(job.level, baked.warnings);
    return rule;
}

} // namespace

void run(const BakeCommand& command) {
    const tools::BakeThreads threads(command.threads);
    if (command.chunk_size) return bake_chunks(command, read_marks_files(command.marks));
    const std::vector<BakeJob> jobs = plan_jobs(command);
    const maps::Marks marks = read_marks_files(command.marks);
    tools::refuse_to_overwrite(command.levels, command.depfile);
    tools::refuse_to_overwrite({command.saved_config}, command.depfile);
    if (bakes_into_a_folder(command)) tools::make_folder(command.output);
    std::optional<tools::OutputFile> depfile;
    if (!command.depfile.empty()) depfile.emplace(command.depfile);

    std::size_t failures = 0;
    for (const BakeJob& job : jobs) {
        try {
            const std::string rule = bake_one(job, marks, command);
            if (depfile) depfile->write(rule);
        } catch (const std::exception& error) {
            if (jobs.size() == 1) throw;
            // An InputError already names the file at fault. Other errors need the level's name.
            const bool names_the_file = dynamic_cast<const maps::InputError*>(&error) != nullptr;
            fmt::print(stderr, "taut: {}{}\n", names_the_file ? "" : job.level.string() + ": ",
                       error.what());
            ++failures;
        }
    }
    if (depfile && failures < jobs.size()) depfile->commit();
    if (failures > 0)
        throw maps::InputError("{} of {} levels were not baked", failures, jobs.size());
}

} // namespace taut::cli
