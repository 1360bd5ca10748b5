#include "agents/course.hpp"

#include "mesh/walk.hpp"

#include <algorithm>
#include <cmath>

namespace taut {
namespace {

// The share of its acceleration that an agent brakes with. The rest is left for steering.
constexpr double braking_share = 0.8;
// How wide it may swing at a corner, in radii.
constexpr double swing = 0.5;

double squared_speed_gained(const Agent& agent, double distance) {
    return 2 * braking_share * agent.acceleration * distance;
}

// The squared speed at which an agent can take corner `i`. A rounded corner is several bends close
// together, so the turn is measured to the first leg that leaves them behind.
double squared_turning_speed(const Agent& agent, const Course& course, std::uint32_t i,
                             Point previous, double step) {
    std::uint32_t last = i;
    while (last + 2 < course.count &&
           distance(course.corners[i], course.corners[last + 1]) * step < 2 * agent.scale()) {
        ++last;
    }
    const Vec2 in = unit(to_vec(course.corners[i] - previous));
    const Vec2 out = unit(to_vec(course.corners[last + 1] - course.corners[last]));
    const double sideways = dot(in, out) > 0 ? cross(in, out) * cross(in, out) : 1;
    return 2 * agent.acceleration * swing * agent.scale() / std::max(sideways, 1e-6);
}

Course aimed(Course course, const Agent& agent, double step) {
    const Point here = agent.location.point;
    const std::int64_t bend =
        course.on_last_leg() ? 0 : turn(here, course.corner(), course.corners[course.next + 1]);
    course.wrap = static_cast<int>(bend > 0) - static_cast<int>(bend < 0);

    double limit = agent.speed * agent.speed;
    double gained = 0;
    for (std::uint32_t i = course.next; i < course.count && gained < limit; ++i) {
        if (i + 1 == course.count) {
            limit = course.ends_at_goal ? gained : limit;
            break;
        }
        const Point previous = i == course.next ? here : course.corners[i - 1];
        limit = std::min(limit, gained + squared_turning_speed(agent, course, i, previous, step));
        gained +=
            squared_speed_gained(agent, distance(course.corners[i], course.corners[i + 1]) * step);
    }
    course.corner_speed = std::sqrt(limit);
    return course;
}

bool sees(const ProfileData& level, const Agent& agent, Point point) {
    return walk(level.mesh, agent.location, point).reached();
}

bool skip_corners(const ProfileData& level, Agent& agent) {
    Course& course = agent.course;
    const std::uint32_t first = course.next;
    while (!course.on_last_leg() && sees(level, agent, course.corners[course.next + 1]))
        ++course.next;
    return course.next != first;
}

} // namespace

std::optional<Course> plan_course(const ProfileData& level, Search& search, const Agent& agent,
                                  Location goal) {
    if (search.run(agent.location, goal).outcome != Outcome::found) return std::nullopt;
    Course course;
    const auto bends = search.bends();
    for (const std::uint32_t node : bends.first(std::min(count_of(bends), Course::capacity))) {
        course.corners[course.count++] = level.network.nodes[node].at;
    }
    course.ends_at_goal = course.count < Course::capacity;
    if (course.ends_at_goal) course.corners[course.count++] = goal.point;
    return aimed(course, agent, level.grid.step);
}

void pass_corner(const ProfileData& level, Agent& agent) {
    Course& course = agent.course;
    if (course.on_last_leg()) return;
    // Until the agent crosses the line of the next leg, the corner hides the end of that leg.
    if (course.wrap * turn(agent.location.point, course.corner(), course.corners[course.next + 1]) >
        0)
        return;
    if (skip_corners(level, agent)) course = aimed(course, agent, level.grid.step);
}

bool look_ahead(const ProfileData& level, Agent& agent) {
    Course& course = agent.course;
    if (!skip_corners(level, agent) && !sees(level, agent, course.corner())) return false;
    course = aimed(course, agent, level.grid.step);
    return course.ends_at_goal || course.next < Course::capacity / 2;
}

double safe_speed(const Agent& agent, double corner_distance) {
    const double at_corner = agent.course.corner_speed;
    return std::sqrt(at_corner * at_corner + squared_speed_gained(agent, corner_distance));
}

} // namespace taut
