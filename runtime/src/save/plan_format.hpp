#pragma once

// The saved form of planning: the queue, the plan that is under way, the bottlenecks, and the
// enclosures that the agents' planners remember. A search itself is not saved, but is run again as
// far as it had got (crowd/agent_plan.hpp). The enclosures are saved because they spare later plans
// work, and so decide in which step an agent gets its answer.

#include "crowd/planning.hpp"
#include "save/agent_format.hpp"
#include "save/ground_format.hpp"

namespace taut {

template <class Coder> struct PlanFormat {
    using Agents = AgentFormat<Coder>;
    using Ground = GroundFormat<Coder>;

    static void code_congestion(Coder& coder, Congestion& congestion, std::size_t profile_count) {
        coder.fields(congestion.next_census_at_);
        for (Bottleneck& bottleneck : congestion.bottlenecks_) {
            const std::uint32_t profile = coder.field(bottleneck.profile);
            if (profile == none) continue;
            coder.require(profile < profile_count);
            for (Point& end : bottleneck.ends) code_outer_point(coder, end);
            coder.fields(bottleneck.link, bottleneck.centre, bottleneck.first_ring,
                         bottleneck.seconds_per_agent, bottleneck.jammed_at, bottleneck.progress_at,
                         bottleneck.next_diversion_at, bottleneck.diversions, bottleneck.counts);
        }
    }

    static void code_enclosures(Coder& coder, const ProfileState& state, Enclosures& all) {
        const std::uint32_t count = code_count(coder, all.count_, Enclosures::max_count);
        std::span<Viewpoint> free_viewpoints = all.viewpoints_;
        std::span<ObstacleVersion> free_obstacles = all.obstacles_;
        for (std::uint32_t i = 0; i < count; ++i) {
            Enclosures::Enclosure& enclosure = all.enclosures_[i];
            const auto viewpoints = free_viewpoints.first(code_count(
                coder, enclosure.viewpoints.size(), free_viewpoints.size(), WorldError::full));
            const auto obstacles = free_obstacles.first(code_count(
                coder, enclosure.obstacles.size(), free_obstacles.size(), WorldError::full));
            coder.require(!viewpoints.empty());
            free_viewpoints = free_viewpoints.subspan(viewpoints.size());
            free_obstacles = free_obstacles.subspan(obstacles.size());
            for (Viewpoint& viewpoint : viewpoints) {
                code_location(coder, state.profile->mesh, viewpoint.at);
                coder.fields(viewpoint.right, viewpoint.left);
            }
            for (ObstacleVersion& version : obstacles) coder.fields(version);
            coder.fields(enclosure.gate_openings, enclosure.holds_goal);
            Agents::code_mask(coder, enclosure.mask);
            Agents::code_filter(coder, state, all.filters_[i]);
            if constexpr (Coder::loads) {
                enclosure.viewpoints = viewpoints;
                enclosure.obstacles = obstacles;
            }
        }
        if constexpr (Coder::loads) {
            all.count_ = count;
            all.viewpoint_count_ = all.viewpoints_.size() - free_viewpoints.size();
            all.obstacle_count_ = all.obstacles_.size() - free_obstacles.size();
        }
    }

    static void code_hidden_slots(Coder& coder, const ProfileState& state, PlanningView& view) {
        if constexpr (Coder::loads) view.hide_nothing();
        const std::uint32_t count =
            code_count(coder, view.hidden_count_, state.obstacles.capacity());
        for (std::uint32_t i = 0, slot = 0; i < count; ++i, ++slot) {
            while (Coder::writes && !view.hidden_.has(slot)) ++slot;
            slot = code_count(coder, slot, state.obstacles.capacity() - 1);
            if constexpr (Coder::loads) view.hide(slot);
        }
    }

    static void code_view(Coder& coder, const ProfileState& state, PlanningView& view) {
        Agents::code_filter(coder, state, *view.filter_);
        Ground::code_gates(coder, view.gates_);
        code_hidden_slots(coder, state, view);
        coder.fields(view.has_agent_tolls_);
        for (LinkToll& toll :
             std::span(view.link_tolls_)
                 .first(code_up_to(coder, view.link_toll_count_, view.link_tolls_.size()))) {
            coder.fields(toll.link);
            coder.require(coder.field(toll.cost) >= 0);
        }
        const std::uint32_t count =
            code_up_to(coder, view.extra_count_, view.extras_.size(), WorldError::full);
        std::span<Point> free_points = view.points_;
        for (std::uint32_t i = 0; i < count; ++i) {
            Obstacle& extra = view.extras_[i];
            coder.fields(extra.id, extra.is_toll);
            Ground::code_passage(coder, extra);
            const auto outline = free_points.first(
                code_count(coder, extra.outline.size(), free_points.size(), WorldError::full));
            coder.require(!outline.empty());
            free_points = free_points.subspan(outline.size());
            for (Point& point : outline) code_outer_point(coder, point);
            if constexpr (Coder::loads) view.set_outline(state, i, outline);
        }
    }

    static void code_plan(Coder& coder, AgentPlan& plan) {
        PlanTask& task = plan.task_;
        const ProfileState& state =
            plan.states_[code_up_to(coder, task.profile, plan.states_.size() - 1)];
        const Mesh& mesh = state.profile->mesh;
        code_location(coder, mesh, task.from);
        const bool has_end = code_value(coder, task.to.has_value());
        Location to = task.to.value_or(Location{});
        if (has_end) to = code_location(coder, mesh, to);
        coder.fields(task.is_partial, task.ends_short, task.partial_goal, task.refusals.distance,
                     task.slices);
        const std::uint32_t refusal_count =
            code_up_to(coder, task.refusals.count, Refusals::max_count + 1);
        for (std::size_t i = 0;
             i < std::min<std::size_t>(refusal_count, task.refusals.latest.size()); ++i)
            code_location(coder, mesh, task.refusals.latest[i]);
        Agents::code_mask(coder, task.obstacles_met);
        code_view(coder, state, *plan.view_);
        if constexpr (Coder::loads) {
            task.to = has_end ? std::optional(to) : std::nullopt;
            plan.must_replay_ = true;
        }
    }

    static void code_queue(Coder& coder, PathQueue& queue) {
        coder.fields(queue.cursor_);
        const Ticks ticks = coder.field(queue.ticks_);
        coder.require(coder.field(queue.until_) <= unlimited_ticks && ticks <= unlimited_ticks);
        if constexpr (Coder::loads) queue.listed_.clear();
        AgentPlan& plan = queue.plan_;
        const std::uint32_t planner_count =
            code_count(coder, plan.planners_.size(), plan.planners_.size(), WorldError::full);
        for (std::size_t i = 0; i < plan.planners_.size(); ++i) {
            if (i < planner_count)
                code_enclosures(coder, plan.states_[i], plan.planners_[i].enclosures());
            else if constexpr (Coder::loads)
                plan.planners_[i].enclosures().clear();
        }
        const bool has_job = code_value(coder, queue.job_.has_value());
        coder.require(!has_job || planner_count > 0);
        if constexpr (Coder::loads) queue.job_.reset();
        if (!has_job || coder.has_failed()) return;
        PathQueue::Job job = queue.job_.value_or(PathQueue::Job{});
        coder.fields(job.agent, job.target, job.is_to_target, job.log_place, job.must_restart,
                     job.has_restarted, job.group, job.next_member);
        Agents::code_orders(coder, job.orders);
        code_plan(coder, plan);
        if constexpr (Coder::loads) queue.job_ = job;
    }

    // The place in a profile's log from which the plan that is under way will read, if there is
    // one.
    static std::optional<std::uint32_t> log_place_of(const PathQueue& queue,
                                                     std::uint32_t profile) {
        return queue.job_ && queue.plan_.task_.profile == profile
                   ? std::optional(queue.job_->log_place)
                   : std::nullopt;
    }
};

} // namespace taut
