#include "query/path_planner.hpp"

namespace taut {
namespace {

// One search can reach this many points of obstacles, and one more for every two obstacles that the
// profile can have. A path among hundreds of them reaches far fewer.
constexpr std::size_t base_obstacle_nodes = 8192;
// The probe is only for small enclosures, and gives up if it needs more.
constexpr std::size_t max_probe_nodes = 2048;
// Beside its corners, an obstacle may bring a few points on terrain borders into a path.
constexpr std::size_t max_steiner_corners = 64;

// Two costs that differ by less than this fraction are the same, since sums round differently.
constexpr double cost_tolerance = 1e-9;
// The search prices a weighted path before it is refracted, so a limit on that price must allow
// this much more than the true cost.
constexpr double refraction_allowance = 1.02;
// The way across a gap may use up this many times the slack that is left, because pulling it taut
// afterwards wins some back.
constexpr double gap_allowance = 1.5;

// A dodge may use up this share of the slack. For a longer one, a search across the gap pays.
constexpr double max_dodge_share = 0.4;
// The search among blockers runs at most this many times in a plan. It has no probe, so it gives up
// beyond this ratio to the baked cost, in case the goal is walled in.
constexpr int max_blocker_searches = 4;
constexpr double max_blocked_ratio = 1.25;

// A search among obstacles is local if its limit is within this ratio of the straight line. With a
// looser limit, the ends' narrower views do not make up for the weaker heuristic.
constexpr double max_local_ratio = 1.01;

// The probe starts once the search has shown that the path costs this many times the baked cost.
// Most obstacles add less, and those searches are spared its work.
constexpr double probe_cost_ratio = 1.04;
// The search and the probe take turns of this many ticks.
constexpr Ticks probe_turn = 1024;
// Most goals can be reached, so the search gets more turns than the probe.
constexpr std::int64_t search_ticks_per_probe_tick = 6;
// A search for any path at all is weighted A*. More slack would find one sooner, but would reopen
// more nodes when there is none.
constexpr double any_path_slack = 0.1;
// A plan that settles for any path searches across gaps with this slack, and may run the search
// among blockers this many times.
constexpr double settling_slack = 0.01;
constexpr int max_settling_searches = 32;

SearchCapacity capacity_for(const ProfileState& state, ExtraRoom extras, std::size_t max_nodes) {
    if (!state.plain_edges.is_built()) return {};
    const Props& props = state.profile->props;
    const std::size_t keys = props.all.size() + state.obstacles.capacity() + extras.obstacles;
    const std::size_t points =
        props.points.size() +
        std::size_t{state.obstacles.capacity()} * state.obstacles.max_corners() + extras.points;
    // Each side of an outline may bring a free node for each border.
    const std::size_t wanted = points * (1 + state.profile->overlay.borders.size());
    return {keys, std::min(wanted, max_nodes), true};
}

std::size_t max_obstacle_nodes(const ProfileState& state) {
    return base_obstacle_nodes + (state.profile->props.all.size() + state.obstacles.capacity()) / 2;
}

// Whether a search that ignores terrain reaches just what the query can.
bool may_ignore_terrain(const QueryContext& context) { return !context.filter.has_impassable(); }

Route route_for(const ProfileData& profile, const Search& search, Arena& arena) {
    return {search.capacity() + added_corner_capacity(profile) + 2, profile.marks->links.size(),
            arena};
}

} // namespace

std::size_t most_corners(const ProfileData& profile, std::size_t obstacle_points) {
    const std::size_t added = added_corner_capacity(profile);
    // A terrain border may end at each point of an obstacle's outline.
    const std::size_t points =
        (profile.props.points.size() + obstacle_points) * (added > 0 ? 2 : 1);
    return profile.network.nodes.size() + points + (added > 0 ? added + max_steiner_corners : 0) +
           2;
}

std::size_t most_corners(const ProfileState& state) {
    const std::size_t points =
        std::size_t{state.obstacles.capacity()} * state.obstacles.max_corners();
    return most_corners(*state.profile, points);
}

PathPlanner::PathPlanner(const ProfileState& state, ExtraRoom extras, Arena& arena)
    : search_(*state.profile, state.plain_edges,
              capacity_for(state, extras, max_obstacle_nodes(state)), arena),
      probe_(state.plain_edges.is_built()
                 ? Search(*state.profile, state.plain_edges,
                          capacity_for(state, extras, max_probe_nodes), arena)
                 : search_),
      room_search_(state.profile->overlay.rooms, arena),
      enclosures_(*state.profile->marks, search_, arena),
      builder_(*state.profile, search_.capacity(), arena),
      baked_(route_for(*state.profile, search_, arena)),
      mended_(state.plain_edges.is_built() ? route_for(*state.profile, search_, arena) : baked_),
      searched_(state.plain_edges.is_built() ? route_for(*state.profile, search_, arena) : baked_),
      blockers_{arena.allocate<std::uint64_t>(
          BitSet::words_for(capacity_for(state, extras, 0).obstacle_keys))},
      can_search_among_obstacles_(state.plain_edges.is_built()) {}

double PathPlanner::length(const QueryContext& context) const {
    return answer_ != nullptr ? length_of(answer_->corners(), answer_->links())
                              : cost_ / context.filter.min_rate;
}

bool PathPlanner::may_reach(const QueryContext& context, Location from, Location to,
                            Enclosures::Look look) {
    if (!room_search_.may_reach(context, from, to)) return false;
    const ObstacleMask* const enclosing = enclosures_.parting(context, from, to, look);
    if (enclosing != nullptr) obstacles_met_.add(*enclosing);
    return enclosing == nullptr;
}

const Route* PathPlanner::plan_round_walls(const QueryContext& context, Location from,
                                           Location to) {
    stage_ = Stage::done;
    has_tree_ = false;
    search_.begin(context,
                  {.from = from, .to = to, .ignores_terrain = true, .ignores_gates = true});
    if (search_.advance(context, unlimited_ticks) != SearchOutcome::found) return nullptr;
    build_unrefracted(context, search_, baked_);
    return &baked_;
}

void PathPlanner::finish(PlanOutcome outcome, const Route* answer) {
    stage_ = Stage::done;
    answer_ = answer;
    if (answer != nullptr) cost_ = answer->cost;
    outcome_ = outcome == PlanOutcome::found && cost_ > order_.max_cost ? PlanOutcome::unreachable
                                                                        : outcome;
}

// Starts a search from the start to the goal, or turns the last one towards the goal.
void PathPlanner::begin_search(const QueryContext& context, SearchRequest request) {
    request.from = order_.from;
    request.to = order_.to;
    request.max_cost = std::min(request.max_cost, order_.max_cost * (context.filter.is_weighted()
                                                                         ? refraction_allowance
                                                                         : 1 + cost_tolerance) +
                                                      1);
    request.ignores_terrain = order_.wanted == Wanted::any_path && may_ignore_terrain(context);
    request.keeps_tree = order_.tree != SearchTree::unshared;
    if (has_tree_)
        search_.retarget(context, request.to, request.max_cost);
    else
        search_.begin(context, request);
    has_tree_ = request.keeps_tree;
}

// A weighted search crosses borders only at sample points. Whether the goal can be reached must not
// depend on those, so if one finds no path, it is run again with all ground at one rate.
bool PathPlanner::retry_without_terrain(const QueryContext& context) {
    SearchRequest request = search_.request();
    if (!search_.is_weighted() || !may_ignore_terrain(context) ||
        request.max_cost != infinite_cost || context.profile.network.is_manual)
        return false;
    request.ignores_terrain = true;
    request.keeps_tree = has_tree_ = false;
    search_.begin(context, request);
    return true;
}

void PathPlanner::begin(const QueryContext& context, const PlanOrder& order) {
    order_ = order;
    obstacles_met_ = {};
    gate_openings_ = context.gates.openings();
    has_seen_change_ = false;
    probe_state_ = Probe::waiting;
    has_tree_ = has_tree_ && order.tree == SearchTree::reused;
    baked_cost_ = 0;
    forget_blockers();
    is_settling_ = false;
    if (!may_reach(context, order.from, order.to, Enclosures::Look::quickly))
        return finish(PlanOutcome::unreachable);
    // A shared tree must serve every goal, and a manual network's paths may not be mended.
    if (context.has_obstacles() &&
        (order.tree != SearchTree::unshared || context.profile.network.is_manual))
        return begin_among_obstacles(context, false);
    // On open ground each end sees a great many corners, nearly all of them far from the path. So
    // first look only where a nearly straight path could go.
    begin_baked(context, context.profile.network.is_open_ground &&
                             order.tree == SearchTree::unshared && !context.filter.is_weighted());
}

// The obstacles that `baked_` heeds.
QueryContext PathPlanner::baked_context(const QueryContext& context) const {
    return blocker_searches_ > 0 ? context.heeding_only(blockers_) : context.without_obstacles();
}

void PathPlanner::begin_baked(const QueryContext& context, bool is_local) {
    stage_ = Stage::baked;
    const double straight = distance(order_.from.point, order_.to.point) * context.filter.min_rate;
    begin_search(context,
                 {.from = {},
                  .to = {},
                  .max_cost = is_local ? nearly_straight_ratio * straight + 1 : infinite_cost,
                  .is_local = is_local});
}

void PathPlanner::search_baked(const QueryContext& context, Ticks until) {
    const SearchOutcome outcome = search_.advance(context, until);
    if (outcome == SearchOutcome::running) return;
    if (outcome == SearchOutcome::out_of_work) return finish(PlanOutcome::out_of_work);
    if (outcome == SearchOutcome::unreachable) {
        if (search_.request().is_local) return begin_baked(context, false);
        if (retry_without_terrain(context)) return;
        if (order_.finds_enclosure && can_search_among_obstacles_)
            return begin_among_obstacles(context, false);
        return finish(PlanOutcome::unreachable);
    }
    cost_ = search_.cost();
    const bool cost_gives_length =
        !context.filter.is_weighted() && !context.profile.overlay.has_links;
    if (!context.has_obstacles() && !has_seen_change_ &&
        (order_.wanted == Wanted::any_path ||
         (order_.wanted == Wanted::length && cost_gives_length)))
        return finish(PlanOutcome::found);
    builder_.begin(baked_context(context), search_, baked_);
    stage_ = Stage::building_baked;
}

void PathPlanner::mend(const QueryContext& context, Ticks until) {
    const Mender::Outcome outcome = mender_.advance(context, baked_, mended_, until);
    if (outcome == Mender::Outcome::running) return;
    obstacles_met_.add(mender_.obstacles_met());
    const double slack_left = baked_cost_ * (order_.slack + cost_tolerance) - mender_.added_cost();
    if (outcome == Mender::Outcome::mended) {
        if (order_.wanted == Wanted::any_path || is_settling_ ||
            mended_.cost <= baked_cost_ * (1 + order_.slack + cost_tolerance))
            return finish(PlanOutcome::found, &mended_);
        return begin_among_blockers(context, true);
    }
    if (outcome == Mender::Outcome::failed || order_.slack == 0)
        return begin_among_obstacles(context, false);
    const Gap& gap = mender_.gap();
    search_.begin(context, {.from = gap.from,
                            .to = gap.to,
                            .max_cost = gap.cost + gap_allowance * std::max(0.0, slack_left),
                            .among_obstacles = true,
                            .is_local = true});
    stage_ = Stage::gap;
}

void PathPlanner::search_gap(const QueryContext& context, Ticks until) {
    const SearchOutcome outcome = search_.advance(context, until);
    if (outcome == SearchOutcome::running) return;
    note_blockers(context);
    if (outcome != SearchOutcome::found) return begin_among_blockers(context, false);
    obstacles_met_.add(obstacles_hit_by(search_));
    builder_.begin(context, search_, searched_);
    stage_ = Stage::building_gap;
}

// With no slack, no gap is searched, so every dodge is taken.
double PathPlanner::max_dodge_detour() const {
    if (order_.slack == 0 || order_.wanted == Wanted::any_path || is_settling_)
        return infinite_cost;
    return max_dodge_share * order_.slack * baked_cost_;
}

// If a search finds no path under this, the mended one is good enough.
double PathPlanner::cost_to_beat(const QueryContext& context) const {
    return mended_.cost * (context.filter.is_weighted() ? refraction_allowance : 1) /
           (1 + order_.slack + cost_tolerance);
}

// Most plans meet no blocker, so the set itself is cleared only when it is next needed.
void PathPlanner::forget_blockers() {
    blocker_searches_ = 0;
    has_blockers_ = has_new_blockers_ = false;
}

void PathPlanner::note_blockers(const QueryContext& context) {
    if (!has_blockers_) blockers_.clear();
    for (const ActiveObstacle& active : search_.obstacles_hit()) {
        if (active.obstacle == nullptr || !context.is_solid(*active.obstacle) ||
            blockers_.has(active.version.key))
            continue;
        blockers_.add(active.version.key);
        has_blockers_ = has_new_blockers_ = true;
    }
}

// Follows mending that has failed, or that has used up the slack. If another search among the
// blockers could show nothing new, or there have been enough, it searches among all obstacles.
void PathPlanner::begin_among_blockers(const QueryContext& context, bool has_mended_path) {
    if (!std::exchange(has_new_blockers_, false) ||
        blocker_searches_ == (is_settling_ ? max_settling_searches : max_blocker_searches))
        return begin_among_obstacles(context, has_mended_path);
    has_mended_path_ = has_mended_path;
    ++blocker_searches_;
    stage_ = Stage::among_blockers;
    double max_cost = has_mended_path ? cost_to_beat(context) : max_blocked_ratio * baked_cost_;
    if (is_settling_) max_cost = infinite_cost;
    begin_search(context.heeding_only(blockers_),
                 {.from = {}, .to = {}, .max_cost = max_cost, .among_obstacles = true});
}

void PathPlanner::search_among_blockers(const QueryContext& context, Ticks until) {
    const SearchOutcome outcome = search_.advance(baked_context(context), until);
    if (outcome == SearchOutcome::running) return;
    obstacles_met_.add(obstacles_hit_by(search_));
    if (outcome == SearchOutcome::unreachable && has_mended_path_)
        return finish(PlanOutcome::found, &mended_);
    if (outcome != SearchOutcome::found) return begin_among_obstacles(context, has_mended_path_);
    builder_.begin(baked_context(context), search_, baked_);
    stage_ = Stage::building_baked;
}

void PathPlanner::begin_among_obstacles(const QueryContext& context, bool has_mended_path) {
    stage_ = Stage::among_obstacles;
    has_mended_path_ = has_mended_path;
    probe_state_ =
        has_mended_path || order_.max_cost != infinite_cost ? Probe::dropped : Probe::waiting;
    probe_credit_ = 0;
    SearchRequest request{.from = {}, .to = {}, .among_obstacles = true};
    // The slack bounds the search's own price for a path. A weighted path's true cost is less than
    // that by an unknown amount, so it gets none.
    const bool is_weighted = context.filter.is_weighted();
    if (has_mended_path)
        request.max_cost = cost_to_beat(context);
    else if (order_.wanted == Wanted::any_path)
        request.slack = any_path_slack;
    else if (!is_weighted)
        request.slack = order_.slack;
    request.is_local =
        !is_weighted && request.max_cost <= max_local_ratio *
                                                distance(order_.from.point, order_.to.point) *
                                                context.filter.min_rate;
    begin_search(context, request);
}

void PathPlanner::run_probe(const QueryContext& context, Ticks until) {
    const Ticks before = context.ticks();
    const SearchOutcome outcome = probe_.advance(context, std::min(until, before + probe_turn));
    probe_credit_ -=
        search_ticks_per_probe_tick * static_cast<std::int64_t>(context.ticks() - before);
    if (outcome == SearchOutcome::running) return;
    probe_state_ = Probe::dropped;
    if (outcome != SearchOutcome::unreachable) return;
    obstacles_met_.add(obstacles_hit_by(probe_));
    enclosures_.remember(context, probe_, gate_openings_);
    finish(PlanOutcome::unreachable);
}

// Follows a search that has met more obstacles than it has room for. If any path will do, the plan
// starts again, and takes the first that mending gives. That heeds far fewer obstacles at once.
void PathPlanner::settle_for_less(const QueryContext& context) {
    const bool may_settle = order_.may_settle || order_.wanted == Wanted::any_path;
    if (may_settle && has_mended_path_) return finish(PlanOutcome::found, &mended_);
    if (!may_settle || std::exchange(is_settling_, true) || context.profile.network.is_manual)
        return finish(PlanOutcome::out_of_work);
    order_.slack = settling_slack;
    forget_blockers();
    begin_baked(context, false);
}

void PathPlanner::search_among_obstacles(const QueryContext& context, Ticks until) {
    if (probe_state_ == Probe::running && probe_credit_ > 0) return run_probe(context, until);
    const Ticks before = context.ticks();
    const SearchOutcome outcome = search_.advance(context, std::min(until, before + probe_turn));
    if (outcome == SearchOutcome::running) {
        if (probe_state_ == Probe::running)
            probe_credit_ += static_cast<std::int64_t>(context.ticks() - before);
        // With no baked cost to go by, the first bound that the search reaches takes its place.
        if (baked_cost_ == 0) baked_cost_ = search_.lower_bound();
        if (probe_state_ != Probe::waiting ||
            search_.lower_bound() <= probe_cost_ratio * baked_cost_ * (1 + search_.request().slack))
            return;
        probe_state_ = Probe::running;
        return probe_.begin(context, {.from = order_.to,
                                      .to = order_.from,
                                      .among_obstacles = true,
                                      .ignores_terrain = may_ignore_terrain(context),
                                      .is_reversed = true});
    }
    obstacles_met_.add(obstacles_hit_by(search_));
    if (outcome == SearchOutcome::found) {
        builder_.begin(context, search_, searched_);
        stage_ = Stage::building_final;
    } else if (has_mended_path_ && outcome == SearchOutcome::unreachable) {
        finish(PlanOutcome::found, &mended_);
    } else if (outcome == SearchOutcome::out_of_work) {
        // A tree that has served other goals may simply be full.
        if (std::exchange(has_tree_, false) &&
            std::exchange(order_.tree, SearchTree::planted) == SearchTree::reused)
            return begin_among_obstacles(context, false);
        settle_for_less(context);
    } else if (!retry_without_terrain(context)) {
        if (search_.request().max_cost == infinite_cost)
            enclosures_.remember(context, search_, gate_openings_);
        finish(PlanOutcome::unreachable);
    }
}

void PathPlanner::run_stage(const QueryContext& context, Ticks until) {
    switch (stage_) {
    case Stage::baked: return search_baked(context, until);
    case Stage::building_baked:
        if (!builder_.advance(baked_context(context), search_, baked_, until)) return;
        if (!context.has_obstacles() || context.profile.network.is_manual ||
            order_.tree != SearchTree::unshared)
            return finish(PlanOutcome::found, &baked_);
        baked_cost_ = baked_.cost;
        mender_.begin(baked_, mended_, max_dodge_detour());
        stage_ = Stage::mending;
        return;
    case Stage::mending: return mend(context, until);
    case Stage::gap: return search_gap(context, until);
    case Stage::building_gap:
        if (!builder_.advance(context, search_, searched_, until)) return;
        if (!mender_.fill_gap(context, searched_, mended_))
            return begin_among_obstacles(context, false);
        stage_ = Stage::mending;
        return;
    case Stage::among_blockers: return search_among_blockers(context, until);
    case Stage::among_obstacles: return search_among_obstacles(context, until);
    case Stage::building_final:
        if (!builder_.advance(context, search_, searched_, until)) return;
        return finish(PlanOutcome::found,
                      has_mended_path_ && mended_.cost < searched_.cost ? &mended_ : &searched_);
    case Stage::done: return;
    }
}

void PathPlanner::note_change(const QueryContext& context) {
    has_seen_change_ = stage_ != Stage::done;
    // A refusal that took no search may be waiting to be collected. It is quick to make again.
    if (stage_ == Stage::done && outcome_ == PlanOutcome::unreachable)
        outcome_ = PlanOutcome::stale;
    refresh(context);
}

void PathPlanner::refresh(const QueryContext& context) {
    search_.refresh(context);
    if (probe_state_ == Probe::running) probe_.refresh(context);
}

// Whether a change during the plan has made its answer wrong. A path must still be clear. A refusal
// must not rest on an obstacle that has gone, on a gate that has opened, or on an end that has
// been covered and should be snapped again.
bool PathPlanner::is_spoilt(const QueryContext& context) const {
    if (outcome_ == PlanOutcome::found) return !(cost_ < impassable) || !answer_->is_clear(context);
    const auto has_gone = [](const ActiveObstacle& active) { return active.obstacle == nullptr; };
    return gate_openings_ != context.gates.openings() || context.is_in_solid(order_.from) ||
           context.is_in_solid(order_.to) ||
           std::ranges::any_of(search_.obstacles_hit(), has_gone) ||
           (probe_state_ != Probe::waiting &&
            std::ranges::any_of(probe_.obstacles_hit(), has_gone));
}

PlanOutcome PathPlanner::advance(const QueryContext& context, Ticks until) {
    while (stage_ != Stage::done) {
        if (context.ticks() >= until) return PlanOutcome::running;
        run_stage(context, until);
    }
    if (std::exchange(has_seen_change_, false) && is_spoilt(context)) outcome_ = PlanOutcome::stale;
    return outcome_;
}

} // namespace taut
