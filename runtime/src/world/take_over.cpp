#include "world/take_over.hpp"

#include "world/commands.hpp"
#include "world/map_translation.hpp"
#include "world/take_over_agent.hpp"

namespace taut {
namespace {

// The state of the profile that has the same name, or null.
ProfileState* same_profile(const Simulation& world, const ProfileState& old_state) {
    const std::span<const ProfileState> states = world.profile_states.all();
    const std::uint32_t number =
        find_match(states, old_state.number, [&](const ProfileState& state) {
            return is_same_name(state.profile->name, old_state.profile->name);
        });
    return number != none ? &world.profile_states.all()[number] : nullptr;
}

WorldError check_fit(const Simulation& world, const Simulation& old) {
    const Obstacles& obstacles = world.profile_states.first().obstacles;
    if (world.now > 0 || world.agents.slots_used() > 0 || obstacles.slots_used() > 0 ||
        !world.watches.empty())
        return WorldError::not_new;
    if (world.first_profile->grid.up != old.first_profile->grid.up) return WorldError::other_map;
    if (old.agents.slots_used() > world.options.max_agents ||
        old.profile_states.first().obstacles.slots_used() > obstacles.capacity())
        return WorldError::full;
    for (const ProfileState& old_state : old.profile_states.all()) {
        const ProfileState* const state = same_profile(world, old_state);
        if (state != nullptr && !lacks_a_requirement(*state)) continue;
        for (const Agent& agent : old.agents.all()) {
            if (agent.profile_state != &old_state) continue;
            if (state == nullptr) return WorldError::unknown_id;
            if (!agent.is_fixed()) return WorldError::no_requirement;
        }
    }
    return world.watches.check_take_over(old.watches);
}

// Every obstacle is padded afresh, for each profile. If one does not fit, none is left.
WorldError take_over_obstacles(Simulation& world, const Simulation& old) {
    const Obstacles& old_obstacles = old.profile_states.first().obstacles;
    for (ProfileState& state : world.profile_states.all()) {
        if (const WorldError error = state.obstacles.take_over(old_obstacles, world.shape_scratch);
            error != WorldError::no_error) {
            for (ProfileState& each : world.profile_states.all()) each.obstacles.clear();
            return error;
        }
    }
    return WorldError::no_error;
}

void take_over_gates_and_links(Simulation& world, const Simulation& old) {
    const MarkTable& marks = *world.first_profile->marks;
    const MarkTable& old_marks = *old.first_profile->marks;
    for (std::uint32_t gate = 0; gate < old_marks.gates.size(); ++gate)
        world.profile_states.gates().set_open(
            GateId{same_named(old_marks.gates, marks.gates, gate)},
            !old.profile_states.gates().is_closed(gate));
    for (std::uint32_t link = 0; link < old_marks.links.size(); ++link) {
        const LinkRules& rules = old.link_traffic.rules()[link];
        if (const std::uint32_t same = is_default(rules) ? none : same_link(old_marks, marks, link);
            same != none)
            world.link_traffic.rules()[same] = rules;
    }
}

} // namespace

WorldError take_over_world(Simulation& world, const Simulation& old) {
    if (const WorldError error = check_fit(world, old); error != WorldError::no_error) return error;
    if (const WorldError error = take_over_obstacles(world, old); error != WorldError::no_error)
        return error;
    take_over_gates_and_links(world, old);
    // Each path is checked against the world as it now is, so none of this counts as a change to
    // it.
    world.profile_states.commit_changes();
    world.now = old.now;
    world.last_step_seconds = old.last_step_seconds;
    world.group_count = old.group_count;
    world.may_have_jams = true;
    world.agents.copy_ids(old.agents);
    for (const Agent& old_agent : old.agents.all()) {
        const std::uint32_t slot = old_agent.id.slot;
        Agent& agent = world.agents.at(slot) = old_agent;
        agent.profile_state = same_profile(world, *old_agent.profile_state);
        agent.filter = &world.filters[slot];
        agent.path.follower = &(world.followers[slot] = *old_agent.path.follower);
        take_over_agent(agent, old_agent, world.now);
        world.note_change(agent);
    }
    world.note_new_roster();
    world.watches.take_over(old.watches, old.agents.slots_used());
    return WorldError::no_error;
}

} // namespace taut
