// Implements the public baking functions in taut/bake.hpp. Levels and marks that the caller built
// in memory have not been through a file reader's checks, so they are validated here first.

#include "taut/bake.hpp"

#include "bake/pipeline/pipeline.hpp"
#include "bake/settings/read_settings.hpp"
#include "maps/formats.hpp"
#include "maps/level/part_filter.hpp"
#include "maps/level/validate.hpp"
#include "tools/jobs/tbb_jobs.hpp"

namespace taut {
namespace {

std::vector<bake::Settings> parse_profiles(std::string_view settings) {
    return maps::with_error_context("the settings",
                                    [&] { return bake::profiles_from_toml(settings); });
}

BakedMap bake_any(const maps::AnyLevel& level, const std::vector<bake::Settings>& profiles,
                  const maps::Marks& marks) {
    const tools::BakeThreads threads;
    bake::Baked baked = bake::bake(level, maps::validated(marks), profiles);
    return {std::move(baked.file), std::move(baked.warnings)};
}

} // namespace

BakedMap bake_level(const maps::Level& level, std::string_view settings) {
    return bake_any(maps::validated(level), parse_profiles(settings), {});
}

BakedMap bake_model(const maps::Model& model, std::string_view settings, const maps::Marks& marks) {
    const auto profiles = parse_profiles(settings);
    return bake_any(maps::filtered(maps::validated(model), profiles[0].read_options().parts),
                    profiles, marks);
}

BakedMap bake_file(const std::filesystem::path& level, std::string_view settings,
                   const maps::Marks& marks) {
    const auto profiles = parse_profiles(settings);
    maps::Remarks remarks;
    const maps::AnyLevel parsed =
        maps::read_level(level, nullptr, profiles[0].read_options(), &remarks);
    BakedMap baked =
        maps::with_error_context(level.string(), [&] { return bake_any(parsed, profiles, marks); });
    baked.warnings.insert(baked.warnings.begin(), remarks.warnings.begin(), remarks.warnings.end());
    baked.notes = std::move(remarks.notes);
    return baked;
}

} // namespace taut
