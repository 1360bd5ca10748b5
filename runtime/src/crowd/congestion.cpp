#include "crowd/congestion.hpp"

#include "base/random.hpp"
#include "crowd/path_follower.hpp"

#include <bit>
#include <numeric>

namespace taut {
namespace {

constexpr double census_seconds = 0.5;
// The first ring is this wide, and each is this many times as wide as the last. The last of all
// has no limit.
constexpr double first_ring_radii = 4;
constexpr double ring_ratio = 1.4;
// A wider gap is no bottleneck.
constexpr double max_width_radii = 12;
// A slowed agent looks for the bottleneck this far along its path. One that is farther from a
// known bottleneck does not keep that alive.
constexpr double search_radii = 12;
// An agent looks for another way no more often than this.
constexpr double detour_seconds = 4;

// The link that the corners which the agent holds lead to, or `none`.
std::uint32_t link_ahead_of(const Agent& agent) {
    const PathFollower& follower = *agent.path.follower;
    return follower.ends_at_link && follower.link ? number_of(*follower.link) : none;
}

bool is_queued_for_leap(const Agent& agent) {
    return agent.activity() == Activity::queued && link_ahead_of(agent) != none &&
           agent.profile().marks->links[link_ahead_of(agent)].kind != LinkKind::authored;
}

bool is_slowed(const Agent& agent, double now) {
    constexpr double slow_seconds = 1;
    return agent.has_path() && agent.activity() == Activity::walking &&
           now - agent.path.unhindered_at > slow_seconds;
}

bool is_near(const Bottleneck& bottleneck, const Agent& agent) {
    return distance(bottleneck.centre, agent.body.place()) <=
           (search_radii + max_width_radii) * agent.length_scale();
}

// The line across a direction of travel at one place, from wall to wall, if it is short enough to
// be a bottleneck.
std::optional<std::array<Point, 2>> line_across(const QueryContext& context, Location at,
                                                Vec2 direction, double max_width) {
    std::array<Point, 2> ends;
    double width = 0;
    for (std::size_t side = 0; side < 2; ++side) {
        const Vec2 outward = left_of(direction) * (side == 0 ? 1 : -1);
        const double free = distance_to_stop(
            context, at, ray_target(at.point, to_vec(at.point) + outward * max_width));
        width += free;
        if (width >= max_width) return std::nullopt;
        ends[side] = ray_target(at.point, to_vec(at.point) + outward * free);
    }
    return ends;
}

} // namespace

std::size_t Bottleneck::ring_at(Vec2 position) const {
    const double away = distance(position, centre.xy);
    std::size_t ring = 0;
    for (double radius = first_ring; radius < away && ring + 1 < ring_count; radius *= ring_ratio)
        ++ring;
    return ring;
}

double Bottleneck::delay_for(const Agent& agent, double now) const {
    // Of those in its own ring, about half are ahead of it.
    const std::size_t ring = ring_at(agent.body.position);
    const double ahead =
        (static_cast<double>(counts[ring]) + (ring > 0 ? counts[ring - 1] : 0)) / 2;
    // A queue that has stood still is likely to stand as long again.
    return ahead * seconds_per_agent + (now - progress_at) -
           distance(agent.body.position, centre.xy) / agent.parameters.max_speed;
}

std::uint32_t Congestion::first_on_path(const Agent& agent) const {
    const ProfileData& profile = agent.profile();
    // A path that hugs a wall passes the very end of the line, so the line is made this much
    // longer.
    const double margin = agent.length_scale() / profile.grid.step;
    std::uint32_t first = none;
    std::size_t leg_limit = PathFollower::capacity;
    const auto corners = remaining_corners(*agent.path.follower);
    for (std::uint32_t number = 0; number < max_bottlenecks; ++number) {
        const Bottleneck& bottleneck = bottlenecks_[number];
        if (bottleneck.profile != agent.profile_state->number) continue;
        if (bottleneck.link != none) {
            // A link lets fewer through than any gap on the way to it does.
            if (bottleneck.link == link_ahead_of(agent)) return number;
            continue;
        }
        const Vec2 centre = profile.grid.to_grid(bottleneck.centre.xy);
        const double reach = distance(bottleneck.ends[0], bottleneck.ends[1]) / 2 + margin;
        Location from = agent.body.location;
        for (std::size_t leg = 0; leg < std::min(leg_limit, corners.size());
             from = corners[leg++]) {
            const Vec2 nearest =
                nearest_on_segment(to_vec(from.point), to_vec(corners[leg].point), centre);
            if (distance(nearest, centre) > reach) continue;
            const double fraction = distance(to_vec(from.point), nearest) /
                                    std::max(1.0, distance(from.point, corners[leg].point));
            if (!profile.mesh.is_flat() &&
                !profile.floor_band_at(bottleneck.centre.height / profile.grid.step)
                     .contains(
                         place_along(profile.mesh, from, corners[leg].point, fraction).height))
                continue;
            first = number;
            leg_limit = leg;
        }
    }
    return first;
}

void Congestion::observe(Agent& agent, const NeighbourList& neighbours, double now) const {
    // An agent is slowed if it gains on its corner at less than this fraction of its top speed,
    // with a neighbour this near.
    constexpr double slow_fraction = 0.5;
    constexpr double hindering_gap_radii = 1;
    constexpr double bottleneck_check_seconds = 1;
    // Local avoidance gets this long to find a way past those who will not make way.
    constexpr double patience_seconds = 0.7;
    constexpr double min_plan_seconds = 1.4;
    PathState& path = agent.path;
    if (!agent.is_en_route()) return;

    if (neighbours.count == 0 ||
        neighbours.nearest[0].gap() >= hindering_gap_radii * agent.body.radius ||
        dot(agent.body.velocity, agent.signals.travel_direction) >
            slow_fraction * agent.parameters.max_speed)
        path.unhindered_at = now;
    if (now >= path.next_bottleneck_check_at) {
        path.next_bottleneck_check_at = now + bottleneck_check_seconds;
        path.bottleneck = first_on_path(agent);
    }
    const auto bars_way = [&](const Neighbour& other) {
        return other.presence->stands_in_the_way() && !covers_target(agent, *other.body) &&
               dot(other.offset, agent.signals.desired_direction) > 0;
    };
    if (now - path.own_progress_at > patience_seconds && now >= path.next_detour_at &&
        path.plan_request == PlanRequest::nothing &&
        std::ranges::any_of(neighbours.all(), bars_way)) {
        path.pays_tolls = true;
        path.plan_request = PlanRequest::silent;
        path.next_detour_at = now + min_plan_seconds;
    }
}

void Congestion::add_bottleneck_before(Agent& agent, double now) {
    // In a queue, one agent passes for each body's width of the gap, in the time that it takes to
    // walk this many radii. The figure is measured on doors of several widths.
    constexpr double headway_radii = 5;
    constexpr double sample_spacing_radii = 1;
    if (std::ranges::count(bottlenecks_, none, &Bottleneck::profile) == 0) return;
    const QueryContext context = agent.context();
    const Grid& grid = context.profile.grid;
    const double radius = agent.length_scale() / grid.step;
    // Sample the path ahead, and keep the narrowest place.
    double width = max_width_radii * radius;
    double distance_left = search_radii * radius;
    std::optional<std::array<Point, 2>> ends;
    Location narrowest;
    Location at = agent.body.location;
    for (const Location corner : remaining_corners(*agent.path.follower)) {
        const Vec2 direction = normalized(to_vec(corner.point - at.point));
        while (at.point != corner.point && distance_left > 0) {
            const double stride = sample_spacing_radii * radius;
            distance_left -= stride;
            at = distance(at.point, corner.point) <= stride
                     ? corner
                     : slide(context.profile.mesh, at,
                             ray_target(at.point, to_vec(at.point) + direction * stride));
            const auto line = line_across(context, at, direction, width);
            if (!line) continue;
            ends = line;
            narrowest = at;
            width = distance((*line)[0], (*line)[1]);
        }
    }
    if (!ends) return;
    const Place centre = grid.on_level({(to_vec((*ends)[0]) + to_vec((*ends)[1])) / 2,
                                        height_at(context.profile.mesh, narrowest)});
    if (std::ranges::any_of(bottlenecks_, [&](const Bottleneck& known) {
            return known.profile == agent.profile_state->number &&
                   distance(known.centre, centre) < first_ring_radii * agent.length_scale();
        }))
        return;
    // The line runs across the mesh, which is the room for centres, so a lane fits even if it has
    // no length.
    const double lanes = 1 + width / (2 * radius);
    if (ends->front() == ends->back())
        ends->back() = ends->back() + to_point(left_of(agent.signals.travel_direction) * 2);
    add(agent,
        {.ends = *ends,
         .centre = centre,
         .seconds_per_agent =
             headway_radii * agent.length_scale() / agent.parameters.max_speed / lanes},
        now);
}

void Congestion::add_link_queue(const Agent& agent, const LinkRules& rules, double now) {
    // Even if a crossing takes no time, it takes about this long for the next to walk up.
    constexpr double headway_seconds = 0.5;
    const std::uint32_t link = link_ahead_of(agent);
    const auto corners = remaining_corners(*agent.path.follower);
    if (corners.empty() || std::ranges::count(bottlenecks_, link, &Bottleneck::link) > 0) return;
    const ProfileData& profile = agent.profile();
    add(agent,
        {.link = link,
         .centre = profile.place_on_level(corners.back()),
         .seconds_per_agent = headway_seconds + rules.seconds / rules.capacity},
        now);
}

void Congestion::add(const Agent& agent, Bottleneck bottleneck, double now) {
    bottleneck.profile = agent.profile_state->number;
    bottleneck.first_ring = first_ring_radii * agent.length_scale();
    bottleneck.jammed_at = bottleneck.progress_at = now;
    bottleneck.next_diversion_at = now + 2 * census_seconds;
    const auto unused = std::ranges::find(bottlenecks_, none, &Bottleneck::profile);
    if (unused != bottlenecks_.end()) *unused = bottleneck;
}

// Each census starts with a different agent, so that none is always passed over.
std::size_t Congestion::first_to_ask(std::span<const Agent> agents, double now) {
    return agents.empty() ? 0 : Random(std::bit_cast<std::uint64_t>(now)).below(agents.size());
}

void Congestion::count_queues(std::span<Agent> agents, const LinkTraffic& links, double now) {
    // Each search for a bottleneck costs some tens of raycasts.
    constexpr int max_searches = 4;
    for (Bottleneck& bottleneck : bottlenecks_) bottleneck.counts = {};
    int searches_left = max_searches;
    for (std::size_t i = 0, index = first_to_ask(agents, now); i < agents.size(); ++i, ++index) {
        Agent& agent = agents[index < agents.size() ? index : index - agents.size()];
        if (!agent.has_path() || !agent.is_en_route() || agent.journey.is_paused) continue;
        if (is_queued_for_leap(agent)) add_link_queue(agent, links.rules_for(agent), now);
        Bottleneck* const ahead =
            agent.path.bottleneck != none && bottlenecks_[agent.path.bottleneck].profile != none
                ? &bottlenecks_[agent.path.bottleneck]
                : nullptr;
        if (ahead != nullptr) ++ahead->counts[ahead->ring_at(agent.body.position)];
        if (ahead != nullptr && is_near(*ahead, agent)) {
            if (is_slowed(agent, now) || is_queued_for_leap(agent)) ahead->jammed_at = now;
            ahead->progress_at = std::max(ahead->progress_at, agent.signals.queue_progress_at);
        } else if (is_slowed(agent, now) && searches_left-- > 0) {
            add_bottleneck_before(agent, now);
        }
    }
}

bool Congestion::take_census(std::span<Agent> agents, const LinkTraffic& links, double now) {
    // A bottleneck is forgotten once no one has been slowed there for this long.
    constexpr double memory_seconds = 3;
    if (now < next_census_at_) return false;
    next_census_at_ = now + census_seconds;
    count_queues(agents, links, now);
    quotas_ = {};
    for (std::uint32_t number = 0; number < max_bottlenecks; ++number) {
        Bottleneck& bottleneck = bottlenecks_[number];
        if (bottleneck.profile == none) continue;
        std::partial_sum(bottleneck.counts.begin(), bottleneck.counts.end(),
                         bottleneck.counts.begin());
        if (now - bottleneck.jammed_at > memory_seconds)
            bottleneck = {};
        else if (now >= bottleneck.next_diversion_at)
            quotas_[number] = bottleneck.diversions;
    }
    return quotas_ != decltype(quotas_){};
}

bool Congestion::diverts(Agent& agent, double now) {
    PathState& path = agent.path;
    if (path.bottleneck == none || quotas_[path.bottleneck] == 0 ||
        (agent.activity() != Activity::walking && !is_queued_for_leap(agent)) ||
        agent.journey.is_paused || now < path.next_detour_at ||
        path.plan_request != PlanRequest::nothing ||
        bottlenecks_[path.bottleneck].delay_for(agent, now) < min_delay_seconds)
        return false;
    --quotas_[path.bottleneck];
    path.pays_tolls = true;
    path.plan_request = PlanRequest::silent;
    path.next_detour_at = now + detour_seconds;
    return true;
}

void Congestion::note_new_path(Agent& agent, double now) {
    constexpr std::uint32_t max_diversions = 32;
    const std::uint32_t before = std::exchange(agent.path.bottleneck, first_on_path(agent));
    const std::uint32_t after = agent.path.bottleneck;
    // The counts change at once, so that a whole queue does not leave for the same other way.
    const auto recount = [&](std::uint32_t number, bool joins) {
        if (number == none) return;
        Bottleneck& bottleneck = bottlenecks_[number];
        for (std::uint32_t& count :
             std::span(bottleneck.counts).subspan(bottleneck.ring_at(agent.body.position)))
            count = joins ? count + 1 : std::max(count, 1U) - 1;
    };
    if (after != before) {
        recount(before, false);
        recount(after, true);
    }
    if (before == none) return;
    Bottleneck& left = bottlenecks_[before];
    if (after == before && left.diversions == 1) left.next_diversion_at = now + census_seconds;
    left.diversions = after == before ? std::max(left.diversions, 2U) - 1
                                      : std::min(left.diversions + 2, max_diversions);
}

} // namespace taut
