#include "bench/queries.hpp"

#include "bake/common/position.hpp"
#include "maps/parsing/files.hpp"
#include "maps/scenes/query_file.hpp"

namespace taut::bench {

bool has_leaps(const Profile& profile) {
    return std::ranges::any_of(profile.marks().links(),
                               [](const Link& link) { return link.kind != LinkKind::authored; });
}

std::vector<Query> random_queries(const Profile& profile, std::size_t count) {
    std::vector<Query> queries;
    std::optional<Pathfinder> over_leaps;
    if (has_leaps(profile)) over_leaps.emplace(profile);
    for (std::uint64_t seed = 0; queries.size() < count; seed += 2) {
        const Vec3 from = profile.random_point(seed);
        if (over_leaps) {
            const Query query{from, profile.random_point(seed + 1)};
            if (over_leaps->can_reach(query) == Status::found) queries.push_back(query);
            continue;
        }
        const auto to = profile.random_point(seed + 1, profile.island_at(from).value_or(Island{}));
        if (to && profile.same_island(from, *to)) queries.push_back({from, *to});
    }
    return queries;
}

std::vector<Query> queries_for(const std::filesystem::path& scenario, const Profile& profile,
                               std::size_t count) {
    if (scenario.empty()) return random_queries(profile, count);

    std::vector<Query> usable;
    for (const maps::QueryEnds& trip : maps::parse_file(scenario, maps::parse_query_file)) {
        const auto from =
            profile.nearest_point(position_on(profile, trip.from), profile.snap_distance());
        const auto to =
            profile.nearest_point(position_on(profile, trip.to), profile.snap_distance());
        if (from && to && profile.same_island(*from, *to)) usable.push_back({*from, *to});
    }
    if (usable.empty()) {
        throw maps::InputError("{}: no row has a path at a radius of {}", scenario.string(),
                               profile.radius());
    }
    std::vector<Query> sample(std::min(count, usable.size()));
    for (std::size_t i = 0; i < sample.size(); ++i)
        sample[i] = usable[i * usable.size() / sample.size()];
    return sample;
}

} // namespace taut::bench
