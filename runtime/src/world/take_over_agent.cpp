#include "world/take_over_agent.hpp"

#include "base/random.hpp"
#include "crowd/event_log.hpp"
#include "crowd/journey.hpp"
#include "crowd/links.hpp"
#include "crowd/path_follower.hpp"
#include "world/map_translation.hpp"

namespace taut {
namespace {

// Only the rates that the agent had of its own carry over. The rest are the new profile's.
void translate_filter(Agent& agent, const Agent& old) {
    QueryFilter& filter = *agent.filter;
    const QueryFilter& old_default = *old.profile_state->default_filter;
    filter.assign(*agent.profile_state->default_filter);
    if (old.filter->is_same_as(old_default)) return;
    const MarkTable& marks = *agent.profile().marks;
    const MarkTable& old_marks = *old.profile().marks;
    for (std::uint32_t terrain = 0; terrain < old_marks.terrains.size(); ++terrain) {
        if (old.filter->rates[terrain] == old_default.rates[terrain]) continue;
        if (const std::uint32_t same = same_named(old_marks.terrains, marks.terrains, terrain);
            same != none)
            filter.rates[same] = old.filter->rates[terrain];
    }
    for (std::uint32_t gate = 0; gate < old_marks.gates.size(); ++gate) {
        if (!old.filter->keys.has(gate)) continue;
        if (const std::uint32_t same = same_named(old_marks.gates, marks.gates, gate); same != none)
            filter.keys.add(same);
    }
    filter.barred_links = old.filter->barred_links;
    filter.avoided_obstacle_kinds = old.filter->avoided_obstacle_kinds;
    filter.update_scales(agent.profile().overlay);
}

// Returns false if there is no ground left near the body, which is then put on the nearest that
// there is.
bool translate_body(Agent& agent, const GridTranslation& grids) {
    const ProfileData& profile = grids.to;
    Body& body = agent.body;
    const Place place =
        body.is_carried ? grids.place(body.location) : profile.grid.on_grid(body.place());
    const auto near = profile.snapped(place, profile.snap_radius());
    const Location location = near
                                  ? *near
                                  : nearest_ground(profile.mesh, place.xy, infinite_cost,
                                                   all_triangles(profile.mesh), {place.height})
                                        .value_or(Location{profile.mesh.triangles[0].corner[0], 0});
    if (body.is_carried) {
        body.location = location;
        return true;
    }
    const Vec2 position = body.position;
    put_on_ground(agent, location);
    if (distance(to_vec(location.point), place.xy) < 1) body.position = position;
    return near.has_value();
}

// Returns false if the agent's link has gone, or has nowhere to land.
bool translate_link(Agent& agent, const GridTranslation& grids) {
    PathFollower& follower = *agent.path.follower;
    if (!follower.link) return true;
    const std::uint32_t link =
        same_link(*grids.from.marks, *grids.to.marks, number_of(*follower.link));
    const auto landing = grids.ground(follower.landing);
    if (link == none || grids.to.overlay.link_ends[link][0] == none || !landing) return false;
    follower.link = LinkId{link};
    follower.landing = *landing;
    return true;
}

// Walks the corners held over the new mesh. Returns false if anything is now in the way.
bool translate_corners(Agent& agent, const GridTranslation& grids) {
    const QueryContext context = agent.context();
    PathFollower& follower = *agent.path.follower;
    const double end_height = grids.place(follower.corners[follower.count - 1]).height;
    Location from = agent.body.location;
    for (std::uint32_t i = follower.next; i < follower.count; from = follower.corners[i++]) {
        const Point point = ray_target(from.point, grids.point(to_vec(follower.corners[i].point)));
        const RaycastResult ray = raycast_mesh(grids.to.mesh, from, point);
        const Location to = follower.corners[i] = {point, ray.triangle};
        if (!ray.reached() || context.obstacle_crossing(from, point).blocked ||
            (context.filter.has_impassable() && context.terrain_cost(from, to).cost == impassable))
            return false;
    }
    return height_difference(grids.to.mesh, from, grids.to.floor_band_at(end_height)) &&
           (!follower.ends_at_link || can_take_link(context, follower));
}

// The new map may have a shorter way, or may have cut the path beyond the corners held. So the
// agent plans again, but at a time of its own, and walks on meanwhile.
void keep_path(Agent& agent, const GridTranslation& grids, double now) {
    constexpr double spread_seconds = 2;
    const QueryContext context = agent.context();
    PathFollower& follower = *agent.path.follower;
    follower.log_place = agent.profile_state->changes.end();
    follower.plan_start = grids.point(follower.plan_start);
    follower.plan_cost = grids.length(follower.plan_cost);
    const bool is_best = follower.on_last_leg() && follower.ends_at_goal &&
                         !agent.journey.ends_short && !context.filter.is_weighted() &&
                         !grids.to.overlay.has_links;
    if (!is_best) {
        follower.is_in_doubt = true;
        follower.planned_at = now + spread_seconds * Random(agent.id.slot).fraction();
    }
    begin_leg(context, agent);
}

// The new tree may have other nodes, in which case the agent chooses its move afresh.
void translate_move(Agent& agent, const Agent& old) {
    Avoidance& avoidance = agent.avoidance;
    const auto nodes = agent.profile().tactics.compiled_nodes;
    const std::uint8_t node = avoidance.active_move.node;
    if (node < nodes.size() &&
        nodes[node].tactic == old.profile().tactics.compiled_nodes[node].tactic)
        return;
    avoidance.active_move = {};
    avoidance.reached_nodes = 0;
    avoidance.may_vault = false;
}

} // namespace

void take_over_agent(Agent& agent, const Agent& old, double now) {
    const GridTranslation grids{old.profile(), agent.profile()};
    Journey& journey = agent.journey;
    PathFollower& follower = *agent.path.follower;
    translate_filter(agent, old);
    translate_move(agent, old);
    agent.reported_events = 0;
    agent.path.bottleneck = none;
    const bool has_ground = translate_body(agent, grids);
    journey.target_location = grids.ground(journey.target_location).value_or(agent.body.location);
    follower.blocked_log_place = agent.profile_state->changes.end();
    follower.must_retry = true;
    if (!has_ground) {
        raise(agent, EventKind::lost_ground);
        agent.body.velocity = {};
        journey.stop_place = agent.body.place();
        if (!agent.has_goal() && agent.activity() != Activity::arrived)
            journey.target = journey.stop_place;
    }
    const bool is_on_link = agent.activity() == Activity::at_link;
    if (!is_on_link && !agent.has_path()) return;
    if (has_ground && translate_link(agent, grids) &&
        (is_on_link || translate_corners(agent, grids))) {
        if (!is_on_link) keep_path(agent, grids, now);
    } else if (is_on_link || agent.is_en_route()) {
        if (agent.body.is_carried) put_on_ground(agent, agent.body.location);
        start_walking(agent);
        agent.path.plan_request = PlanRequest::announced;
    } else {
        drop_path(agent);
    }
}

} // namespace taut
