#include "crowd/local_avoidance.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

// `choose_steering` works in three stages. `assess_traffic` turns the neighbours into weighted
// moving discs. `cheapest_whisker` picks the direction, at a cost of the turn that it needs plus
// the worst collision along it. The speed is then reduced for that whisker's free length.
//
// The numbers in this file were tuned together, on the scenes of bench/crowds.cpp over many seeds.

namespace taut {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

// What a collision costs if it is immediate. The cost falls linearly to nothing at the whisker's
// tip. For scale, swerving by a right angle would cost 1.
constexpr double mover_weight = 3.5;   // With an agent that is crossing or oncoming.
constexpr double wall_weight = 2.5;    // With a wall or an obstacle.
constexpr double gathered_weight = 2;  // With one at rest on the same target, who will not move.
constexpr double slow_weight = 3;      // With one who goes the same way, and is worth overtaking.
constexpr double crowded_weight = 0.8; // With one who goes the same way, and is slowed by a crowd.
constexpr double yielding_weight = 0.35; // With one who is giving way, or is at rest and would.

// Two directions of travel count as the same way if their cosine is above the first of these, and
// as head on if it is below the second. The angles are about 45 and 150 degrees.
constexpr double same_way_cosine = 0.7;
constexpr double head_on_cosine = -0.85;

// A neighbour, as a disc that will keep its present velocity.
struct VelocityObstacle {
    Vec2 offset; // From the agent.
    Vec2 velocity;
    // The squared distance between centres, less the square of the distance that is to be kept.
    double squared_clearance = 0;
    double weight = 0; // What an immediate collision with it costs.
};

// What an agent makes of its neighbours.
struct Traffic {
    std::array<VelocityObstacle, NeighbourList::capacity> obstacles{};
    std::size_t count = 0;
    // New values for the agent's fields of the same names.
    double keep_right_until = 0;
    double queue_progress_at = 0;
    bool widens_column = false; // See `may_widen_column`.
    bool is_crossed = false;    // Whether someone ahead is going another way.
    bool is_queue = true;       // Whether no one ahead is at rest, slow or going the opposite way.
    bool is_pressing = false;   // Whether the agent is up against someone ahead of it in the queue.
};

// Whether the neighbour is ahead in the queue. The test uses the sum of both directions of travel,
// so that of two agents going the same way, exactly one is ahead.
bool is_ahead_in_queue(const Agent& agent, const Neighbour& other) {
    return dot(other.offset, agent.signals.travel_direction + other.presence->travel_direction) > 0;
}

// Whether the agent may leave its file to get past those whom a crowd has slowed. All who head for
// one corner converge on one line, and without this their column would stay too narrow to move
// freely. It does not help just before a corner, and it would fill the lane of oncoming agents.
bool may_widen_column(const Agent& agent, double now) {
    constexpr double min_leg_radii = 20;
    constexpr double quiet_seconds = 3;
    return distance(agent.body.position, agent.path.leg.corner) >
               min_leg_radii * agent.body.radius &&
           (agent.signals.keep_right_until == 0 ||
            now > agent.signals.keep_right_until + quiet_seconds);
}

// What it costs to run into a neighbour that goes the same way. One that is fast enough costs
// nothing, and the agent slows down behind it.
double overtaking_weight(const Agent& agent, const Neighbour& other, bool widens_column) {
    constexpr double slow_fraction = 0.8;
    const double slow = slow_fraction * agent.parameters.max_speed;
    if (other.presence->max_speed < slow) return slow_weight;
    return widens_column && dot(other.body->velocity, other.body->velocity) < slow * slow
               ? crowded_weight
               : 0;
}

// Whether the neighbour will keep out of the agent's way, so that the agent need not swerve for it.
bool is_outranked(const Agent& agent, const Neighbour& other) {
    return other.presence->will_yield && other.presence->priority < agent.parameters.priority;
}

// `cosine` is between the two agents' directions of travel.
double collision_weight(const Agent& agent, const Neighbour& other, double cosine,
                        bool widens_column) {
    const Presence& shown = *other.presence;
    if (shown.desired_direction == Vec2{}) {
        // There is no way round one who will not leave the goal, so the agent walks up to it.
        if (!shown.will_yield) return covers_target(agent, *other.body) ? 0 : mover_weight;
        return agent.path.leg.ends_at_goal && share_a_target(agent, other) ? gathered_weight
                                                                           : yielding_weight;
    }
    if (shown.is_giving_way) return is_outranked(agent, other) ? 0 : yielding_weight;
    if (cosine <= same_way_cosine) return is_outranked(agent, other) ? 0 : mover_weight;
    return overtaking_weight(agent, other, widens_column);
}

// Learns what it can from a neighbour in front. Two kinds of news pass back along a line this way:
// that the queue is moving, and that agents are oncoming, so that a whole column keeps right early.
void note_neighbour_ahead(Traffic& traffic, const Agent& agent, const Neighbour& other,
                          double cosine, double now) {
    // An agent keeps right for this long after it has seen an oncoming one.
    constexpr double keep_right_seconds = 0.4;
    // Each agent that passes the warning on shortens it by this, which limits how far it travels.
    constexpr double relay_loss_seconds = 0.02;
    // Agents are in the same queue if the gap between their bodies is under this.
    constexpr double same_queue_gap_radii = 2;
    traffic.is_queue = traffic.is_queue && cosine > 0 &&
                       overtaking_weight(agent, other, traffic.widens_column) == 0;
    if (cosine > 0 && other.gap() < same_queue_gap_radii * agent.body.radius &&
        may_share_progress(agent, other))
        traffic.queue_progress_at =
            std::max(traffic.queue_progress_at, other.presence->queue_progress_at);
    if (!other.presence->is_under_way || is_outranked(agent, other)) return;
    if (cosine < head_on_cosine) traffic.keep_right_until = now + keep_right_seconds;
    if (cosine > same_way_cosine)
        traffic.keep_right_until = std::max(traffic.keep_right_until,
                                            other.presence->keep_right_until - relay_loss_seconds);
    traffic.is_crossed = traffic.is_crossed || cosine <= same_way_cosine;
}

Traffic assess_traffic(const Agent& agent, const NeighbourList& neighbours, double now) {
    // This near its goal, an agent treats all who share its target as going the same way. Those who
    // gather from all sides would otherwise keep right of each other, and circle the goal.
    constexpr double gathering_radii = 2 * avoidance_range_radii;
    // The agent tries to pass with this much room, unless the neighbour is already nearer.
    constexpr double margin_radii = 0.25;
    // The agent is up against a neighbour if the gap is under a fifth of its radius.
    constexpr double pressing_gap_divisor = 5;
    Traffic traffic{.keep_right_until = agent.signals.keep_right_until,
                    .queue_progress_at = agent.signals.queue_progress_at,
                    .widens_column = neighbours.count > 1 && may_widen_column(agent, now)};
    const bool is_near_goal =
        agent.signals.remaining_distance < gathering_radii * agent.body.radius;
    for (const Neighbour& other : neighbours.all()) {
        // A fixed agent is also an obstacle, so the path already goes round it.
        if (other.presence->is_fixed) continue;
        const bool is_gathering =
            is_near_goal && other.presence->has_path && share_a_target(agent, other);
        const double cosine =
            is_gathering ? 1
                         : dot(other.presence->travel_direction, agent.signals.travel_direction);
        const double with_margin = other.contact_distance + agent.body.radius * margin_radii;
        const double min_distance =
            other.distance > with_margin ? with_margin : other.contact_distance;
        traffic.obstacles[traffic.count++] = {
            other.offset, other.body->velocity,
            other.distance * other.distance - min_distance * min_distance,
            collision_weight(agent, other, cosine, traffic.widens_column)};
        traffic.is_pressing =
            traffic.is_pressing ||
            (cosine > 0 && other.gap() < agent.body.radius / pressing_gap_divisor &&
             is_ahead_in_queue(agent, other));
        if (dot(other.offset, agent.signals.desired_direction) > 0)
            note_neighbour_ahead(traffic, agent, other, cosine, now);
    }
    return traffic;
}

// How many seconds the agent could keep a velocity before it came too near to the obstacle. This is
// the smaller root of the quadratic for a ray and a circle, in the form that avoids cancellation.
double time_to_collision(Vec2 velocity, const VelocityObstacle& disc) {
    const Vec2 relative_velocity = velocity - disc.velocity;
    const double approach = dot(relative_velocity, disc.offset);
    const double discriminant =
        approach * approach - dot(relative_velocity, relative_velocity) * disc.squared_clearance;
    if (approach <= 0 || discriminant < 0) return never;
    return std::max(0.0, disc.squared_clearance / (approach + std::sqrt(discriminant)));
}

// One candidate direction, and what it costs.
struct Whisker {
    Vec2 swerve; // One of `whisker_turns`.
    double length = 0;
    double free_length = 0; // The distance to the first collision, or else the whole length.
    double turning_cost = 0;
    double collision_cost = 0; // That of the worst collision alone.

