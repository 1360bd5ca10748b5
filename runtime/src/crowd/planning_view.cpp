#include "crowd/planning_view.hpp"

#include "base/angles.hpp"
#include "base/random.hpp"

#include "crowd/nearest_agents.hpp"

#include <bit>

namespace taut {

PlanningView::PlanningView(const ProfileState& any_state, Arena& arena)
    : filter_(allocate_filters(*any_state.profile->marks, 1, arena).data()),
      gates_(*any_state.profile->marks, arena),
      hidden_{arena.allocate<std::uint64_t>(BitSet::words_for(any_state.obstacles.capacity()))},
      extras_(arena.allocate<Obstacle>(room_for(any_state).obstacles)),
      points_(arena.allocate<Point>(room_for(any_state).points)) {}

ExtraRoom PlanningView::room_for(const ProfileState& state) {
    constexpr std::size_t tolls = max_agent_tolls + Congestion::max_bottlenecks;
    const std::size_t frozen = std::min(max_frozen, state.obstacles.capacity());
    return {frozen + tolls, frozen * state.obstacles.max_corners() + tolls * max_toll_corners};
}

bool PlanningView::hide(std::uint32_t slot) {
    if (hidden_.has(slot)) return false;
    hidden_.add(slot);
    ++hidden_count_;
    return true;
}

void PlanningView::hide_nothing() {
    if (std::exchange(hidden_count_, 0) > 0) hidden_.clear();
}

void PlanningView::set_outline(const ProfileState& state, std::uint32_t index, Outline outline) {
    Obstacle& extra = extras_[index];
    static_cast<Footprint&>(extra) = footprint_of(outline, extra.floor_plane);
    extra.key = state.context_for(*filter_).first_extra_key() + index;
    extra.anchors = {};
    extra.ring = {};
}

void PlanningView::add_extra(const ProfileState& state, const Obstacle& obstacle, Outline outline) {
    const std::span<Point> copy = points_.subspan(point_count_, outline.size());
    std::ranges::copy(outline, copy.begin());
    point_count_ += count_of(outline);
    extras_[extra_count_] = obstacle;
    set_outline(state, extra_count_++, copy);
}

void PlanningView::begin(const Agent& agent) {
    const ProfileState& state = *agent.profile_state;
    filter_->assign(*agent.filter);
    gates_.assign(*state.gates);
    extra_count_ = point_count_ = link_toll_count_ = 0;
    has_agent_tolls_ = false;
    for (std::size_t word = 0; word < hidden_.words.size() && hidden_count_ > 0; ++word) {
        for (std::uint64_t left = hidden_.words[word]; left != 0 && extra_count_ < max_frozen;
             left &= left - 1) {
            const auto slot = static_cast<std::uint32_t>(64 * word) +
                              static_cast<std::uint32_t>(std::countr_zero(left));
            if (const Obstacle* const obstacle = state.obstacles.in_slot(slot))
                add_extra(state, *obstacle, obstacle->outline);
        }
    }
}

double PlanningView::cost_of_delay(const Agent& agent, double seconds) const {
    return seconds * agent.parameters.max_speed / agent.profile().grid.step *
           std::min(filter_->min_rate, filter_->max_finite_rate);
}

void PlanningView::add_toll(const Agent& agent, Outline outline, double height, double seconds) {
    const ProfileData& profile = agent.profile();
    Obstacle toll;
    toll.id.slot = none;
    toll.pass = Pass::vault;
    toll.is_toll = true;
    toll.vault_cost = cost_of_delay(agent, seconds);
    if (!profile.mesh.is_flat())
        toll.floor_plane = {
            {{}, height / profile.grid.step}, {}, profile.mesh.detail_mesh.headroom / 2};
    add_extra(*agent.profile_state, toll, outline);
}

// Puts a toll round each of the nearest agents who stand still and will not make way.
void PlanningView::add_agent_tolls(const Agent& agent, const CrowdView& crowd) {
    constexpr double reach_radii = 48;
    // They may move at any time. So the agent will at first go only this long out of its way, and
    // then longer the longer that it has waited.
    constexpr double first_seconds = 10;
    constexpr double seconds_per_second_waited = 4;
    const double toll_seconds =
        first_seconds +
        seconds_per_second_waited * std::max(0.0, crowd.now - agent.path.own_progress_at);
    // The corners of the polygon are this many contact distances out, so that its sides clear the
    // circle.
    constexpr double polygon_size = 1.04;
    // The polygon leaves out the agent itself, because a path that starts inside pays nothing.
    constexpr double max_share_of_distance = 0.99;
    constexpr Vec2 turn = direction_at(degrees(-360.0 / max_toll_corners));
    if (agent.body.radius == 0) return;
    NearestAgents<max_agent_tolls> nearest;
    crowd.proximity_grid.for_each_within(
        agent.body.position, reach_radii * agent.body.radius,
        [&](std::uint32_t index, double squared) {
            const Agent& other = crowd.agents.all()[index];
            nearest.add(index, squared,
                        &other != &agent && other.presence.stands_in_the_way() &&
                            other.body.radius > 0 && !covers_target(agent, other.body));
        });
    has_agent_tolls_ = nearest.count() > 0;
    const Grid& grid = agent.profile().grid;
    for (const std::uint32_t index : nearest.keep_nearest()) {
        const Body& body = crowd.agents.all()[index].body;
        Vec2 spoke{std::min(polygon_size * (body.radius + agent.body.radius),
                            max_share_of_distance * distance(body.position, agent.body.position)),
                   0};
        std::array<Point, max_toll_corners> ring;
        for (Point& corner : ring)
            corner = ray_target(
                {}, grid.to_grid(body.position + std::exchange(spoke, rotate(spoke, turn))));
        if (const Outline outline = without_repeats(ring); outline.size() > 2)
            add_toll(agent, outline, body.height, toll_seconds);
    }
}

void PlanningView::add_tolls(const Agent& agent, const CrowdView& crowd,
                             const Congestion& congestion) {
    // A toll reaches this far into the walls at its ends, and is this thick on each side.
    constexpr double margin_radii = 0.25;
    // Each agent minds a delay by its own factor, from this to 1, so that they do not all turn at
    // once.
    constexpr double min_impatience = 0.6;
    const double impatience = Random(agent.id.slot).between(min_impatience, 1);
    for (const Bottleneck& bottleneck : congestion.bottlenecks()) {
        if (bottleneck.profile != agent.profile_state->number) continue;
        const double delay = bottleneck.delay_for(agent, crowd.now);
        if (delay < Congestion::min_delay_seconds / 2) continue;
        if (bottleneck.link != none) {
            link_tolls_[link_toll_count_++] = {bottleneck.link,
                                               cost_of_delay(agent, delay * impatience)};
            continue;
        }
        const auto [from, to] = bottleneck.ends;
        const Vec2 along =
            normalized(to_vec(to - from)) *
            std::max(2.0, margin_radii * agent.length_scale() / agent.profile().grid.step);
        const Vec2 across = left_of(along);
        std::array ring{ray_target({}, to_vec(from) - along + across),
                        ray_target({}, to_vec(to) + along + across),
                        ray_target({}, to_vec(to) + along - across),
                        ray_target({}, to_vec(from) - along - across)};
        if (const Outline outline = without_repeats(ring); outline.size() > 2)
            add_toll(agent, outline, bottleneck.centre.height, delay * impatience);
    }
    add_agent_tolls(agent, crowd);
}

} // namespace taut
