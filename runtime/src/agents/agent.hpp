#pragma once

#include "mesh/mesh.hpp"
#include "taut/world.hpp"

#include <array>

namespace taut {

// The part of a path that is still to be walked.
struct Course {
    static constexpr std::uint32_t capacity = 16;

    // The next bends, and the goal if it fits. A longer path is planned again as these run out.
    std::array<Point, capacity> corners{};
    std::uint32_t next = 0;
    std::uint32_t count = 0;
    bool ends_at_goal = false;
    int wrap = 0;            // 1 if the path turns left at the next corner, -1 if right, else 0.
    double corner_speed = 0; // The most from which the turns after it, or the stop, can be made.

    [[nodiscard]] Point corner() const { return corners[next]; }
    [[nodiscard]] bool on_last_leg() const { return next + 1 == count; }
};

constexpr std::size_t whisker_count = 7;

// What an agent decided when it last thought. It holds until the next time.
struct Intent {
    Vec2 swerve{1, 0};                           // A rotation away from the course.
    double speed = 0;                            // At most.
    Vec2 shove;                                  // A velocity, away from those who are too close.
    std::array<float, whisker_count> whiskers{}; // How far each reached. 0 if it was not cast.
};

// In the level's units, apart from locations and corners.
struct Agent {
    Vec2 position;
    Vec2 velocity;
    Location location; // The position, on the grid.
    double radius = 0;
    double speed = 0;
    double acceleration = 0;
    double inverse_mass = 0; // 0 if it is fixed.
    double until_thought = 0;
    Activity activity = Activity::idle;
    AgentId id;
    Location goal;
    Intent intent;
    Course course;

    [[nodiscard]] bool is_fixed() const { return inverse_mass == 0; }

    // The length that margins are measured in. An agent with no size has its stride instead.
    [[nodiscard]] double scale() const { return radius > 0 ? radius : speed / 30; }
};

} // namespace taut
