#pragma once

// The part of an agent that holds its orders, and the state machine of its `Activity`. journey.hpp
// has the functions that make the transitions. agent.hpp explains the units.
//
//     idle, holding, arrived, blocked ──▶ walking        It gets a goal, or a way opens.
//     walking ──▶ vaulting ──▶ walking                   It crosses a fence.
//     walking ──▶ queued ──▶ walking                     It waits for its turn at a link.
//     walking, vaulting ──▶ at_link ──▶ walking          It crosses the link.
//     walking, vaulting, queued ──▶ arrived, blocked     Its journey ends.
//     any but driven ──▶ idle, holding, driven           The game says so, or it gives up.
//     driven ──▶ idle                                    The game lets go of it.

#include "base/place.hpp"
#include "mesh/mesh.hpp"
#include "taut/agent.hpp"

#include <cassert>

namespace taut {

// Whether an agent is on its way to a goal from the game. It may still be waiting for a path. An
// agent that is only returning to its place has a path, but is not en route.
constexpr bool is_en_route(Activity activity) {
    return activity == Activity::walking || activity == Activity::vaulting ||
           activity == Activity::queued;
}

// The transitions in the diagram above.
constexpr bool may_become(Activity from, Activity to) {
    if (from == to) return true;
    switch (to) {
    case Activity::idle:
    case Activity::driven: return true;
    case Activity::holding:
    case Activity::walking: return from != Activity::driven;
    case Activity::vaulting:
    case Activity::queued: return from == Activity::walking;
    case Activity::at_link: return from == Activity::walking || from == Activity::vaulting;
    case Activity::arrived:
    case Activity::blocked: return is_en_route(from);
    }
    return false;
}

class ActivityMachine {
public:
    ActivityMachine() = default;
    explicit ActivityMachine(Activity activity) : activity_(activity) {}

    [[nodiscard]] Activity get() const { return activity_; }
    void become(Activity next) {
        assert(may_become(activity_, next));
        activity_ = next;
    }

private:
    Activity activity_ = Activity::idle;
};

// What the game has asked for, beside the place.
struct Orders {
    double stopping_distance = 0;
    bool is_partial = false; // See `GoalOptions` for these three.
    bool passes_through = false;
    AgentId leader{};      // If set, the target moves with this agent.
    ObstacleId obstacle{}; // If set, the target is on this obstacle's outline.

    friend bool operator==(const Orders&, const Orders&) = default;
};

// An agent's place in the queue for the link at the end of its path. See links.hpp.
struct LinkTicket {
    double issued_at = -1; // It is -1 if the agent has no ticket.
    double turn_at = -1;   // When it was told to go ahead, or else -1.

    [[nodiscard]] bool exists() const { return issued_at >= 0; }
    [[nodiscard]] bool has_turn() const { return turn_at >= 0; }
};

// Two agents can want the same spot, and an idle agent can be pushed about. So an agent has both a
// `target`, where it would like to be, and a `stop_place`, where it will in fact stop.
struct Journey {
    // Two agents that keep pushing each other off their places settle where they are after this
    // many attempts to return.
    static constexpr int max_returns = 12;

    ActivityMachine activity;
    bool is_paused = false;
    bool has_target_moved = false; // Whether its path still ends at an earlier target.
    bool ends_short = false;       // Whether its path is partial.
    bool is_gathered = false; // Whether it arrived behind others, and is as near as it will get.
    bool may_close_up =
        false; // Whether it has made room in its gathering, and may have left a gap.
    bool is_facing_ordered = false;
    // The unit direction to face. Unless it is ordered, it counts only at rest, and may be zero.
    Vec2 wanted_facing;
    LinkTicket ticket;

    Orders orders;
    Place target; // The goal that the game gave it, or else the place where the game put it.
    Location target_location; // The ground nearest to the target.
    Place stop_place;         // The end of its path, or the place that it returns to if displaced.
    int return_count = 0;    // Its returns to `stop_place` since a walking agent last displaced it.
    std::uint32_t group = 0; // Until its first path, a number that its group shares. Otherwise 0.
    double crossing_began_at = 0; // When it became `at_link`. It then stood at `stop_place`.
    double placed_at = 0;         // If it is driven or on a link, when the game last moved it.
    ObstacleId vault_obstacle;    // The obstacle that it is vaulting.

    // Whether it would stand on the target itself if there were room.
    [[nodiscard]] bool wants_the_spot() const {
        return orders.stopping_distance == 0 && !ends_short && orders.leader == AgentId{};
    }
};

} // namespace taut