    void add_collision(double distance, double weight) {
        if (distance >= length) return;
        free_length = std::min(free_length, distance);
        collision_cost = std::max(collision_cost, weight * (1 - distance / length));
    }

    [[nodiscard]] double cost() const { return turning_cost + collision_cost; }
};

// Casts only the whiskers that could still win, and stores their free lengths in the agent.
Whisker cheapest_whisker(const QueryContext& context, const Traffic& traffic, bool keeps_right,
                         Agent& agent) {
    // The cost of turning from the present velocity by a right angle, which discourages dithering.
    constexpr double velocity_change_weight = 0.25;
    // These weigh the sine of the swerve, so a swerve to the left costs and one to the right gains.
    constexpr double oncoming_right_bias = 1.5;
    constexpr double crossing_right_bias = 0.3;
    // Among this many neighbours, an agent that keeps right may swerve even if its own way is
    // clear, which makes room for the oncoming lane.
    constexpr std::size_t crowded_count = 6;
    // An agent in a queue stays in line, unless going straight on has this collision cost or more.
    constexpr double queue_leaving_cost = 0.75;
    // A whisker is blocked if it is free for less than a twentieth of a radius.
    constexpr double blocked_length_divisor = 20;
    const double reach =
        std::min(avoidance_range_radii * agent.body.radius, agent.signals.remaining_distance);
    const double right_bias = keeps_right          ? oncoming_right_bias
                              : traffic.is_crossed ? crossing_right_bias
                                                   : 0;
    const bool makes_room = keeps_right && traffic.count >= crowded_count;
    const Vec2 heading = normalized(agent.body.velocity);
    Whisker best{.swerve = {}, .turning_cost = never};
    for (std::size_t i = 0; i < whisker_count; ++i) {
        const Vec2 swerve = whisker_turns[i];
        const Vec2 direction = rotate(agent.signals.desired_direction, swerve);
        Whisker whisker{swerve, reach, reach,
                        1 - swerve.x + velocity_change_weight * (1 - dot(direction, heading)) +
                            right_bias * swerve.y};
        if (whisker.cost() >= best.cost()) continue;
        for (const VelocityObstacle& disc : std::span(traffic.obstacles).first(traffic.count)) {
            whisker.add_collision(time_to_collision(direction * agent.parameters.max_speed, disc) *
                                      agent.parameters.max_speed,
                                  disc.weight);
        }
        // The first whisker needs no raycast, because the path itself is clear of walls.
        if (i > 0 && whisker.cost() < best.cost())
            whisker.add_collision(free_distance(context, agent, direction * reach), wall_weight);
        agent.avoidance.whisker_lengths[i] = static_cast<float>(whisker.free_length);
        if (whisker.cost() < best.cost()) best = whisker;
        const bool stays_in_line =
            traffic.is_queue && !keeps_right && whisker.collision_cost < queue_leaving_cost;
        if (i == 0 && (stays_in_line || (whisker.free_length == reach && !makes_room))) break;
    }
    // If every whisker is blocked, swerving leads nowhere, so the agent keeps to its path.
    if (std::ranges::max(agent.avoidance.whisker_lengths) <
        agent.body.radius / blocked_length_divisor)
        best.swerve = whisker_turns[0];
    return best;
}

// A velocity away from the neighbours whose bodies are within a radius of the agent's.
Vec2 separation_velocity(const Agent& agent, const NeighbourList& neighbours) {
    // These are fractions of the agent's top speed, for a neighbour that it touches. In a queue,
    // the agent behind does most of the yielding.
    constexpr double from_one_at_rest = 0.25;
    constexpr double from_one_opposing = 0.5;
    constexpr double from_one_ahead = 0.55;
    constexpr double from_one_behind = 0.3;
    // Near its goal an agent puts up with company, or it could never get there. The velocity fades
    // out over this distance, and is gone one radius from the goal.
    constexpr double fade_radii = 4;
    const auto speed_fraction = [&](const Neighbour& other) {
        if (other.presence->desired_direction == Vec2{})
            return agent.is_en_route() ? from_one_at_rest : 0;
        if (dot(agent.signals.travel_direction, other.presence->travel_direction) <= 0)
            return from_one_opposing;
        return is_ahead_in_queue(agent, other) ? from_one_ahead : from_one_behind;
    };
    Vec2 velocity;
    for (const Neighbour& other : neighbours.all()) {
        const double closeness = std::min(1.0, 1 - other.gap() / agent.body.radius);
        if (closeness <= 0 || other.distance == 0 || other.presence->is_fixed) continue;
        velocity = velocity - other.offset * (speed_fraction(other) * agent.parameters.max_speed *
                                              closeness / other.distance);
    }
    return velocity *
           std::clamp((agent.signals.remaining_distance / agent.length_scale() - 1) / fade_radii,
                      0.0, 1.0);
}

} // namespace

