// The requirements of the tactics tree: the tests at its inner nodes. docs/tactics.md lists the
// built-in ones. Any other is the game's own, and is answered through its callback.

#include "base/scoped_flag.hpp"
#include "crowd/giving_way.hpp"
#include "crowd/links.hpp"
#include "crowd/progress.hpp"
#include "crowd/right_of_way.hpp"
#include "tactics/decision_context.hpp"

#include <cassert>

namespace taut {
namespace {

bool has_path_to_target(const Agent& agent) { return agent.has_path() && agent.is_en_route(); }

// Whether the first thing on the way to the next corner, within so many radii, is an obstacle of
// the kind `pass` that is not jammed. If so, it is stored in `decision.blocker`.
bool find_blocker(DecisionContext& decision, Pass pass, double radii) {
    const Agent& agent = decision.agent;
    if (!has_path_to_target(agent) || decision.context.obstacles.all().empty()) return false;
    // Look this much farther, so that the agent cannot reach the obstacle before its next decision.
    constexpr double margin_radii = 1;
    const double reach = (radii + margin_radii) * agent.length_scale();
    const Point here = agent.body.location.point;
    const Point corner = agent.path.follower->corners[agent.path.follower->next].point;
    const Vec2 ahead =
        clamp_length(to_vec(corner - here), reach / decision.context.profile.grid.step);
    const auto hit = first_hit(decision.context, agent.body.location,
                               ray_target(here, to_vec(here) + ahead), {.pushables = true});
    const bool is_found = hit && hit->obstacle != nullptr && hit->obstacle->pass == pass &&
                          !hit->obstacle->is_solid();
    if (is_found) decision.blocker = hit->obstacle;
    return is_found;
}

bool test_game_requirement(const DecisionContext& decision, std::uint32_t node) {
    // `create_agent` refuses an agent that moves until all its tree's requirements are provided.
    assert(decision.agent.profile_state->requirements[node] != nullptr);
    const ScopedFlag in_requirement(decision.serial->is_in_requirement);
    return decision.agent.profile_state->requirements[node]->holds(
        decision.agent.id, decision.context.profile.tactics.nodes[node]);
}

} // namespace

bool is_in_the_way(DecisionContext& decision) {
    Agent& agent = decision.agent;
    // An agent in mid-vault, or one that stands firm, gives way to no one.
    if (!std::exchange(decision.has_tested_in_the_way, true) &&
        agent.activity() != Activity::vaulting && !agent.stands_firm()) {
        decision.retreat_direction =
            update_retreat(decision.context, agent, decision.neighbours, decision.now);
        if (!decision.retreat_direction)
            decision.yields_to =
                find_neighbour_to_yield_to(agent, decision.neighbours, decision.now);
    }
    return decision.retreat_direction || decision.yields_to != nullptr;
}

std::optional<Location> goal_in_sight(const DecisionContext& decision) {
    const Agent& agent = decision.agent;
    const ProfileData& profile = decision.context.profile;
    if (!has_path_to_target(agent)) return std::nullopt;
    // If the follower does not hold the end of the path, the goal has to be located again.
    const auto goal = agent.path.follower->ends_at_goal
                          ? agent.path.follower->corners[agent.path.follower->count - 1]
                          : profile.snapped(from_z_up(agent.journey.stop_place, profile.grid.up));
    if (!goal || !has_line_of_sight(profile.mesh, agent.body.location, *goal) ||
        first_hit(decision.context, agent.body.location, goal->point, {}))
        return std::nullopt;
    return goal;
}

bool test_requirement(DecisionContext& decision, std::uint32_t node) {
    const Agent& agent = decision.agent;
    const ProfileData& profile = decision.context.profile;
    assert(!is_move(profile.tactics.compiled_nodes[node].tactic));
    // The node's one attribute: a distance in radii, a time in seconds, or a terrain or region id.
    const double value = profile.tactics.compiled_nodes[node].value;
    switch (profile.tactics.compiled_nodes[node].tactic) {
    case Tactic::buried: return decision.escape.has_value();
    case Tactic::has_goal: return agent.has_goal();
    case Tactic::goal_in_sight:
        return distance(agent.body.position, agent.journey.stop_place.xy) <=
                   value * agent.length_scale() &&
               goal_in_sight(decision);
    case Tactic::path_blocked: return decision.is_path_cut && agent.has_path();
    case Tactic::no_way: return agent.activity() == Activity::blocked;
    case Tactic::can_vault:
        return agent.activity() == Activity::vaulting ||
               (agent.path.leg.vaults && find_blocker(decision, Pass::vault, value));
    case Tactic::can_push: return find_blocker(decision, Pass::push, value);
    case Tactic::stuck:
        return has_path_to_target(agent) && decision.now - agent.signals.queue_progress_at > value;
    case Tactic::in_the_way: return is_in_the_way(decision);
    case Tactic::must_wait:
        return agent.is_en_route()
                   ? must_wait(agent.signals, decision.now) ||
                         must_stand_in_queue(agent, decision.neighbours)
                   : decision.now < agent.avoidance.gave_way_at + pause_after_giving_way_seconds;
    case Tactic::on_terrain: return profile.overlay.zone_at(agent.body.location).terrain == value;
    case Tactic::in_region:
        // The loader does not check that the attribute names a region.
        return value >= 0 && value < count_of(profile.marks->regions) &&
               profile.marks->is_within(agent.region(), static_cast<std::uint32_t>(value));
    default: return test_game_requirement(decision, node);
    }
}

} // namespace taut
