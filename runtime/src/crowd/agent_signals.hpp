#pragma once

// What an agent's neighbours may read of it, apart from its body. Agents decide at the same time,
// on any number of threads, so none may read what another is writing. Each therefore writes its own
// `Signals`, and reads its neighbours' `Presence`, which is a copy that is made between decisions.
// agent.hpp explains the units.

#include "base/place.hpp"
#include "base/point.hpp"
#include "taut/agent.hpp"

namespace taut {

// The right of way through a narrow place, which neighbours copy from each other. Those who travel
// along `heading` share it, and of two claims the older wins. See right_of_way.hpp.
struct RightOfWayClaim {
    double made_at = 0;
    double valid_until = -1;
    Vec2 heading;                // The unit direction of travel that has the right of way.
    std::uint32_t holder = none; // The slot of the agent that made the claim.
    std::int32_t priority = 0;   // That agent's. A higher one beats an older claim.
};

struct Signals {
    // The unit direction in which it is trying to go, before any swerve. Zero if it is at rest.
    Vec2 desired_direction;
    // The unit direction to a point well ahead on its path, or zero if it has no path. Agents that
    // converge on a door agree in this, even though their desired directions differ.
    Vec2 travel_direction;
    bool is_giving_way = false; // Whether it is stepping aside, retreating or escaping.
    // Whether those who have arrived at its goal are holding it up while there is room nearer in.
    bool wants_room = false;
    RightOfWayClaim claim;
    double remaining_distance = 0; // To where it will stop, as of its last decision.
    // It keeps right until then, for oncoming agents that it or those ahead of it have seen.
    double keep_right_until = 0;
    // An agent that steps aside can make others step aside in turn. This is when a walking agent
    // last started the ripple that this one is part of.
    double ripple_started_at = -1;
    double retreat_until = -1;    // It backs away from a deadlock or a link's landing until then.
    double queue_progress_at = 0; // When it, or the queue ahead of it, last made progress.
};

// An agent's signals, and a few facts from its other parts, as its neighbours see them.
struct Presence : Signals {
    Place target;
    double max_speed = 0;
    std::int32_t priority = 0;
    std::uint32_t link = none; // The link that its path ends at.
    Activity activity = Activity::idle;
    bool is_under_way = false; // Whether it is walking to a goal, or the game is moving it.
    bool has_path = false;
    bool ends_at_goal = false; // Whether it is on the last leg of its path.
    bool will_yield = true;    // Whether it steps aside when it is in the way.
    bool is_fixed = false;
    bool is_intangible = false; // Whether it is in the middle of a link, where no one meets it.

    // Whether it will stay where it is, though paths do not know of it as they do of a fixed agent.
    [[nodiscard]] bool stands_in_the_way() const {
        return !will_yield && !is_under_way && !is_fixed && activity != Activity::at_link;
    }
};

} // namespace taut
