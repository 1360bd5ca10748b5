#include "save/save.hpp"

#include "save/plan_format.hpp"
#include "save/watch_format.hpp"
#include "world/commands.hpp"

namespace taut {
namespace {

constexpr std::uint32_t save_magic = 'T' | 'S' << 8U | 'A' << 16U | 'V' << 24U;
constexpr std::uint32_t save_version = 1;
constexpr std::size_t save_version_at = 4;
constexpr std::size_t save_checksum_at = 8;

// A map's CRC would take longer than all the rest of a rollback. This hash mixes several words at
// once, each into a lane of its own. Every step can be undone, so a change to one word always
// shows.
std::uint64_t save_checksum(std::span<const std::byte> bytes) {
    constexpr std::uint64_t multiplier = 0x9E3779B97F4A7C15;
    constexpr std::size_t lane_total = 8;
    constexpr std::size_t word_size = sizeof(std::uint64_t);
    const auto mix = [](std::uint64_t hash, std::uint64_t word) {
        return std::rotl((hash ^ word) * multiplier, 29);
    };
    std::array<std::uint64_t, lane_total> lanes{};
    std::uint64_t hash = bytes.size();
    for (; bytes.size() >= lane_total * word_size; bytes = bytes.subspan(lane_total * word_size)) {
        for (std::size_t i = 0; i < lane_total; ++i)
            lanes[i] = mix(lanes[i], get_number<std::uint64_t>(&bytes[i * word_size]));
    }
    for (const std::uint64_t lane : lanes) hash = mix(hash, lane);
    for (const std::byte byte : bytes) hash = mix(hash, std::to_integer<std::uint64_t>(byte));
    return hash;
}

// How many of the latest changes on a profile some agent has yet to read.
std::uint32_t unread_changes(const Simulation& world, const ProfileState& state) {
    const std::uint32_t end = state.changes.end();
    std::uint32_t most =
        end - PlanFormat<SaveWriter>::log_place_of(world.path_queue, state.number).value_or(end);
    for (const Agent& agent : end == 0 ? std::span<Agent>() : world.agents.all()) {
        if (agent.profile_state != &state) continue;
        if (agent.has_path()) most = std::max(most, end - agent.path.follower->log_place);
        if (agent.journey.ends_short || agent.activity() == Activity::blocked)
            most = std::max(most, end - agent.path.follower->blocked_log_place);
    }
    return most;
}

// Only the links whose rules the game has changed are listed, since a map may have thousands.
template <class Coder> void code_link_rules(Coder& coder, std::span<LinkRules> rules) {
    const std::uint32_t count = code_count(
        coder,
        Coder::writes
            ? rules.size() - static_cast<std::size_t>(std::ranges::count_if(rules, is_default))
            : 0,
        rules.size());
    if constexpr (Coder::loads) std::ranges::fill(rules, LinkRules{});
    for (std::uint32_t i = 0, link = 0; i < count; ++i, ++link) {
        while (Coder::writes && is_default(rules[link])) ++link;
        link = code_count(coder, link, rules.size() - 1);
        const double seconds = coder.field(rules[link].seconds);
        coder.require(coder.field(rules[link].capacity) > 0 &&
                      (seconds == 0 || is_valid_quantity(seconds)));
    }
}

// Returns how many slots the agents have used.
template <class Coder> std::uint32_t code_agents(Coder& coder, Simulation& world, double now) {
    const SavedSlots slots = code_slots(coder, world.agents, world.slot_scratch);
    const ProfileState* provided =
        nullptr; // The last profile that was found to have its requirements.
    for (Agent& agent : world.agents.storage().first(slots.live)) {
        // The checker writes nothing, so any slot's follower and filter will do for it.
        const std::uint32_t slot = Coder::writes || Coder::loads ? agent.id.slot : 0;
        const ProfileState* const deciding = AgentFormat<Coder>::code_agent(
            coder, world.profile_states, now, agent, world.followers[slot], world.filters[slot]);
        if (coder.has_failed()) break;
        if (deciding != nullptr && std::exchange(provided, deciding) != deciding)
            coder.require(!lacks_a_requirement(*deciding), WorldError::no_requirement);
        if constexpr (Coder::loads) world.note_change(agent);
    }
    return slots.used;
}

template <class Coder> void code_world(Coder& coder, Simulation& world) {
    const std::span<ProfileState> states = world.profile_states.all();
    coder.require(code_value(coder, count_of(states)) == states.size(), WorldError::other_map);
    for (const ProfileState& state : states)
        coder.require(code_value(coder, state.profile->fingerprint) == state.profile->fingerprint,
                      WorldError::other_map);
    if (coder.has_failed()) return;
    const double now = coder.field(world.now);
    coder.require(is_valid_quantity(coder.field(world.last_step_seconds)) && now >= 0);
    coder.fields(world.group_count);

    GroundFormat<Coder>::code_gates(coder, world.profile_states.gates());
    GroundFormat<Coder>::code_obstacles(coder, world.profile_states, world.slot_scratch);
    for (ProfileState& state : states)
        GroundFormat<Coder>::code_changes(coder, state.changes,
                                          Coder::writes ? unread_changes(world, state) : 0);
    code_link_rules(coder, world.link_traffic.rules());
    PlanFormat<Coder>::code_congestion(coder, world.congestion, states.size());
    PlanFormat<Coder>::code_queue(coder, world.path_queue);
    const std::uint32_t agent_slots = code_agents(coder, world, now);
    WatchFormat<Coder>::code_watches(coder, world.watches, agent_slots, world.slot_scratch);
    // Loading the agents changes this, so it comes after them.
    coder.require(coder.field(world.max_squared_pace) >= 0);
}

} // namespace

void seal_save(std::span<std::byte> bytes) {
    put_number(&bytes[save_checksum_at], save_checksum(bytes.subspan(save_header_size)));
}

std::size_t save_world(Simulation& world, std::span<std::byte> buffer) {
    SaveWriter writer(buffer);
    code_value(writer, save_magic);
    code_value(writer, save_version);
    code_value(writer, std::uint64_t{0});
    code_world(writer, world);
    if (writer.size() <= buffer.size()) seal_save(buffer.first(writer.size()));
    return writer.size();
}

WorldError restore_world(Simulation& world, std::span<const std::byte> bytes) {
    if (bytes.size() < save_header_size || get_number<std::uint32_t>(bytes.data()) != save_magic)
        return WorldError::bad_save;
    const auto version = get_number<std::uint32_t>(&bytes[save_version_at]);
    if (version > save_version) return WorldError::newer_save;
    const std::span<const std::byte> contents = bytes.subspan(save_header_size);
    if (version == 0 ||
        get_number<std::uint64_t>(&bytes[save_checksum_at]) != save_checksum(contents))
        return WorldError::bad_save;
    SaveChecker checker(contents);
    code_world(checker, world);
    checker.require(checker.rest().empty());
    if (checker.has_failed()) return checker.error();

    SaveLoader loader(contents);
    code_world(loader, world);
    world.events.clear([](AgentId) { return static_cast<Agent*>(nullptr); });
    world.may_have_jams = true;
    world.note_new_roster();
    for (ProfileState& state : world.profile_states.all()) ++state.restore_count;
    return WorldError::no_error;
}

} // namespace taut
