#include "query/find_path.hpp"

#include "context/snapping.hpp"
#include "query/query_scratch.hpp"

namespace taut {

QueryContext PathQuery::context_in(QueryScratch& scratch) const {
    QueryContext context = scratch.state->context_for(*filter_);
    context.meter = &scratch.ticks;
    if (trial_ != nullptr) context.extras = {trial_, 1};
    return context;
}

Vec3 PathQuery::goal_in(const QueryContext& context) const {
    return section_ < query_.via.size()
               ? context.profile.marks->nodes[number_of(query_.via[section_])].position
               : query_.to;
}

// Counts a corner even if the buffer is full, so that the caller learns the size needed.
void PathQuery::add_corner(Vec3 position) {
    if (path_.corner_count < corners_.size()) corners_[path_.corner_count] = position;
    ++path_.corner_count;
}

void PathQuery::begin(QueryScratch& scratch, const Query& query, Wanted wanted,
                      std::span<Vec3> corners, std::span<PathLink> links, const Obstacle* trial) {
    const auto context = scratch.begin_search({query.costs, query.keys, query.barred_links});
    const auto is_node = [&](NodeId node) {
        return number_of(node) < scratch.state->profile->marks->nodes.size();
    };
    if (!context || !std::ranges::all_of(query.via, is_node) ||
        !(query.slack >= 0 && query.slack < infinite_cost))
        return;
    query_ = query;
    wanted_ = wanted;
    filter_ = &context->filter;
    trial_ = trial;
    corners_ = corners;
    links_ = links;
    revision_ = scratch.state->revision();
    start(context_in(scratch), scratch.planner);
}

void PathQuery::start(const QueryContext& context, PathPlanner& planner) {
    const auto from = snap_to_free_ground(context, query_.from);
    if (!from) return fail(Status::off_mesh);
    path_ = {Status::in_progress, {}};
    from_ = *from;
    section_ = 0;
    has_seen_change_ = false;
    if (wanted_ == Wanted::corners) add_corner(context.profile.position_of(from_, query_.from));
    begin_section(context, planner);
}

void PathQuery::plan_to(const QueryContext& context, PathPlanner& planner, Location to) {
    to_ = to;
    planner.begin(context, {.from = from_,
                            .to = to,
                            .slack = query_.slack,
                            .wanted = wanted_,
                            .finds_enclosure = query_.partial});
}

void PathQuery::begin_section(const QueryContext& context, PathPlanner& planner) {
    refusals_.distance = 0;
    refusals_.count = 0;
    if (const auto to = snap_to_free_ground(context, goal_in(context)))
        return plan_to(context, planner, *to);
    if (!query_.partial) return fail(Status::off_mesh);
    aim_at_nearest_reachable(context, planner);
}

// For a partial path: plans to the point nearest to the goal that may be reachable.
void PathQuery::aim_at_nearest_reachable(const QueryContext& context, PathPlanner& planner) {
    const ProfileData& profile = context.profile;
    const Place goal = profile.grid.place_of(goal_in(context));
    if (!is_finite(goal_in(context))) return fail(Status::off_mesh);
    if (std::exchange(path_.is_partial, true)) refusals_.add(profile.mesh, to_, goal);
    plan_to(context, planner, next_partial_end(context, planner, from_, goal, refusals_));
}

// Whether no obstacle, door or closed link stops the path in the caller's buffers.
bool PathQuery::has_clear_legs(const QueryContext& context) const {
    for (std::size_t i = 1; i < path_.corners.size(); ++i) {
        const auto from = context.profile.snapped(path_.corners[i - 1]);
        const auto to = context.profile.snapped(path_.corners[i]);
        if (!from || !to) continue;
        const auto link = std::ranges::find(path_.links, i - 1, &PathLink::from);
        if (link != path_.links.end() ? !context.can_take_link(link->link, *to)
                                      : context.obstacle_crossing(*from, to->point).blocked)
            return false;
    }
    return true;
}

// The planner checks its own plan against changes between slices. This checks what earlier plans
// settled: the sections before the last, and the refusal of a partial path's goal.
bool PathQuery::is_outdated(const QueryContext& context, PathPlanner& planner) const {
    if (!query_.via.empty() && !has_clear_legs(context)) return true;
    if (!path_.is_partial) return false;
    const auto goal = snap_to_free_ground(context, goal_in(context));
    return goal && planner.may_reach(context, from_, *goal, Enclosures::Look::thoroughly);
}

// Appends the planned section. Its first corner is skipped, because the path already ends there.
void PathQuery::finish_section(const QueryContext& context, PathPlanner& planner) {
    const ProfileData& profile = context.profile;
    if (wanted_ != Wanted::any_path) {
        path_.cost += planner.cost() * profile.grid.step;
        path_.length += planner.length(context) * profile.grid.step;
    }
    if (wanted_ == Wanted::corners) {
        const auto corners = planner.route().corners();
        for (const auto& [link, from] : planner.route().links()) {
            if (path_.link_count < links_.size())
                links_[path_.link_count] = {link, path_.corner_count - 1 + from};
            ++path_.link_count;
        }
        for (const Location corner : corners.subspan(1, corners.size() - 2))
            add_corner(profile.position_of(corner));
        add_corner(profile.position_of(corners.back(), goal_in(context)));
        context.charge(ticks_for::edge * corners.size());
    }
    from_ = to_;
    if (!path_.is_partial && section_++ < query_.via.size()) return begin_section(context, planner);
    path_.corners = corners_.first(std::min(path_.corner_count, corners_.size()));
    path_.links = links_.first(std::min(path_.link_count, links_.size()));
    if (has_seen_change_ && is_outdated(context, planner)) return start(context, planner);
    path_.status = path_.corner_count > corners_.size() ? Status::buffer_too_small
                   : path_.is_partial                   ? Status::partial
                                                        : Status::found;
}

Path PathQuery::advance(QueryScratch& scratch, std::uint32_t budget) {
    if (path_.status == Status::in_progress) {
        const QueryContext context = context_in(scratch);
        PathPlanner& planner = scratch.planner;
        const std::uint32_t old_revision = std::exchange(revision_, scratch.state->revision());
        if (scratch.catch_up_with_restore()) {
            start(context, planner);
        } else if (old_revision != revision_) {
            has_seen_change_ = true;
            planner.note_change(context);
        }
        const Ticks limit = ticks_of(query_.work_limit);
        const Ticks until = std::min(scratch.ticks + ticks_of(budget), limit);
        PlanOutcome outcome = PlanOutcome::found;
        while (path_.status == Status::in_progress && outcome != PlanOutcome::running) {
            switch (outcome = planner.advance(context, until)) {
            case PlanOutcome::running: break;
            case PlanOutcome::found: finish_section(context, planner); break;
            case PlanOutcome::stale: start(context, planner); break;
            case PlanOutcome::out_of_work: fail(Status::out_of_work); break;
            case PlanOutcome::unreachable:
                if (query_.partial && !refusals_.are_too_many())
                    aim_at_nearest_reachable(context, planner);
                else
                    fail(Status::unreachable);
            }
            // A refusal with no search does not look at the meter, so a run of them must.
            if (scratch.ticks >= until) outcome = PlanOutcome::running;
        }
        if (path_.status == Status::in_progress && scratch.ticks >= limit)
            fail(Status::out_of_work);
    }
    Path path = path_.status == Status::in_progress ? Path{Status::in_progress, {}} : path_;
    // The last piece of work may have gone a little past the limit.
    path.work = std::min(work_of(scratch.ticks), query_.work_limit);
    return path;
}

Path find_path(QueryScratch& scratch, const Query& query, Wanted wanted, std::span<Vec3> corners,
               std::span<PathLink> links, const Obstacle* trial) {
    scratch.path_query.begin(scratch, query, wanted, corners, links, trial);
    const Path path = scratch.path_query.advance(scratch, none);
    // A sliced query that this one has replaced must not be given this one's answer.
    scratch.path_query.cancel();
    return path;
}

} // namespace taut
