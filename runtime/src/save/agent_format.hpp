#pragma once

// The saved form of an agent. Parts that it is not using, such as the corners that it has passed,
// are left out. The checks are those that keep a step safe: every index and location is valid, and
// every part that its activity implies is there.

#include "base/quantities.hpp"
#include "crowd/congestion.hpp"
#include "crowd/event_log.hpp"
#include "save/coders.hpp"

namespace taut {

template <class Coder> struct AgentFormat {
    static void code_mask(Coder& coder, ObstacleMask& mask) {
        if (code_value(coder, Coder::writes && mask.words_ != ObstacleMask{}.words_))
            coder.fields(mask.words_);
        else if constexpr (Coder::loads)
            mask = {};
    }

    static void code_filter(Coder& coder, const ProfileState& state, QueryFilter& filter) {
        if (code_value(coder, Coder::writes && filter.is_same_as(*state.default_filter))) {
            if constexpr (Coder::loads) filter.assign(*state.default_filter);
            return;
        }
        for (double& rate : filter.rates) coder.require(is_valid_rate(code_unbounded(coder, rate)));
        for (std::uint64_t& word : filter.keys.words) coder.fields(word);
        coder.fields(filter.barred_links.bits);
        code_up_to(coder, filter.avoided_obstacle_kinds,
                   (2U << static_cast<unsigned>(Pass::push)) - 1);
        if constexpr (Coder::loads) filter.update_scales(state.profile->overlay);
    }

    static void code_orders(Coder& coder, Orders& orders) {
        if (code_value(coder, Coder::writes && orders != Orders{}))
            coder.fields(orders.stopping_distance, orders.is_partial, orders.passes_through,
                         orders.leader, orders.obstacle);
        else if constexpr (Coder::loads)
            orders = {};
    }

    // Returns whether the agent is fixed.
    static bool code_parameters(Coder& coder, AgentParameters& parameters) {
        for (double* const quantity :
             {&parameters.max_speed, &parameters.max_acceleration, &parameters.turn_rate})
            coder.require(is_valid_quantity(coder.field(*quantity)));
        // The inverse of a valid mass may round to just outside the range.
        const double inverse_mass = coder.field(parameters.inverse_mass);
        coder.require(is_valid_quantity(inverse_mass * 2) || is_valid_quantity(inverse_mass / 2));
        coder.fields(parameters.priority, parameters.waits_at_links, parameters.fixed_obstacle);
        return coder.field(parameters.is_fixed);
    }

    static void code_body(Coder& coder, const Mesh& mesh, Body& body, Activity activity) {
        coder.fields(body.position, body.velocity, body.height, body.facing);
        const double radius = coder.field(body.radius);
        coder.require(radius == 0 || is_valid_quantity(radius));
        code_location(coder, mesh, body.location);
        coder.require(!coder.field(body.is_carried) || activity == Activity::driven ||
                      activity == Activity::at_link);
    }

    static void code_avoidance(Coder& coder, const TacticsTree& tree, Avoidance& avoidance,
                               double now) {
        constexpr int max_retreats = 1000; // Far more than an agent counts up to.
        SteeringIntent& intent = avoidance.intent;
        code_enum(coder, intent.mode, SteeringMode::break_out);
        coder.fields(intent.swerve, intent.speed, intent.drift, avoidance.desired_velocity,
                     avoidance.next_decision_at, avoidance.may_push, avoidance.active_move.priority,
                     avoidance.reached_nodes, avoidance.gave_way_at, avoidance.last_collision_at,
                     avoidance.buried_at, avoidance.neighbour_search_radius,
                     avoidance.whisker_lengths);
        const int retreat_count = coder.field(avoidance.retreat_count);
        const bool may_vault = coder.field(avoidance.may_vault);
        const bool is_committed =
            coder.field(avoidance.active_move.committed_until) > now || may_vault;
        const std::uint8_t node = coder.field(avoidance.active_move.node);
        coder.require(retreat_count >= 0 && retreat_count <= max_retreats &&
                      node < tree.compiled_nodes.size() &&
                      (!is_committed || is_lasting_move(tree.compiled_nodes[node].tactic)));
    }

    static void code_signals(Coder& coder, Signals& signals) {
        coder.fields(signals.desired_direction, signals.travel_direction, signals.is_giving_way,
                     signals.wants_room, signals.remaining_distance, signals.keep_right_until,
                     signals.ripple_started_at, signals.retreat_until, signals.queue_progress_at);
        RightOfWayClaim& claim = signals.claim;
        if (code_value(coder, Coder::writes && claim.holder != none))
            coder.fields(claim.made_at, claim.valid_until, claim.heading, claim.holder,
                         claim.priority);
        else if constexpr (Coder::loads)
            claim = {};
    }

    // Returns whether the follower has a link.
    static bool code_link(Coder& coder, const ProfileData& profile, PathFollower& follower) {
        const std::uint32_t link =
            code_value(coder, Coder::writes && follower.link ? number_of(*follower.link) : none);
        if constexpr (Coder::loads)
            follower.link = link != none ? std::optional(LinkId{link}) : std::nullopt;
        coder.fields(follower.length_beyond);
        if (link == none) return false;
        coder.require(link < profile.marks->links.size());
        code_location(coder, profile.mesh, follower.landing);
        return true;
    }

    // Returns whether the path ends at a link.
    static bool code_held_path(Coder& coder, const ProfileData& profile, CurrentLeg& leg,
                               PathFollower& follower) {
        const std::uint32_t count = code_up_to(coder, follower.count, PathFollower::capacity);
        const std::uint32_t next = coder.field(follower.next);
        coder.require(next < count);
        for (std::uint32_t i = next; i < count; ++i)
            code_location(coder, profile.mesh, follower.corners[i]);
        coder.fields(follower.vault_legs, follower.sight_line, follower.leg_rate,
                     follower.log_place, follower.is_in_doubt, follower.is_detour,
                     follower.plan_start, follower.plan_cost, leg.corner, leg.passing_line,
                     leg.length_after, leg.stopping_distance, leg.passes_through, leg.ends_at_goal,
                     leg.vaults);
        coder.require(coder.field(leg.squared_corner_speed) >= 0);
        code_mask(coder, follower.obstacles_met);
        if (!coder.field(follower.ends_at_goal)) coder.fields(follower.boxes_beyond);
        const bool has_link = code_link(coder, profile, follower);
        const bool ends_at_link = coder.field(follower.ends_at_link);
        const bool is_on_leg_to_link = coder.field(leg.ends_at_link);
        coder.require((has_link || !ends_at_link) && (ends_at_link || !is_on_leg_to_link));
        return ends_at_link;
    }

    // Returns whether the agent has a path that ends at a link.
    static bool code_path(Coder& coder, const ProfileData& profile, PathState& path,
                          PathFollower& follower) {
        code_enum(coder, path.plan_request, PlanRequest::announced);
        const std::uint32_t bottleneck = coder.field(path.bottleneck);
        coder.require(bottleneck == none || bottleneck < Congestion::max_bottlenecks);
        coder.fields(path.has_reported_stuck, path.pays_tolls, path.min_remaining_distance,
                     path.own_progress_at, path.unhindered_at, path.next_replan_at,
                     path.next_detour_at, path.next_bottleneck_check_at, follower.planned_at,
                     follower.planned_target, follower.shortfall);
        if (coder.field(path.is_held)) return code_held_path(coder, profile, path.leg, follower);
        if constexpr (Coder::loads) path.leg = {};
        return false;
    }

    static void code_journey(Coder& coder, const ProfileData& profile, Journey& journey,
                             PathFollower& follower, Activity activity, bool ends_at_link) {
        coder.fields(journey.is_paused, journey.has_target_moved, journey.is_gathered,
                     journey.may_close_up, journey.is_facing_ordered, journey.wanted_facing,
                     journey.target, journey.stop_place, journey.return_count, journey.group,
                     journey.vault_obstacle);
        code_location(coder, profile.mesh, journey.target_location);
        code_orders(coder, journey.orders);
        if (code_value(coder, Coder::writes && journey.ticket.exists())) {
            coder.fields(journey.ticket.issued_at, journey.ticket.turn_at);
            coder.require(ends_at_link && is_en_route(activity));
        } else if constexpr (Coder::loads) {
            journey.ticket = {};
        }
        if (activity == Activity::driven) coder.fields(journey.placed_at);
        if (activity == Activity::at_link) {
            coder.fields(journey.crossing_began_at, journey.placed_at);
            coder.require(code_link(coder, profile, follower));
        }
        if (coder.field(journey.ends_short) || activity == Activity::blocked) {
            coder.fields(follower.blocked_log_place, follower.must_retry);
            code_mask(coder, follower.obstacles_blocking);
        }
    }

    // The follower and the filter are those of the agent's slot. Returns the agent's profile state
    // if it runs a tactics tree, and otherwise null.
    static const ProfileState* code_agent(Coder& coder, const ProfileStates& states, double now,
                                          Agent& agent, PathFollower& follower,
                                          QueryFilter& filter) {
        ProfileState& state = states.all()[code_count(
            coder, Coder::writes ? agent.profile_state->number : 0, states.all().size() - 1)];
        const ProfileData& profile = *state.profile;
        Activity activity = agent.activity();
        activity = code_enum(coder, activity, Activity::driven);
        const bool is_fixed = code_parameters(coder, agent.parameters);
        coder.require(!is_fixed || activity == Activity::idle || activity == Activity::holding);
        code_body(coder, profile.mesh, agent.body, activity);
        const bool ends_at_link = code_path(coder, profile, agent.path, follower);
        code_journey(coder, profile, agent.journey, follower, activity, ends_at_link);
        code_avoidance(coder, profile.tactics, agent.avoidance, now);
        code_signals(coder, agent.signals);
        code_filter(coder, state, filter);
        // This is the only event that can be waiting between two steps.
        const bool has_lost_ground = code_value(coder, Coder::writes && agent.unlogged_events != 0);
        if constexpr (Coder::loads) {
            agent.journey.activity = ActivityMachine(activity);
            agent.profile_state = &state;
            agent.filter = &filter;
            agent.path.follower = &follower;
            agent.reported_events = 0;
            agent.unlogged_events = has_lost_ground ? bit_for(EventKind::lost_ground) : 0;
        }
        return is_fixed ? nullptr : &state;
    }
};

} // namespace taut
