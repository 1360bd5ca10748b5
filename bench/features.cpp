#include "bench/features.hpp"

#include "bake/common/names.hpp"
#include "bench/random_marks.hpp"

namespace taut::bench {
namespace {

// Bakes the level as Detour should have it. A flat level takes the crates as walls. Another kind
// takes them as closed doors, whose polygons the export leaves to no query.
bake::Baked baked_with_crates(maps::AnyLevel level, maps::Marks marks,
                              const bake::Settings& settings, const std::vector<Crate>& crates) {
    auto* const flat = std::get_if<maps::Level>(&level);
    for (const Crate& crate : crates) {
        maps::Ring ring;
        for (const auto [x, y, z] : crate) ring.push_back({x, y, z});
        if (flat != nullptr)
            flat->obstacles.push_back({{{ring}}});
        else
            marks.doors.push_back({"a crate", "crates", {{{ring}}}, false});
    }
    return bake::bake(level, marks, {settings});
}

} // namespace

FeatureComparison compare_with_features(const maps::AnyLevel& level, bake::Settings settings,
                                        const Profile& plain, Features wanted,
                                        std::vector<Query> queries, int rounds) {
    maps::Marks marks = random_doors(plain, queries, wanted.doors);
    append(marks, random_links(plain, wanted.links));
    append(marks, random_regions(plain, wanted.regions));
    const std::vector<Crate> crates = random_crates(plain, wanted.obstacles, marks.links);
    std::map<std::string, double> rates;
    for (const maps::RegionMark& region : marks.regions)
        rates[region.terrain] = region_rates().at(region.terrain);

    // Regions are timed twice: with their rates baked into the profile, and with the same rates
    // passed in each query. Detour has the same mesh and costs both times.
    const std::optional<bake::Baked> unpriced =
        rates.empty() ? std::nullopt : std::optional(bake::bake(level, marks, {settings}));
    for (const auto& [terrain, rate] : rates) settings.costs.value[terrain] = rate;
    const bake::Baked priced = bake::bake(level, marks, {settings});
    const DetourLevel peer = export_for_detour(
        crates.empty() ? priced.map.profile()
                       : baked_with_crates(level, marks, settings, crates).map.profile());
    FeatureComparison result{
        {count_of(marks.doors), count_of(marks.links), count_of(marks.regions), count_of(crates)},
        compare_queries(priced, peer, queries, rounds, crates)};
    if (!unpriced) return result;
    const auto costs = bake::costs_named(unpriced->map.marks(), rates);
    for (Query& query : queries) query.costs = costs;
    const QueryComparison own = compare_queries(*unpriced, peer, queries, rounds, crates);
    // This is scaled by Detour's time in the two runs, so that its ratio to Detour is the measured
    // one.
    const double scale = own.detour && result.comparison.detour
                             ? result.comparison.detour->query_us / own.detour->query_us
                             : 1;
    result.comparison.taut.own_rates_query_us = own.taut.query_us * scale;
    return result;
}

} // namespace taut::bench
