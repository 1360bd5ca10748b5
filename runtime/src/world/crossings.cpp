#include "world/crossings.hpp"

#include "crowd/gathering.hpp"
#include "crowd/progress.hpp"
#include "world/placement.hpp"

namespace taut {
namespace {

// Those on a landing are asked to leave this long before an agent gets there. If they have not gone
// as long after, it lands beside them.
constexpr double clearing_seconds = 0.6;
// A gathering that has made no room on a landing in this long is taken to be unable to.
constexpr double full_landing_seconds = 4;

// The game is moving the agent, so the world only keeps its landing clear, and sees that it is not
// forgotten.
void watch_crossing(Simulation& world, Agent& agent) {
    if (is_left_on_far_ground(agent, world.now)) return land_after_link(agent, agent.body.location);
    clear_landing(agent, world.crowd());
    agent.signals.queue_progress_at = agent.journey.placed_at;
    report_if_stuck(agent, world.now);
}

// Puts an agent back at its link's start, where it and those of the queue who have the same target
// arrive. Does nothing while there is no room there.
void gather_before_link(Simulation& world, Agent& agent) {
    const auto start = find_room_at(agent.body.location, agent, world.crowd(), true);
    if (!start) return;
    for (Agent& other : world.agents.all()) {
        if (other.activity() != Activity::queued ||
            other.path.follower->link != agent.path.follower->link || !share_a_target(agent, other))
            continue;
        join_gathering(other);
        world.events.collect(other);
        world.note_change(other);
    }
    land_after_link(agent, *start);
    agent.body.velocity = {};
    join_gathering(agent);
}

// An agent that has no room to land, or that a watcher refuses, waits.
void carry_across(Simulation& world, Agent& agent, double seconds) {
    const double overdue = world.now - agent.journey.crossing_began_at - seconds;
    if (!carry_along_link(agent, seconds, world.now)) {
        agent.signals.queue_progress_at = world.now;
        if (overdue > -clearing_seconds) clear_landing(agent, world.crowd());
        return;
    }
    const auto landing = find_room_at(agent.path.follower->landing, agent, world.crowd(),
                                      seconds == 0 || overdue > clearing_seconds);
    if (landing && world.watches.allows_landing(agent, *landing))
        return land_after_link(agent, *landing);
    if (!landing) clear_landing(agent, world.crowd());
    report_if_stuck(agent, world.now);
    if (!landing && overdue > full_landing_seconds && is_landing_in_gathering(agent, world.crowd()))
        gather_before_link(world, agent);
}

} // namespace

void advance_crossings(Simulation& world, bool is_first_substep) {
    if (!std::exchange(world.may_have_crossers, false)) return;
    for (Agent& agent : world.agents.all()) {
        if (agent.activity() != Activity::at_link) continue;
        const double seconds = world.link_traffic.rules_for(agent).seconds;
        if (!agent.body.is_carried && !can_take_link(agent.context(), *agent.path.follower)) {
            start_walking(agent); // The link has closed before it set off.
        } else if (agent.parameters.waits_at_links) {
            if (agent.body.is_carried) watch_crossing(world, agent);
        } else if (seconds > 0 || is_first_substep) {
            // A crossing that takes no time waits for the next step, so that the game has its
            // chance to move the agent itself.
            carry_across(world, agent, seconds);
        }
        world.events.collect(agent);
        world.note_change(agent);
    }
}

} // namespace taut
