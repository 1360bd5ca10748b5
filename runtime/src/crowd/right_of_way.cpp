#include "crowd/right_of_way.hpp"

#include <tuple>

namespace taut {
namespace {

// How long an agent must have made no progress before it makes a claim. In the open, keeping right
// sorts things out sooner than a claim would, so the wait there is much longer.
constexpr double narrows_patience_seconds = 0.3;
constexpr double open_patience_seconds = 6;
// A claim lapses this long after its side last met an opponent.
constexpr double claim_renewal_seconds = 1.5;
// A claim lapses at this age in any case, so that a steady stream cannot hold a passage for ever.
constexpr double max_claim_seconds = 20;
// The side whose claim reached that age then waits this long, to let the other side make one.
constexpr double claim_handover_seconds = 2;
// Claims spread, and opponents are noticed, only across gaps between bodies up to this wide.
constexpr double claim_gap_radii = 2;

// A claim in force beats one that has lapsed. After that the higher priority wins, then the older,
// then the lower holder, and of two copies of one claim, the one that lasts longer.
bool outranks(const RightOfWayClaim& one, const RightOfWayClaim& other, double now) {
    if (one.valid_until <= now || other.valid_until <= now) return one.valid_until > now;
    return std::tuple(other.priority, one.made_at, one.holder, -one.valid_until) <
           std::tuple(one.priority, other.made_at, other.holder, -other.valid_until);
}

// Whether walls leave too little room for two lanes across `heading`, here or just ahead.
bool is_in_narrows(const QueryContext& context, const Agent& agent, Vec2 heading) {
    // This is a width of the mesh, and so of the room for centres. Two agents that touch need 2.
    constexpr double two_lanes_radii = 3;
    // The second place tested is up to this far towards the corner, and then one radius along
    // `heading`, so that an agent held up at the mouth of a passage counts as being in it.
    constexpr double look_ahead_radii = 4;
    const Grid& grid = context.profile.grid;
    const double min_width = two_lanes_radii * agent.body.radius / grid.step;
    const auto is_narrow = [&](Location place) {
        double width = 0;
        for (const double leftward : {min_width, -min_width}) {
            width += distance_to_stop(
                context, place,
                ray_target(place.point, to_vec(place.point) + left_of(heading) * leftward));
        }
        return width < min_width;
    };
    const Vec2 ahead = clamp_length(agent.path.leg.corner - agent.body.position,
                                    look_ahead_radii * agent.body.radius) +
                       heading * agent.body.radius;
    return is_narrow(agent.body.location) ||
           is_narrow(slide(
               context, agent.body.location,
               ray_target(agent.body.location.point, grid.to_grid(agent.body.position + ahead))));
}

// Whether the agent stands in the strip that the mover is about to walk along. `lane_length` is in
// contact distances, and the lane also ends where the mover will stop.
bool is_in_lane(const Agent& agent, const Neighbour& mover, double lane_length) {
    // The lane is this much wider on each side than it takes to pass without touching.
    constexpr double margin_radii = 0.3;
    const Vec2 along = mover.presence->desired_direction;
    const double ahead = -dot(mover.offset, along);
    const double end = std::min(lane_length * mover.contact_distance,
                                mover.presence->remaining_distance + mover.contact_distance);
    return ahead > 0 && ahead < end &&
           std::abs(cross(along, mover.offset)) <
               mover.contact_distance + margin_radii * agent.body.radius;
}

} // namespace

RightOfWayClaim next_claim(const QueryContext& context, const Agent& agent,
                           const NeighbourList& neighbours, double now) {
    if (agent.activity() != Activity::walking || !agent.has_path()) return {};
    RightOfWayClaim claim = agent.signals.claim;
    const Presence* opponent = nullptr; // The nearest agent ahead that travels the opposite way.
    for (const Neighbour& other : neighbours.all()) {
        if (!other.presence->is_under_way || !other.presence->will_yield ||
            other.presence->activity == Activity::queued ||
            other.gap() > claim_gap_radii * agent.body.radius)
            continue;
        if (outranks(other.presence->claim, claim, now)) claim = other.presence->claim;
        const bool opposes =
            dot(other.offset, agent.signals.desired_direction) > 0 &&
            dot(other.presence->travel_direction, agent.signals.travel_direction) < 0;
        if (opponent == nullptr && opposes && !share_a_target(agent, other))
            opponent = other.presence;
    }
    if (opponent == nullptr) return claim;
    // This heading is with the agent and against its opponent, whatever the angle between them.
    const Vec2 heading = normalized(agent.signals.travel_direction - opponent->travel_direction);
    const bool favours_agent = dot(claim.heading, agent.signals.travel_direction) >= 0;
    if (claim.valid_until > now && (favours_agent || claim.priority >= agent.parameters.priority)) {
        if (!favours_agent) return claim;
        claim.valid_until =
            std::min(now + claim_renewal_seconds, claim.made_at + max_claim_seconds);
        claim.heading = heading; // This lets the claim follow a passage round its bends.
        return claim;
    }
    const bool has_had_its_turn = favours_agent &&
                                  claim.valid_until >= claim.made_at + max_claim_seconds &&
                                  now < claim.valid_until + claim_handover_seconds;
    const double seconds_held_up = now - agent.path.own_progress_at;
    const bool makes_claim =
        opponent->priority <= agent.parameters.priority && !has_had_its_turn &&
        seconds_held_up > narrows_patience_seconds &&
        (seconds_held_up > open_patience_seconds || is_in_narrows(context, agent, heading));
    return makes_claim ? RightOfWayClaim{now, now + claim_renewal_seconds, heading, agent.id.slot,
                                         agent.parameters.priority}
                       : claim;
}

const Neighbour* find_neighbour_to_yield_to(const Agent& agent, const NeighbourList& neighbours,
                                            double now) {
    // Lanes are this many contact distances long. A longer lane is cleared earlier, but disturbs
    // more agents. Those who wait under a claim use the short one for a mover that is giving way.
    constexpr double full_lane = 2.5;
    constexpr double short_lane = 1.2;
    // An agent that steps aside makes others do so only for this long after a walking agent started
    // the ripple. Otherwise a ripple could go round an idle crowd for ever.
    constexpr double ripple_seconds = 0.5;
    // A mover overtakes only if its top speed is this many times the agent's.
    constexpr double overtaking_ratio = 1.1;
    const bool is_queued = agent.activity() == Activity::queued;
    const bool is_walking = agent.is_en_route() && !is_queued;
    const bool is_under_claim = is_walking && must_wait(agent.signals, now);
    const auto must_yield_to = [&](const Neighbour& other) {
        const Presence& mover = *other.presence;
        if (is_walking) {
            const bool outranks_agent =
                mover.is_under_way &&
                (mover.priority > agent.parameters.priority ||
                 mover.activity == Activity::driven) &&
                (dot(mover.desired_direction, agent.signals.travel_direction) < 0 ||
                 mover.max_speed > overtaking_ratio * agent.parameters.max_speed);
            if (outranks_agent) return is_in_lane(agent, other, full_lane);
            // An agent that waits under a claim yields to those under the same claim who have the
            // right of way, or who are themselves making room.
            return is_under_claim && mover.claim.holder == agent.signals.claim.holder &&
                   (mover.is_giving_way || !must_wait(mover, now)) &&
                   is_in_lane(agent, other, mover.is_giving_way ? short_lane : full_lane);
        }
        // The agent keeps its place against a mover that is about to arrive at the same target.
        const bool joins_gathering = !is_queued && agent.activity() != Activity::idle &&
                                     share_a_target(agent, other) && is_en_route(mover.activity) &&
                                     mover.ends_at_goal && !mover.wants_room;
        const bool passes_on_ripple =
            mover.is_giving_way && now - mover.ripple_started_at < ripple_seconds;
        const bool is_passing = mover.is_under_way && mover.activity != Activity::queued;
        return (is_passing || passes_on_ripple) && !joins_gathering &&
               is_in_lane(agent, other, is_queued ? short_lane : full_lane);
    };
    const auto others = neighbours.all();
    const auto found = std::ranges::find_if(others, must_yield_to);
    return found != others.end() ? &*found : nullptr;
}

} // namespace taut