double free_distance(const QueryContext& context, const Agent& agent, Vec2 offset) {
    const Grid& grid = context.profile.grid;
    const Point tip =
        ray_target(agent.body.location.point, grid.to_grid(agent.body.position + offset));
    return distance_to_stop(context, agent.body.location, tip, {.vaults = !agent.path.leg.vaults}) *
           grid.step;
}

SteeringIntent choose_steering(const QueryContext& context, const NeighbourList& neighbours,
                               Agent& agent, double now) {
    assert(agent.has_path());
    // With less free length than this, the agent slows in proportion, down to one of these
    // fractions of its top speed. Lower ones mean less jostling, but a slower crowd.
    constexpr double slowing_radii = 3.5;
    constexpr double min_speed_in_queue = 0.48;
    constexpr double min_speed_elsewhere = 0.8;
    // Agents that all press on at a door can lock into an arch. Once the queue has stalled for this
    // long, all but those at its front stop, and the arch collapses.
    constexpr double stalled_seconds = 0.75;
    // The fraction of the last intent that is blended in, which damps the jostling in a queue.
    constexpr double smoothing = 0.25;

    const Traffic traffic = assess_traffic(agent, neighbours, now);
    agent.signals.keep_right_until = traffic.keep_right_until;
    agent.signals.queue_progress_at = traffic.queue_progress_at;
    const Whisker whisker =
        cheapest_whisker(context, traffic, traffic.keep_right_until > now, agent);

    SteeringIntent intent{SteeringMode::follow, whisker.swerve, agent.parameters.max_speed,
                          separation_velocity(agent, neighbours)};
    if (whisker.free_length < whisker.length) {
        intent.speed *=
            std::clamp(whisker.free_length / (slowing_radii * agent.body.radius),
                       traffic.is_queue ? min_speed_in_queue : min_speed_elsewhere, 1.0);
    }
    if (traffic.is_pressing && now - agent.signals.queue_progress_at > stalled_seconds)
        intent.speed = 0;
    if (agent.avoidance.intent.mode == SteeringMode::follow && neighbours.count > 0) {
        intent.drift = intent.drift * (1 - smoothing) + agent.avoidance.intent.drift * smoothing;
        intent.speed = intent.speed * (1 - smoothing) + agent.avoidance.intent.speed * smoothing;
    }
    return intent;
}

} // namespace taut
