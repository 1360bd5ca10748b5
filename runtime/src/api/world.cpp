// Implements the public `World`, as a thin layer over `Simulation`. It checks arguments, refuses
// the calls that are not allowed from within a callback, and hands the rest to world/. The calls
// for agents are in world_agents.cpp. To see how they move, start at world/simulation.hpp.

#include "taut/world.hpp"

#include "api/world_state.hpp"
#include "base/quantities.hpp"
#include "query/find_path.hpp"
#include "save/save.hpp"
#include "world/readback.hpp"
#include "world/take_over.hpp"
#include "world/world_painting.hpp"

namespace taut {
namespace {

bool are_valid(const WorldOptions& options) {
    // No array that the options size may be longer than this, so that every index fits in 32 bits.
    constexpr std::uint64_t max_count = 1 << 28;
    // The lowest limit that a world may set on the corners of a padded obstacle.
    constexpr std::uint32_t min_obstacle_corners = 4;
    return options.rebound >= 0 && options.rebound <= 1 && options.planning_budget > 0 &&
           options.max_agents <= max_count &&
           options.max_obstacle_corners >= min_obstacle_corners &&
           std::uint64_t{options.max_obstacles} * options.max_obstacle_corners <= max_count &&
           std::uint64_t{options.max_watches} *
                   std::max(options.max_agents, options.max_obstacle_corners) <=
               max_count;
}

Events step_world(Simulation* world, double seconds, JobSystem* jobs) {
    if (world == nullptr) return {{}, WorldError::unusable};
    if (world->is_stepping) return {{}, WorldError::busy};
    if (seconds == 0) return {};
    if (!is_valid_quantity(seconds)) return {{}, WorldError::bad_number};
    const ScopedFlag stepping(world->is_stepping);
    world->step(seconds, jobs);
    return {world->events.events()};
}

// Passes a step's events to a listener. There are none if `world` is null.
WorldError tell(Simulation* world, const Events& events, Listener& listener) {
    for (const Event& event : events) {
        const ScopedFlag stepping(world->is_stepping);
        listener.hear(event);
    }
    return events.error;
}

} // namespace

const char* describe(WorldError error) {
    switch (error) {
    case WorldError::no_error: return "there was no error";
    case WorldError::bad_number: return "a number is not finite, or is out of range";
    case WorldError::stale_handle: return "it has been removed";
    case WorldError::unknown_id:
        return "there is no such region, terrain, gate, link, profile or requirement";
    case WorldError::full: return "the world has no room for more";
    case WorldError::off_mesh: return "it is off the mesh";
    case WorldError::unreachable: return "it cannot be reached";
    case WorldError::bad_shape: return "the shape is empty, or touches or crosses itself";
    case WorldError::too_many_corners:
        return "the padded shape has more corners than the world allows";
    case WorldError::too_far: return "the shape reaches too far outside the level";
    case WorldError::busy: return "it cannot be done from a listener, a watcher or a requirement";
    case WorldError::no_requirement:
        return "its tactics test a requirement that the game has not provided";
    case WorldError::unusable:
        return "the world's options are out of range, or there is not enough memory for it";
    case WorldError::bad_save: return "it is not a saved world, or is cut short or damaged";
    case WorldError::newer_save: return "it was saved by a newer version of Taut";
    case WorldError::other_map: return "it was saved on another map, or with other profiles";
    case WorldError::not_new: return "only a new world can take over from another";
    }
    return "unknown error";
}

const char* name(EventKind kind) {
    switch (kind) {
    case EventKind::arrived: return "arrived";
    case EventKind::stuck: return "stuck";
    case EventKind::blocked: return "blocked";
    case EventKind::collided: return "collided";
    case EventKind::replanned: return "replanned";
    case EventKind::vault: return "vault";
    case EventKind::link: return "link";
    case EventKind::gave_up: return "gave_up";
    case EventKind::lost_ground: return "lost_ground";
    }
    return "unknown";
}

// `state_` is null if the options were invalid or memory ran out, so every call checks it.
World::World(std::span<const Profile> profiles, WorldOptions options) {
    if (!are_valid(options)) return;
    Arena arena(profiles[0].data().allocator);
    const State state{Simulation(profiles, options, arena)};
    state_ = std::move(arena).into_owned(state);
}

Events World::step(double seconds) { return step_world(state_.get(), seconds, nullptr); }

Events World::step(double seconds, JobSystem& jobs) {
    return step_world(state_.get(), seconds, &jobs);
}

WorldError World::step(double seconds, Listener& listener) {
    return tell(state_.get(), step(seconds), listener);
}

WorldError World::step(double seconds, Listener& listener, JobSystem& jobs) {
    return tell(state_.get(), step(seconds, jobs), listener);
}

WorldResult<std::size_t> World::save(std::span<std::byte> buffer) const {
    if (!state_) return WorldError::unusable;
    if (state_->is_stepping) return WorldError::busy;
    return save_world(*state_, buffer);
}

WorldError World::restore(std::span<const std::byte> bytes) {
    if (!state_) return WorldError::unusable;
    return state_->is_stepping ? WorldError::busy : restore_world(*state_, bytes);
}

WorldError World::take_over(const World& old) {
    if (!state_ || !old.state_) return WorldError::unusable;
    if (state_ == old.state_) return WorldError::not_new;
    return state_->is_stepping || old.state_->is_stepping ? WorldError::busy
                                                          : take_over_world(*state_, *old.state_);
}

WorldResult<ObstacleId> World::add_obstacle(const ObstacleOptions& options) {
    return try_change(state_.get(), [&] { return state_->profile_states.add_obstacle(options); });
}

WorldError World::move_obstacle(ObstacleId obstacle, const Shape& shape) {
    return try_change(state_.get(),
                      [&] { return state_->profile_states.move_obstacle(obstacle, shape); });
}

WorldError World::remove_obstacle(ObstacleId obstacle) {
    return try_change(state_.get(),
                      [&] { return state_->profile_states.remove_obstacle(obstacle); });
}

std::optional<Vec3> World::shift_of(ObstacleId obstacle) const {
    const Obstacle* const found =
        state_ ? state_->profile_states.first().obstacles.find(obstacle) : nullptr;
    if (found == nullptr) return std::nullopt;
    const Grid& grid = state_->first_profile->grid;
    return from_z_up({found->shift * grid.step, found->rise * grid.step}, grid.up);
}

std::size_t World::obstacle_count() const {
    return state_ ? state_->profile_states.first().obstacles.all().size() : 0;
}

std::span<ObstacleId> World::obstacles(std::span<ObstacleId> buffer) const {
    buffer = buffer.first(std::min(buffer.size(), obstacle_count()));
    for (std::size_t i = 0; i < buffer.size(); ++i)
        buffer[i] = state_->profile_states.first().obstacles.all()[i].id;
    return buffer;
}

std::optional<ObstacleState> World::obstacle_of(ObstacleId obstacle, std::span<Vec3> points) const {
    const Obstacle* const found =
        state_ ? state_->profile_states.first().obstacles.find(obstacle) : nullptr;
    return found != nullptr ? std::optional(read_obstacle(*state_->first_profile, *found, points))
                            : std::nullopt;
}

WorldError World::set_link_rules(LinkId link, const LinkRules& rules) {
    return try_change(state_.get(), [&] {
        if (!link_rules(link)) return WorldError::unknown_id;
        if (rules.capacity == 0 || !(rules.seconds == 0 || is_valid_quantity(rules.seconds)))
            return WorldError::bad_number;
        state_->link_traffic.rules()[number_of(link)] = rules;
        return WorldError::no_error;
    });
}

std::optional<LinkRules> World::link_rules(LinkId link) const {
    if (!state_ || number_of(link) >= state_->link_traffic.rules().size()) return std::nullopt;
    return state_->link_traffic.rules()[number_of(link)];
}

WorldError World::set_open(GateId gate, bool open) {
    return try_change(state_.get(), [&] {
        return state_->profile_states.gates().set_open(gate, open) ? WorldError::no_error
                                                                   : WorldError::unknown_id;
    });
}

std::optional<bool> World::is_open(GateId gate) const {
    return state_ ? state_->profile_states.gates().is_open(gate) : std::nullopt;
}

WorldResult<WatchId> World::watch(const Area& area, Watcher& watcher) {
    return try_change(state_.get(), [&] { return state_->watches.add(area, watcher); });
}

WorldError World::change_watch(WatchId watch, const Area& area) {
    return try_change(state_.get(), [&] { return state_->watches.change(watch, area); });
}

WorldError World::drop_watch(WatchId watch) {
    return try_change(state_.get(), [&] { return state_->watches.remove(watch); });
}

WorldError World::set_watcher(WatchId watch, Watcher& watcher) {
    return try_change(state_.get(), [&] { return state_->watches.set_watcher(watch, watcher); });
}

Path World::find_path(const Query& query, std::span<Vec3> corners, std::span<PathLink> links) {
    return find_path(state_ ? Profile(*state_->first_profile) : Profile(), query, corners, links);
}

Path World::find_path(const Profile& profile, const Query& query, std::span<Vec3> corners,
                      std::span<PathLink> links) {
    if (!state_) return {Status::out_of_memory, {}};
    const ProfileState* const profile_state = state_->profile_states.find(profile);
    if (profile_state == nullptr) return {Status::bad_query, {}};
    return taut::find_path(state_->query_scratch[profile_state->number], query, Wanted::corners,
                           corners, links);
}

bool World::has_profile(const Profile& profile) const {
    return state_ && state_->profile_states.find(profile) != nullptr;
}

std::size_t World::most_corners() const {
    std::size_t most = 0;
    for (const ProfileState& profile_state :
         state_ ? state_->profile_states.all() : std::span<ProfileState>())
        most = std::max(most, taut::most_corners(profile_state));
    return most;
}

void World::paint(Painter& painter) const {
    if (state_) paint_world(*state_, painter);
}

std::size_t World::memory_bytes() const { return bytes_held(state_); }

} // namespace taut
