#include "agents/whiskers.hpp"

#include "mesh/walk.hpp"

#include <algorithm>
#include <limits>

namespace taut {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

// In radii.
constexpr double whisker_length = 8;
constexpr double margin = 0.3;

// What it costs to touch something at once. A touch at the whisker's tip costs nothing.
constexpr double wall_weight = 2;
constexpr double mover_weight = 2;
constexpr double bystander_weight = 2;
constexpr double change_weight = 0.25;

// A neighbour, as the agent sees it.
struct Other {
    Vec2 offset;
    Vec2 velocity;
    double contact = 0; // The distance between centres when they touch.
    double weight = 0;
};

struct Surroundings {
    std::array<Other, 8> nearest;
    std::size_t count = 0;
    double keep_right = 0;

    [[nodiscard]] std::span<const Other> others() const { return std::span(nearest).first(count); }
};

Surroundings look_round(std::span<const Agent> agents, const Neighbours& neighbours,
                        const Agent& agent, Vec2 way) {
    Surroundings seen;
    std::array<std::pair<double, std::uint32_t>, seen.nearest.size() + 1> ranked{};
    neighbours.each_within(agent.position, whisker_length * agent.radius,
                           [&](std::uint32_t index, double squared) {
                               if (&agents[index] == &agent) return;
                               std::size_t place = seen.count;
                               for (; place > 0 && ranked[place - 1].first > squared; --place)
                                   ranked[place] = ranked[place - 1];
                               ranked[place] = {squared, index};
                               seen.count = std::min(seen.count + 1, seen.nearest.size());
                           });
    for (std::size_t i = 0; i < seen.count; ++i) {
        const Agent& other = agents[ranked[i].second];
        const Vec2 offset = other.position - agent.position;
        const bool walks = other.activity == Activity::walking;
        const double alike = walks ? dot(unit(other.velocity), way) : 0;
        const double weight = !walks ? bystander_weight : alike > 0.7 ? 0 : mover_weight;
        seen.nearest[i] = {offset, other.velocity, agent.radius + other.radius, weight};
        if (walks && dot(offset, way) > 0)
            seen.keep_right = std::max(seen.keep_right, alike < -0.5 ? 0.65 : 0.15);
    }
    return seen;
}

// How far the agent would get at full speed before it came within the margin of another.
double distance_to_touch(const Agent& agent, Vec2 direction, const Other& other) {
    const Vec2 closing = direction * agent.speed - other.velocity;
    const double approach = dot(closing, other.offset);
    if (approach <= 0) return never;
    const double squared = dot(other.offset, other.offset);
    const double kept = other.contact + margin * agent.radius;
    const double reach = squared > kept * kept ? kept : other.contact;
    const double rate = dot(closing, closing);
    const double depth = approach * approach - rate * (squared - reach * reach);
    return depth < 0 ? never : std::max(0.0, agent.speed * (approach - std::sqrt(depth)) / rate);
}

double distance_to_wall(const ProfileData& level, const Agent& agent, Vec2 reach) {
    const Point from = agent.location.point;
    const Point tip = aim_at(from, level.grid.to_grid(agent.position + reach));
    const Walk stopped = walk(level.mesh, agent.location, tip);
    if (stopped.reached()) return never;
    return distance(to_vec(from), contact_of(level.mesh, stopped, from, tip).position) *
           level.grid.step;
}

struct Whisker {
    double free = 0; // How far it reached.
    double penalty = 0;

    void touch(double distance, double length, double weight) {
        free = std::min(free, distance);
        if (distance < length) penalty = std::max(penalty, weight * (1 - distance / length));
    }
};

Vec2 personal_space(const Agent& agent, const Surroundings& seen) {
    Vec2 shove;
    for (const Other& other : seen.others()) {
        const double closeness = 1 - (length(other.offset) - other.contact) / agent.radius;
        if (closeness > 0)
            shove = shove - unit(other.offset) * (0.6 * agent.speed * std::min(closeness, 1.0));
    }
    return shove;
}

} // namespace

Intent feel_ahead(const ProfileData& level, std::span<const Agent> agents,
                  const Neighbours& neighbours, const Agent& agent) {
    Intent intent{.speed = agent.speed, .shove = {}};
    if (agent.radius == 0) return intent;
    const Vec2 way = unit(level.grid.to_level(agent.course.corner()) - agent.position);
    const double to_goal = distance(agent.position, level.grid.to_level(agent.goal.point));
    const double reach = std::min(whisker_length * agent.radius, to_goal);
    const Surroundings seen = look_round(agents, neighbours, agent, way);
    const Vec2 heading = unit(agent.velocity);

    double least_cost = never;
    double free = 0;
    double most_free = 0;
    for (std::size_t i = 0; i < whisker_count; ++i) {
        const Vec2 swerve = whisker_turns[i];
        const Vec2 direction = rotate(way, swerve);
        Whisker whisker{reach};
        for (const Other& other : seen.others()) {
            whisker.touch(distance_to_touch(agent, direction, other), reach, other.weight);
        }
        // The course is clear of walls, so with no one in the way there is nothing to turn from.
        const bool is_clear = i == 0 && whisker.free == reach;
        const double turning = (1 - swerve.x) + change_weight * (1 - dot(direction, heading)) +
                               seen.keep_right * swerve.y;
        if (i > 0 && turning + whisker.penalty < least_cost) {
            whisker.touch(distance_to_wall(level, agent, direction * reach), reach, wall_weight);
        }
        intent.whiskers[i] = static_cast<float>(whisker.free);
        most_free = std::max(most_free, whisker.free);
        if (turning + whisker.penalty < least_cost) {
            least_cost = turning + whisker.penalty;
            intent.swerve = swerve;
            free = whisker.free;
        }
        if (is_clear) break;
    }
    // With every whisker blocked, swerving leads nowhere: the network knows the way.
    if (most_free < std::min(reach, agent.radius / 2)) intent.swerve = whisker_turns[0];
    if (free < reach) intent.speed = std::clamp(2 * free, 0.5 * agent.speed, agent.speed);
    if (free < reach) intent.shove = personal_space(agent, seen);
    return intent;
}

} // namespace taut
