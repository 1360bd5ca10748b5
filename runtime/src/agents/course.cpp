#include "agents/course.hpp"

#include "search/report.hpp"

#include <algorithm>
#include <cmath>

namespace taut {
namespace {

// The share of its acceleration that an agent brakes with. The rest is left for steering.
constexpr double braking_share = 0.8;
// How wide it may swing at a corner, in radii.
constexpr double swing = 0.5;
// In radii: well through a door, from anywhere in the crowd before it.
constexpr double bearing_length = 14;

double squared_speed_gained(const Agent& agent, double distance) {
    return 2 * braking_share * agent.acceleration * distance;
}

// The squared speed at which an agent can take corner `i`. A rounded corner is several bends close
// together, so the turn is measured to the first leg that leaves them behind.
double squared_turning_speed(const Agent& agent, const Course& course, std::uint32_t i,
                             Point previous, double step) {
    std::uint32_t last = i;
    while (last + 2 < course.count &&
           distance(course.corners[i].point, course.corners[last + 1].point) * step <
               2 * agent.scale()) {
        ++last;
    }
    const Vec2 in = unit(to_vec(course.corners[i].point - previous));
    const Vec2 out = unit(to_vec(course.corners[last + 1].point - course.corners[last].point));
    const double sideways = dot(in, out) > 0 ? cross(in, out) * cross(in, out) : 1;
    return 2 * agent.acceleration * swing * agent.scale() / std::max(sideways, 1e-6);
}

double squared_corner_speed(const Agent& agent, double step) {
    const Course& course = *agent.course;
    double limit = agent.speed * agent.speed;
    double gained = 0;
    for (std::uint32_t i = course.next; gained < limit; ++i) {
        if (i + 1 == course.count) return course.ends_at_goal ? gained : limit;
        const Point previous =
            i == course.next ? agent.location.point : course.corners[i - 1].point;
        limit = std::min(limit, gained + squared_turning_speed(agent, course, i, previous, step));
        gained += squared_speed_gained(
            agent, distance(course.corners[i].point, course.corners[i + 1].point) * step);
    }
    return limit;
}

std::span<const Location> corners_left(const Course& course) {
    return std::span(course.corners).first(course.count).subspan(course.next);
}

Leg leg_of(const Grid& grid, const Agent& agent) {
    const Course& course = *agent.course;
    const auto corners = corners_left(course);
    Vec2 gate;
    if (!course.on_last_leg()) {
        const Vec2 onward = to_vec(corners[1].point - corners[0].point);
        gate =
            turn(agent.location.point, corners[0].point, corners[1].point) > 0 ? -onward : onward;
    }
    return {grid.to_level(corners[0].point),
            gate,
            squared_corner_speed(agent, grid.step),
            length_of(corners) * grid.step + course.beyond,
            course.on_last_leg() && course.ends_at_goal,
            course.vaults_to(course.next)};
}

bool is_open(const Obstacles& obstacles, const Course& course, Location from,
             std::uint32_t corner) {
    const Passage passage = obstacles.passage(from, course.corners[corner].point);
    return !passage.blocked && (!passage.vaults || course.vaults_to(corner));
}

bool sees(Ground ground, const Agent& agent, std::uint32_t corner) {
    return is_in_sight(ground.level.mesh, agent.location, agent.course->corners[corner]) &&
           is_open(ground.obstacles, *agent.course, agent.location, corner);
}

// Whether an obstacle lies where the part of the path that the course does not hold might run.
bool may_be_cut_beyond(Ground ground, const Agent& agent) {
    const Course& course = *agent.course;
    const Vec2 last = to_vec(course.corners[course.count - 1].point);
    const Vec2 goal = ground.level.grid.to_grid(agent.place.plan);
    return !course.ends_at_goal &&
           std::ranges::any_of(ground.obstacles.all(), [&](const Obstacle& obstacle) {
               const double by_way_of_it =
                   distance(last, obstacle.centre) + distance(obstacle.centre, goal);
               return obstacle.shapes_paths() &&
                      (by_way_of_it - 2 * obstacle.reach) * ground.level.grid.step < course.beyond;
           });
}

} // namespace

void set_course(Ground ground, Agent& agent, const Plan& plan, double now) {
    const auto corners = plan.corners.subspan(1);
    Course& course = *agent.course;
    course.count = std::min(count_of(corners), Course::capacity);
    course.next = 0;
    course.vault_legs = 0;
    Location from = agent.location;
    for (std::uint32_t i = 0; i < course.count; from = corners[i++]) {
        course.corners[i] = corners[i];
        if (plan.diverted && ground.obstacles.passage(from, corners[i].point).vaults)
            course.vault_legs |= std::uint64_t{1} << i;
    }
    course.ends_at_goal = course.count == corners.size();
    course.diverted = plan.diverted;
    course.beyond = length_of(corners.subspan(course.count - 1)) * ground.level.grid.step;
    course.closings = ground.obstacles.closings();
    course.openings = ground.obstacles.openings();
    course.planned_at = now;
    course.sight_line = unit(to_vec(corners[0].point - agent.location.point));
    agent.leg = leg_of(ground.level.grid, agent);
}

// Lines of sight are the dearest part of thinking, so it looks only when the answer may have
// changed.
bool look_ahead(Ground ground, Agent& agent) {
    Course& course = *agent.course;
    const Vec2 ahead = agent.leg.corner - agent.position;
    const bool is_upon_it = length(ahead) < agent.scale() / 2;
    const bool is_past = is_past_corner(agent);
    const bool is_on_its_line = dot(course.sight_line, ahead) > 0 &&
                                std::abs(cross(course.sight_line, ahead)) < agent.scale() / 8;
    if (is_on_its_line && !is_past && !is_upon_it) return true;

    const std::uint32_t first = course.next;
    while (!course.on_last_leg() && sees(ground, agent, course.next + 1)) ++course.next;
    if (course.next != first) {
        agent.leg = leg_of(ground.level.grid, agent);
    } else if ((is_past && is_upon_it) || !sees(ground, agent, first)) {
        // The next leg may graze a wall, and then be hidden from just beside its start.
        return false;
    }
    course.sight_line = unit(agent.leg.corner - agent.position);
    return course.ends_at_goal || course.next < Course::capacity * 3 / 4;
}

Vec2 bearing_of(const Grid& grid, const Agent& agent) {
    double left = bearing_length * agent.scale();
    Vec2 from = agent.position;
    if (agent.leg.is_last || distance(from, agent.leg.corner) >= left)
        return unit(agent.leg.corner - from);
    for (const Location corner : corners_left(*agent.course)) {
        const Vec2 leg = grid.to_level(corner.point) - from;
        from = from + at_most(leg, left);
        left -= length(leg);
        if (left <= 0) break;
    }
    return unit(from - agent.position);
}

Damage check_course(Ground ground, Agent& agent, double now) {
    // A moving obstacle changes at every step, and a mere chance is not worth that many plans.
    constexpr double least_interval = 1;
    Course& course = *agent.course;
    const bool may_replan = now >= course.planned_at + least_interval;
    if (course.closings != ground.obstacles.closings()) {
        Location from = agent.location;
        for (std::uint32_t i = course.next; i < course.count; from = course.corners[i++]) {
            if (!is_open(ground.obstacles, course, from, i)) return Damage::cut;
        }
        if (may_be_cut_beyond(ground, agent))
            return may_replan ? Damage::perhaps : Damage::none_seen;
        course.closings = ground.obstacles.closings();
    }
    const bool may_be_shorter = course.diverted && course.openings != ground.obstacles.openings();
    return may_be_shorter && may_replan ? Damage::perhaps : Damage::none_seen;
}

double safe_speed(const Agent& agent, double corner_distance) {
    return std::sqrt(agent.leg.squared_corner_speed + squared_speed_gained(agent, corner_distance));
}

} // namespace taut
