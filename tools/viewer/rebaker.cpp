#include "tools/viewer/rebaker.hpp"

#include "bake/common/stopwatch.hpp"
#include "bake/settings/write_toml.hpp"
#include "maps/formats.hpp"
#include "tools/jobs/tbb_jobs.hpp"

namespace taut::view {
namespace {

void read_if_changed(KeptLevel& kept, const BakeRequest& request) {
    const std::string settings = bake::to_toml(request.profiles);
    if (kept.part && kept.revision == request.level_revision && kept.settings == settings) return;
    kept = {request.level_revision, settings, {request.level}, {}, nullptr, std::nullopt};
    kept.pipeline.emplace(request.profiles, bake::PipelineOptions{.keeps_tiles = true});
    kept.part = std::make_shared<const bake::Part>(bake::Part{
        .level = std::make_shared<const maps::AnyLevel>(maps::read_level(
            request.level, &kept.files, request.profiles[0].read_options(), &kept.remarks))});
}

// Runs on the background thread. A failure is returned in the outcome, and is not thrown.
BakeOutcome run_bake(const BakeRequest& request, const std::shared_ptr<KeptLevel>& kept) {
    BakeOutcome outcome;
    try {
        const bake::Stopwatch stopwatch;
        const tools::BakeThreads threads;
        read_if_changed(*kept, request);
        const maps::AnyLevel& level = *kept->part->level;
        maps::Remarks remarks = kept->remarks;
        bake::Parts parts{kept->part,
                          std::make_shared<const bake::Part>(bake::Part{.marks = request.marks})};
        parts.insert(parts.end(), request.boxes.begin(), request.boxes.end());
        bake::Baked baked = kept->pipeline.value().build(parts);
        baked.warnings.insert(baked.warnings.begin(), remarks.warnings.begin(),
                              remarks.warnings.end());
        const double seconds = stopwatch.seconds();
        const Profile profile = baked.map.profiles()[request.shown_profile];
        std::vector<Notice> notices = collect_notices(baked, request.shown_profile);
        const auto* const flat = std::get_if<maps::Level>(&level);
        outcome.snapshot = std::make_shared<const BakeSnapshot>(BakeSnapshot{
            std::move(baked), profile, build_draw_lists(level, profile), std::move(notices),
            flat != nullptr && flat->is_y_down, seconds, std::move(remarks.notes)});
    } catch (const std::exception& error) {
        outcome.error = error.what();
    }
    outcome.files = kept->files;
    return outcome;
}

} // namespace

std::optional<BakeOutcome> Rebaker::poll() {
    std::optional<BakeOutcome> outcome;
    if (running_.valid() && running_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
        outcome = running_.get();
    if (!running_.valid() && waiting_)
        running_ =
            std::async(std::launch::async, run_bake, *std::exchange(waiting_, std::nullopt), kept_);
    return outcome;
}

} // namespace taut::view
