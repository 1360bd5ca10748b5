#include "world/watches.hpp"

#include "world/map_translation.hpp"

namespace taut {

Watches::Watches(const ProfileData& first_profile, const WorldOptions& options, Arena& arena)
    : first_profile_(&first_profile), max_agents_(options.max_agents),
      max_points_(options.max_obstacle_corners), slots_(options.max_watches, arena),
      points_(arena.allocate<Vec3>(std::size_t{options.max_watches} * max_points_)),
      reported_(arena.allocate<ReportedMembership>(std::size_t{options.max_watches} * max_agents_)),
      segments_(arena.allocate<WalkedSegment>(options.max_watches > 0 ? max_agents_ : 0)),
      ids_to_notify_(arena.allocate<WatchId>(options.max_watches)),
      region_chain_(arena.allocate<std::uint32_t>(first_profile.marks->regions.size())) {}

WorldError Watches::check_area(const Area& area) const {
    if (const auto* const shape = std::get_if<Shape>(&area))
        return shape->points.size() > max_points_ ? WorldError::too_many_corners
                                                  : validate_shape(*shape);
    const bool is_known =
        number_of(*std::get_if<RegionId>(&area)) < first_profile_->marks->regions.size();
    return is_known ? WorldError::no_error : WorldError::unknown_id;
}

void Watches::set_area(Watch& watch, const Area& area) {
    const auto* const shape = std::get_if<Shape>(&area);
    watch.root = shape == nullptr ? number_of(*std::get_if<RegionId>(&area)) : in_shape;
    if (shape == nullptr) return;
    const auto points =
        points_.subspan(std::size_t{watch.id.slot} * max_points_, shape->points.size());
    std::ranges::copy(shape->points, points.begin());
    watch.shape = {points, shape->radius};
    watch.bounds = bounds_of(*shape, first_profile_->grid.up);
    watch.floor_plane = floor_plane_of(*shape, *first_profile_);
}

WorldResult<WatchId> Watches::add(const Area& area, Watcher& watcher) {
    if (const WorldError error = check_area(area); error != WorldError::no_error) return error;
    Watch* const watch = slots_.add({{}, &watcher});
    if (watch == nullptr) return WorldError::full;
    set_area(*watch, area);
    std::ranges::fill(reported_.subspan(std::size_t{watch->id.slot} * max_agents_, max_agents_),
                      ReportedMembership{});
    return watch->id;
}

WorldError Watches::change(WatchId id, const Area& area) {
    Watch* const watch = slots_.find(id);
    const WorldError error = watch == nullptr ? WorldError::stale_handle : check_area(area);
    if (error == WorldError::no_error) set_area(*watch, area);
    return error;
}

WorldError Watches::remove(WatchId id) {
    return slots_.remove(id) ? WorldError::no_error : WorldError::stale_handle;
}

WorldError Watches::set_watcher(WatchId id, Watcher& watcher) {
    Watch* const watch = slots_.find(id);
    if (watch == nullptr) return WorldError::stale_handle;
    watch->watcher = &watcher;
    return WorldError::no_error;
}

std::uint32_t Watches::same_region(const Watches& old, std::uint32_t region) const {
    return same_named(old.first_profile_->marks->regions, first_profile_->marks->regions, region);
}

Area Watches::same_area(const Watches& old, const Watch& watch) const {
    return watch.root == in_shape ? Area(watch.shape)
                                  : Area(RegionId{same_region(old, watch.root)});
}

// An agent that was in a region which has gone, or has left the watched one, counts as having been
// in the next one out. There is no id by which to report that it has left.
Watches::Membership Watches::same_membership(const Watches& old, Membership membership) const {
    if (membership.root >= in_shape) return membership;
    const std::uint32_t root = same_region(old, membership.root);
    if (root == none) return {};
    for (std::uint32_t region = membership.region; region > membership.root;
         region = old.first_profile_->marks->parent_of(region)) {
        if (const std::uint32_t same = same_region(old, region);
            first_profile_->marks->is_within(same, root))
            return {same, root};
    }
    return {root, root};
}

WorldError Watches::check_take_over(const Watches& old) const {
    if (old.slots_.slots_used() > slots_.storage().size()) return WorldError::full;
    for (const Watch& watch : old.slots_.all()) {
        if (const WorldError error = check_area(same_area(old, watch));
            error != WorldError::no_error)
            return error;
    }
    return WorldError::no_error;
}

void Watches::take_over(const Watches& old, std::uint32_t agent_slots) {
    slots_.copy_ids(old.slots_);
    for (const Watch& source : old.slots_.all()) {
        Watch& watch = slots_.at(source.id.slot);
        watch.watcher = source.watcher;
        set_area(watch, same_area(old, source));
        const auto row = reported_.subspan(std::size_t{source.id.slot} * max_agents_, max_agents_);
        std::ranges::fill(row, ReportedMembership{});
        for (std::uint32_t slot = 0; slot < agent_slots; ++slot) {
            const auto [membership, generation] =
                old.reported_[std::size_t{source.id.slot} * old.max_agents_ + slot];
            row[slot] = {same_membership(old, membership), generation};
        }
    }
}

Watches::Membership Watches::membership_at(const Watch& watch, std::uint32_t region,
                                           Place place) const {
    if (watch.root != in_shape)
        return first_profile_->marks->is_within(region, watch.root) ? Membership{region, watch.root}
                                                                    : Membership{};
    const bool is_inside = overlaps_segment_box(watch.bounds, place.xy, place.xy) &&
                           shape_contains(watch.shape, first_profile_->grid.up, place.xy) &&
                           watch.floor_plane.contains(first_profile_->grid.on_grid(place));
    return is_inside ? Membership{in_shape, in_shape} : Membership{};
}

template <class Visit>
bool Watches::for_each_only_in(Membership one, Membership other, bool outermost_first,
                               Visit visit) const {
    if (one == other || one.root == none) return true;
    if (one.root == in_shape) return visit(std::optional<RegionId>());
    const MarkTable& marks = *first_profile_->marks;
    // Climb from the innermost region to the watched one. Ancestors have the lower numbers.
    std::size_t count = 0;
    for (std::uint32_t region = one.region;; region = marks.parent_of(region)) {
        const bool is_shared = other.root < in_shape && marks.is_within(other.region, region) &&
                               marks.is_within(region, other.root);
        if (!is_shared) region_chain_[count++] = region;
        if (region <= one.root) break;
    }
    if (outermost_first) std::ranges::reverse(region_chain_.first(count));
    return std::ranges::all_of(region_chain_.first(count), [&](std::uint32_t region) {
        return visit(std::optional(RegionId{region}));
    });
}

template <class Visit>
void Watches::for_each_membership(const Watch& watch, const ProfileData& profile,
                                  const WalkedSegment& segment, Location to, Visit visit) const {
    const Place end{segment.end, height_at(profile.mesh, to) * profile.grid.step};
    if (watch.root != in_shape) {
        // The last span is left to the visit below. One that runs along a border, and so has a
        // different zone on each side, does not count as entering either.
        RegionRaycast raycast(profile.mesh, profile.overlay.bsp, segment.from, to.point);
        for (const RaySpan* ray_span = raycast.next(); ray_span != nullptr && ray_span->last < 1;
             ray_span = raycast.next()) {
            if (ray_span->number == ray_span->other_number)
                visit(membership_at(watch, profile.overlay.zones[ray_span->number].region, end));
        }
    } else if (segment.start != segment.end &&
               overlaps_segment_box(watch.bounds, segment.start, segment.end) &&
               segment_meets_shape(watch.shape, profile.grid.up, segment.start, segment.end) &&
               watch.floor_plane.contains(first_profile_->grid.on_grid(end))) {
        // The segment meets the shape's rim, so the agent is inside at some point along it.
        visit(Membership{in_shape, in_shape});
    }
    visit(
        membership_at(watch, watch.root == in_shape ? 0 : profile.overlay.zone_at(to).region, end));
}

bool Watches::ask_watchers(const Agent& agent, const WalkedSegment& segment, Location to) {
    const ScopedFlag asking(is_asking_);
    bool is_allowed = true;
    for (const Watch& watch : slots_.all()) {
        if (watch.watcher == nullptr) continue;
        Membership last =
            membership_at(watch, watch.root == in_shape ? 0 : agent.region(), agent.body.place());
        for_each_membership(watch, agent.profile(), segment, to, [&](Membership next) {
            is_allowed =
                is_allowed &&
                for_each_only_in(next, std::exchange(last, next), true,
                                 [&](std::optional<RegionId> region) {
                                     return watch.watcher->may_enter({watch.id, agent.id, region});
                                 });
        });
    }
    return is_allowed;
}

bool Watches::allows_walk(const Agent& agent, Location location, Vec2 position) {
    return ask_watchers(
        agent,
        segments_[agent.id.slot] = {agent.id, agent.body.location, agent.body.position, position},
        location);
}

bool Watches::allows_landing(const Agent& agent, Location location) {
    const Vec2 position = agent.profile().grid.to_level(location.point);
    return ask_watchers(agent, {agent.id, location, position, position}, location);
}

void Watches::report_membership(WatchId id, AgentId agent, Membership membership) {
    Watch* const watch = slots_.find(id);
    if (watch == nullptr || watch->watcher == nullptr) return;
    ReportedMembership& reported = reported_[std::size_t{id.slot} * max_agents_ + agent.slot];
    const bool is_same_agent = reported.generation == agent.generation;
    if (reported.membership == membership && (is_same_agent || membership.root == none)) return;
    const ReportedMembership before = std::exchange(reported, {membership, agent.generation});
    Watcher& watcher = *watch->watcher;
    // Any callback may drop this watch, after which its watcher must not be called again.
    const auto watch_exists = [&] { return slots_.find(id) != nullptr; };
    // Regions are left innermost first, and entered outermost first. If the slot has a new agent,
    // the old one leaves everything that it was in.
    const bool has_survived =
        for_each_only_in(before.membership, is_same_agent ? membership : Membership{}, false,
                         [&](std::optional<RegionId> region) {
                             watcher.left({id, {agent.slot, before.generation}, region});
                             return watch_exists();
                         });
    if (!has_survived) return;
    for_each_only_in(membership, is_same_agent ? before.membership : Membership{}, true,
                     [&](std::optional<RegionId> region) {
                         watcher.entered({id, agent, region});
                         return watch_exists();
                     });
}

void Watches::notify(const SlotMap<Agent>& agents) {
    // Callbacks may add and drop watches, so go through a copy of their ids.
    const auto ids = ids_to_notify_.first(slots_.all().size());
    std::ranges::transform(slots_.all(), ids.begin(), &Watch::id);
    for (std::uint32_t slot = 0; slot < agents.slots_used(); ++slot) {
        const Agent* const agent = agents.in_slot(slot);
        if (agent == nullptr) {
            // An agent that has been removed leaves every area that it was in.
            for (const WatchId id : ids) report_membership(id, {slot, 0}, {});
            continue;
        }
        // Take what is needed from the agent now, since a watcher may move or remove it.
        const ProfileData& profile = agent->profile();
        const Location here = agent->body.location;
        WalkedSegment segment = std::exchange(segments_[slot], {});
        // If the agent did not end up walking that segment, only its present position counts.
        if (segment.agent != agent->id || segment.end != agent->body.position)
            segment = {agent->id, here, agent->body.position, agent->body.position};
        for (const WatchId id : ids) {
            if (const Watch* const watch = slots_.find(id))
                for_each_membership(Watch(*watch), profile, segment, here,
                                    [&](Membership membership) {
                                        report_membership(id, segment.agent, membership);
                                    });
        }
    }
}

} // namespace taut
