// `taut check` verifies each profile's network against its mesh and, with --level, measures a 3D
// map against the triangles that it was baked from. It prints a line for each check, and throws if
// any fails.

#include "tools/check/network_check.hpp"

#include "bake/common/position.hpp"
#include "bake/ground3d/agent_shape.hpp"
#include "maps/formats.hpp"
#include "tools/check/fidelity.hpp"
#include "tools/cli/map_file.hpp"

namespace taut::cli {
namespace {

// Reads the level that --level names. Throws InputError unless it and the map are both 3D.
maps::Model read_source_model(const CheckCommand& command, const Map& map) {
    const Profile profile = map.profile();
    maps::AnyLevel level =
        maps::read_level(command.level, nullptr, read_baked_settings(map, profile).read_options());
    auto* const model = std::get_if<maps::Model>(&level);
    if (model == nullptr || profile.is_flat()) {
        throw maps::InputError(
            "{}: --level takes a 3D map, and the triangles that it was made from",
            command.level.string());
    }
    return std::move(*model);
}

// Measures a profile's clearance and heights against the source triangles, and turns each
// measurement into a pass or a failure.
std::vector<tools::CheckResult> check_against_source(const maps::Model& model, const Map& map,
                                                     const Profile& profile) {
    // The fractions of samples that must pass. The claims below quote them as percentages.
    constexpr double min_clear_fraction = 0.999;
    constexpr double min_accurate_fraction = 0.99;
    const tools::Fidelity fidelity = tools::measure_fidelity(
        profile, model, bake::max_gradient_of(read_baked_settings(map, profile)));
    const auto counterexample_unless = [&](bool passed, Vec3 position) {
        return passed ? std::nullopt
                      : std::optional(fmt::format("({:.8g})",
                                                  fmt::join(numbers_of(profile, position), ", ")));
    };
    std::vector<tools::CheckResult> results{
        {fmt::format("99.9% of the boundary is {} radii from the level's walls (it is {:.3f}%, "
                     "or {:.3f}% if stairs count)",
                     tools::Fidelity::required_clearance_radii, 100 * fidelity.wall_clear_fraction,
                     100 * fidelity.clear_fraction),
         counterexample_unless(fidelity.wall_clear_fraction >= min_clear_fraction,
                               fidelity.tightest_position)},
        {fmt::format("99% of heights are within a quarter of the climb (it is {:.3f}%)",
                     100 * fidelity.accurate_height_fraction),
         counterexample_unless(fidelity.accurate_height_fraction >= min_accurate_fraction,
                               fidelity.worst_height_position)}};
    if (fidelity.leap_count > 0) {
        constexpr double required = tools::Fidelity::required_clearance_radii;
        results.push_back(
            {fmt::format(
                 "all {} drops and jumps keep {} radii from the level (the least is {:.3f})",
                 fidelity.leap_count, required, fidelity.leap_clearance_radii),
             counterexample_unless(fidelity.leap_clearance_radii >= required,
                                   fidelity.tightest_leap_position)});
    }
    return results;
}

} // namespace

void run(const CheckCommand& command) {
    const MapFile file = read_map(command.map);
    const auto model =
        command.level.empty() ? std::nullopt : std::optional(read_source_model(command, file.map));
    maps::with_error_context(command.map.string(), [&] {
        std::vector<tools::CheckResult> results;
        for (const Profile& profile : file.map.profiles()) {
            std::vector<tools::CheckResult> profile_results = tools::check_network(profile);
            if (model)
                std::ranges::move(check_against_source(*model, file.map, profile),
                                  std::back_inserter(profile_results));
            for (tools::CheckResult& result : profile_results) {
                if (!profile.name().empty()) result.claim += ", for " + maps::quote(profile.name());
                results.push_back(std::move(result));
            }
        }
        std::vector<std::string> failures;
        for (const auto& [claim, counterexample] : results) {
            fmt::print("{:5} {}\n", counterexample ? "FAIL" : "ok", claim);
            if (counterexample)
                failures.push_back(
                    fmt::format("it is not true that {}: see {}", claim, *counterexample));
        }
        if (!failures.empty()) throw maps::InputError("{}", fmt::join(failures, "; "));
    });
}

} // namespace taut::cli
