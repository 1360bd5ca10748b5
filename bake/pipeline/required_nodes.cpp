#include "bake/pipeline/required_nodes.hpp"

#include "bake/common/position.hpp"
#include "taut/pathfinder.hpp"

namespace taut::bake {
namespace {

// Each trial bake shrinks the radius by this factor. Near misses are recorded from 1.5 radii wide,
// which is the width of the next trial's agent, so any gap that it newly passes is among them.
constexpr double radius_shrink_factor = 0.75;
// How many trial bakes to make. More find narrower gaps, but each is a whole bake. These reach gaps
// of about 0.1 radii on a flat level, and 0.85 radii on a 3D one.
constexpr int max_flat_trials = 10;
constexpr int max_3d_trials = 3;

Pathfinder pathfinder_with_gates_open(const Profile& profile) {
    Pathfinder pathfinder(profile);
    for (std::uint32_t gate = 0; gate < profile.marks().gates().size(); ++gate)
        pathfinder.set_open(GateId{gate}, true);
    return pathfinder;
}

// The points of the path with every gate open, or none if there is no path.
std::vector<Vec3> find_path_points(const Profile& profile, const Query& query) {
    std::vector<Vec3> corners(profile.most_corners());
    corners.resize(pathfinder_with_gates_open(profile).find(query, corners).corners.size());
    return corners;
}

// The narrowest of the gaps that a path passes through. It passes through one if it comes within
// half the gap's width of its centre, as seen from above, and within an agent's height vertically.
std::optional<Gap> narrowest_gap_on(const std::vector<Vec3>& path, const std::vector<Gap>& gaps,
                                    const Profile& profile) {
    std::optional<Gap> narrowest;
    for (const Gap& gap : gaps) {
        const Place centre = to_z_up(gap.centre, profile.up());
        for (std::size_t i = 1; i < path.size(); ++i) {
            const Place from = to_z_up(path[i - 1], profile.up());
            const Place to = to_z_up(path[i], profile.up());
            const auto [low, high] = std::minmax(from.height, to.height);
            if (distance(nearest_on_segment(from.xy, to.xy, centre.xy), centre.xy) <=
                    gap.width / 2 &&
                std::abs(centre.height - std::clamp(centre.height, low, high)) <=
                    profile.height() &&
                (!narrowest || gap.width < narrowest->width))
                narrowest = gap;
        }
    }
    return narrowest;
}

// Finds the gap that blocks a query, by baking again for smaller and smaller agents. The first
// agent to get through must pass a gap that the previous one just failed to pass, and that gap is
// among the near misses of the previous bake.
std::optional<Gap> find_blocking_gap(const Profile& profile, const Query& query, Settings settings,
                                     const Rebake& rebake) {
    std::vector<Gap> gaps = rebake(settings).diagnostics[0].near_misses;
    const int trial_count = profile.radius() == 0 ? 0
                            : profile.is_flat()   ? max_flat_trials
                                                  : max_3d_trials;
    for (int i = 0; i < trial_count; ++i) {
        settings.radius.value *= radius_shrink_factor;
        try {
            const Baked trial = rebake(settings);
            const Profile& smaller = trial.map.profile();
            // A Detour mesh is already padded, and ignores the radius that is asked for.
            if (smaller.radius() == profile.radius()) break;
            const auto on_the_ground = [&](Vec3 end) {
                return profile.nearest_point(end).value_or(end);
            };
            const auto path =
                find_path_points(smaller, {on_the_ground(query.from), on_the_ground(query.to)});
            if (!path.empty()) return narrowest_gap_on(path, gaps, profile);
            gaps = trial.diagnostics[0].near_misses;
        } catch (const maps::InputError&) {
            break; // For so small an agent, the level exceeds one of the baker's limits.
        }
    }
    return std::nullopt;
}

// Explains a failed query, for the error message. It blames a manual network if an automatic one
// finds a path, then a narrow gap if there is one, and otherwise says how near a path can get.
std::string explain_unreachable(const Profile& profile, Query query, Settings settings,
                                const Rebake& rebake) {
    const bool is_manual = settings.is_manual();
    // Trial bakes answer only one query, so they need no shortcuts. They use the mesh's corners.
    settings.effort.value = 0;
    settings.nodes = Settings().nodes;
    if (is_manual && !find_path_points(rebake(settings).map.profile(), query).empty())
        return "there is a way, but the level's own nodes do not join it up";
    if (const auto gap = find_blocking_gap(profile, query, settings, rebake)) {
        return fmt::format(
            "the narrowest gap in the way is {:.4g} wide, at {}, and {:.4g} is sure to be open",
            gap->width, text_of(profile, gap->centre),
            guaranteed_gap(profile.is_flat()) * profile.radius());
    }
    query.partial = true;
    const std::vector<Vec3> partial_path = find_path_points(profile, query);
    return fmt::format("walls, one-way links or impassable terrain are in the way{}",
                       partial_path.empty() ? ""
                                            : ", and the nearest that one can get is " +
                                                  text_of(profile, partial_path.back()));
}

} // namespace

void check_required_nodes(const ResolvedMarks& resolved, const Profile& profile,
                          const Settings& settings, const Rebake& rebake) {
    std::vector<std::uint32_t> required;
    for (std::uint32_t node = 0; node < resolved.marks.nodes.size(); ++node) {
        const maps::NodeMark& mark = resolved.marks.nodes[node];
        if (mark.required && applies_to_profile(mark.profiles, settings)) required.push_back(node);
    }
    if (required.empty()) return;
    Pathfinder pathfinder = pathfinder_with_gates_open(profile);
    const auto nodes = profile.marks().nodes();
    // All nodes reach each other if each can reach the first and be reached from it. Links may be
    // one-way, so both directions are tried.
    for (const std::uint32_t node : required) {
        for (const auto& [from, to] :
             {NumberPair{required[0], node}, NumberPair{node, required[0]}}) {
            const Query query{nodes[from].position, nodes[to].position};
            if (pathfinder.distance(query).status == Status::found) continue;
            throw maps::InputError("{}: the required node {} cannot be reached from {}: {}",
                                   resolved.marks.nodes[to].place, maps::quote(nodes[to].name),
                                   maps::quote(nodes[from].name),
                                   explain_unreachable(profile, query, settings, rebake));
        }
    }
}

} // namespace taut::bake
