#include "crowd/giving_way.hpp"

#include "base/random.hpp"
#include "crowd/local_avoidance.hpp"

#include <bit>

namespace taut {
namespace {

// A neighbour is close enough to hinder the agent if the gap between their bodies is under this.
constexpr double hindering_gap_radii = 0.5;

// Tries directions all round the agent, and returns the one with the best score. Room before a wall
// scores up to 1, and the weights below are relative to that.
Vec2 most_open_direction(const QueryContext& context, const Agent& agent,
                         const NeighbourList& neighbours, Vec2 preferred) {
    constexpr int direction_count = 12;        // Each may cost a raycast.
    constexpr double full_room_radii = 2;      // More room than this scores no higher.
    constexpr double preference_weight = 0.35; // The gain for going exactly the preferred way.
    constexpr double neighbour_weight = 0.4;   // The loss for heading straight at a neighbour.
    constexpr Vec2 turn = direction_at(degrees(360.0 / direction_count));
    const double reach = full_room_radii * agent.body.radius;
    Vec2 best = preferred;
    double best_score = -1;
    Vec2 direction = preferred;
    for (int i = 0; i < direction_count; ++i, direction = rotate(direction, turn)) {
        double score = preference_weight * dot(direction, preferred);
        for (const Neighbour& other : neighbours.all()) {
            // A neighbour that is moving away will not be there to hinder the agent.
            const bool hinders = other.gap() < agent.body.radius * hindering_gap_radii &&
                                 dot(other.presence->desired_direction, other.offset) <= 0;
            if (hinders)
                score -= neighbour_weight * std::max(0.0, dot(direction, normalized(other.offset)));
        }
        // Skip the raycast if even full room could not make this direction the best.
        if (score + 1 <= best_score) continue;
        score += std::min(1.0, free_distance(context, agent, direction * reach) / reach);
        if (score <= best_score) continue;
        best_score = score;
        best = direction;
    }
    return best;
}

// If the agent's queue has long been at a standstill, may start a retreat from its next corner.
void maybe_start_retreat(Agent& agent, double now) {
    // A retreat gives up ground, so the other rules first get this long to clear the jam.
    constexpr double patience_seconds = 2.5;
    // A low chance keeps the agents in a deadlock from all backing away at once.
    constexpr double chance_per_decision = 0.15;
    // A retreat lasts for a random number of units, from `min_units` to `retreat_count` more. A
    // unit is the time that it takes to walk `unit_radii`. Longer retreats clear bigger jams, but
    // waste more time on small ones.
    constexpr double unit_radii = 10;
    constexpr double min_units = 0.5;
    constexpr int max_retreat_count = 8;
    // The direction varies by this much either way, so that the same jam does not form again.
    constexpr double spread_radians = 1.2;
    if (!agent.is_en_route() || !agent.has_path() ||
        now < std::max(agent.signals.queue_progress_at, agent.signals.retreat_until) +
                  patience_seconds)
        return;
    // The seed comes from the simulation's own state, so that runs are repeatable.
    Random random(std::bit_cast<std::uint64_t>(now) + agent.id.slot);
    if (random.fraction() > chance_per_decision) return;
    const bool is_new_jam = now - agent.signals.queue_progress_at < 2 * patience_seconds;
    agent.avoidance.retreat_count =
        is_new_jam ? 1 : std::min(agent.avoidance.retreat_count + 1, max_retreat_count);
    agent.signals.retreat_until =
        now + (min_units + random.fraction() * agent.avoidance.retreat_count) * unit_radii *
                  agent.body.radius / agent.parameters.max_speed;
    agent.signals.desired_direction =
        rotate(normalized(agent.body.position - agent.path.leg.corner),
               direction_at(random.between(-spread_radians, spread_radians)));
}

} // namespace

Vec2 step_aside_direction(const QueryContext& context, const Agent& agent,
                          const NeighbourList& neighbours, const Neighbour& mover) {
    // Movers keep right, so an agent dead ahead of one goes to its left. Dead ahead extends this
    // fraction of the contact distance to the right of the mover's line.
    constexpr double left_bias = 0.05;
    // The agent wants this much room at the side, even if it is almost out of the lane already.
    constexpr double min_room_radii = 0.25;
    // The result mixes "sideways" and "along the lane". This is the weight of the lesser of them.
    constexpr double slant = 0.3;
    const Vec2 along = mover.presence->desired_direction;
    const double left_of_lane = -cross(along, mover.offset);
    const Vec2 sideways =
        left_of(along) * (left_of_lane > -left_bias * mover.contact_distance ? 1 : -1);
    const double needed = std::max(mover.contact_distance - std::abs(left_of_lane),
                                   agent.body.radius * min_room_radii);
    if (free_distance(context, agent, sideways * needed) >= needed)
        return normalized(sideways + along * slant);
    return most_open_direction(context, agent, neighbours, normalized(along + sideways * slant));
}

std::optional<Vec2> update_retreat(const QueryContext& context, Agent& agent,
                                   const NeighbourList& neighbours, double now) {
    // A retreating neighbour is backing into the agent if it heads within 60 degrees of it. The
    // agent then joins the retreat, since it would block it otherwise.
    constexpr double backing_cosine = 0.5;
    constexpr double deadlock_gap_radii = 2;
    for (const Neighbour& other : neighbours.all()) {
        const Presence& retreater = *other.presence;
        const bool backs_into_agent =
            other.gap() < agent.body.radius * hindering_gap_radii &&
            dot(retreater.desired_direction, other.offset) < -other.distance * backing_cosine;
        if (retreater.retreat_until <= now || agent.signals.retreat_until > now ||
            !backs_into_agent)
            continue;
        agent.signals.retreat_until = retreater.retreat_until;
        agent.signals.desired_direction = retreater.desired_direction;
    }
    // Backing away helps only if someone close by can use the room.
    if (std::ranges::any_of(neighbours.all(), [&](const Neighbour& other) {
            return other.presence->will_yield &&
                   other.gap() < deadlock_gap_radii * agent.body.radius;
        }))
        maybe_start_retreat(agent, now);
    if (now >= agent.signals.retreat_until) return std::nullopt;
    return most_open_direction(context, agent, neighbours, agent.signals.desired_direction);
}

} // namespace taut
