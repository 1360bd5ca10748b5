#include "world/placement.hpp"

#include "context/snapping.hpp"
#include "crowd/driven.hpp"

namespace taut {
namespace {

// A move of up to this length is a correction, after which an agent's path is likely still to be
// good.
constexpr double max_correction_radii = 4;

// The longest position or velocity that a game may give. It is the upper limit of
// `is_valid_quantity`.
constexpr double max_moderate_length = 1e12;

// The highest ground that is under a place, in grid units.
std::optional<Location> ground_under(const Mesh& mesh, Place place) {
    if (std::max(std::abs(place.xy.x), std::abs(place.xy.y)) >= coordinate_limit)
        return std::nullopt;
    const Point point = to_point(place.xy);
    std::optional<Location> found;
    double highest = -std::numeric_limits<double>::infinity();
    auto consider = [&](std::uint32_t triangle) {
        if (!contains(mesh.triangles[triangle], point)) return false;
        if (const double height = height_at(mesh, {point, triangle});
            height <= place.height && height > highest) {
            highest = height;
            found = {point, triangle};
        }
        return false;
    };
    any_overlapping(mesh.boxes, clamped_to_grid({point, point}), consider, mesh.boxes.top);
    return found;
}

void set_driven_velocity(Agent& agent, Vec2 velocity, double now) {
    agent.body.velocity = agent.avoidance.intent.drift = velocity;
    agent.journey.placed_at = now;
    signal_motion(agent);
}

// Moves a body that need not be on the ground.
void carry_to(Agent& agent, Vec3 position) {
    const ProfileData& profile = agent.profile();
    const Place place = to_z_up(position, profile.grid.up);
    auto ground = locate_nearby(agent, agent.body.location, position);
    if (!ground) ground = profile.snapped(position);
    if (!ground) ground = ground_under(profile.mesh, profile.grid.on_grid(place));
    agent.body.position = place.xy;
    agent.body.height = place.height;
    agent.body.location = ground.value_or(agent.body.location);
    agent.body.is_carried = true;
}

// Whether a position is nearer to the far end of the agent's link than to its start, and within
// `radii` of that end.
bool is_at_landing(const Agent& agent, Vec3 position, double radii) {
    const ProfileData& profile = agent.profile();
    Place place = to_z_up(position, profile.grid.up);
    if (profile.mesh.is_flat()) place.height = 0;
    const double to_landing = distance(place, profile.place_on_level(agent.path.follower->landing));
    return to_landing <= radii * agent.length_scale() &&
           to_landing <= distance(place, agent.journey.stop_place);
}

// Stands the agent at a position, and returns how far that has moved it. If it went through a wall
// or anything solid, the distance is infinite.
WorldResult<double> move_over_ground(Simulation& world, Agent& agent, Vec3 position) {
    const Body before = agent.body;
    const Up up = agent.profile().grid.up;
    if (!before.is_carried && from_z_up(before.place(), up) == position) return 0.0;
    const auto nearby =
        before.is_carried ? std::nullopt : locate_nearby(agent, before.location, position);
    const WorldResult<Location> location =
        nearby ? *nearby : snap_position(agent.context(), position, agent.is_fixed());
    if (!location) return location.error();
    // A fixed agent takes its obstacle with it.
    if (const Obstacle* const footprint =
            world.profile_states.first().obstacles.find(agent.parameters.fixed_obstacle)) {
        const Vec3 centre = agent.profile().position_of(*location, position);
        if (const WorldError error = world.profile_states.move_obstacle(
                footprint->id, {{&centre, 1}, agent.body.radius});
            error != WorldError::no_error)
            return error;
    }
    stand_at(agent, *location, position);
    if (nearby) return distance(before.position, agent.body.position);
    // The physics may have pressed the agent into a wall's padding, or round a corner of it.
    const Location slid =
        slide(agent.context(), before.location, location->point, {.vaults = false});
    const bool is_joined = distance(slid.point, location->point) * agent.profile().grid.step <
                               agent.length_scale() / 2 &&
                           has_line_of_sight(agent.profile().mesh, slid, *location);
    agent.path.follower->sight_line = {};
    return is_joined ? distance(before.place(), agent.body.place())
                     : std::numeric_limits<double>::infinity();
}

// Whether the agent has a goal, or has stopped only until its leader moves or a way opens.
bool has_standing_orders(const Agent& agent) {
    return agent.has_goal() || agent.is_cut_off() || agent.journey.orders.leader != AgentId{};
}

// Has an agent that has been put somewhere else altogether plan again.
void start_afresh(Agent& agent) {
    if (agent.activity() == Activity::vaulting) {
        // The game is carrying the agent over the obstacle, so the vault must go on.
        agent.path.plan_request = PlanRequest::silent;
    } else if (has_standing_orders(agent)) {
        start_walking(agent);
    } else {
        halt(agent, agent.stands_firm() ? agent.activity() : Activity::idle);
    }
}

// An animated crossing has left the link's start, or reached its landing, at this distance from it.
constexpr double landing_radii = 0.5;

// Puts an agent where the game's animation of a link has it.
void animate_crossing(Agent& agent, Vec3 position, double now) {
    const Up up = agent.profile().grid.up;
    if (from_z_up(agent.body.place(), up) != position) agent.journey.placed_at = now;
    // It stays solid until it has left the start, so that the queue does not walk into it.
    const auto at_start = distance(to_z_up(position, up), agent.journey.stop_place) <=
                                  landing_radii * agent.length_scale()
                              ? locate_nearby(agent, agent.body.location, position)
                              : std::nullopt;
    if (at_start && !agent.body.is_carried &&
        agent.profile().position_of(*at_start, position) == position)
        stand_at(agent, *at_start, position);
    else
        carry_to(agent, position);
}

} // namespace

bool is_moderate(Vec3 vector) {
    return dot(vector, vector) <= max_moderate_length * max_moderate_length;
}

std::optional<Location> locate_nearby(const Agent& agent, Location from, Vec3 position) {
    const ProfileData& profile = agent.profile();
    const Place place = profile.grid.place_of(position);
    const Vec2 stride = (place.xy - to_vec(from.point)) * profile.grid.step;
    const double max_stride = max_correction_radii * agent.length_scale();
    if (!(dot(stride, stride) <= max_stride * max_stride)) return std::nullopt;
    const QueryContext context = agent.context();
    Location to{ray_target(from.point, place.xy), from.triangle};
    if (!context.is_plainly_clear(from, to.point)) {
        const RaycastResult ray = raycast_mesh(profile.mesh, from, to.point);
        if (!ray.reached() || first_hit(context, from, to.point, {.vaults = false}))
            return std::nullopt;
        to.triangle = ray.triangle;
    }
    return height_difference(profile.mesh, to, profile.floor_band_at(place.height))
               ? std::optional(to)
               : std::nullopt;
}

WorldResult<Location> snap_position(const QueryContext& context, Vec3 position, bool is_fixed) {
    if (!is_finite(position)) return WorldError::bad_number;
    const auto location =
        is_fixed ? context.profile.snapped(position) : snap_to_own_side(context, position);
    if (!location) return WorldError::off_mesh;
    return *location;
}

void stand_at(Agent& agent, Location location, Vec3 position) {
    const Place place =
        to_z_up(agent.profile().position_of(location, position), agent.profile().grid.up);
    agent.body.position = place.xy;
    agent.body.height = place.height;
    agent.body.location = location;
    agent.body.is_carried = false;
}

void land_after_link(Agent& agent, Location landing) {
    put_on_ground(agent, landing);
    start_walking(agent);
}

WorldError teleport_agent(Simulation& world, Agent& agent, Vec3 position, Vec3 velocity) {
    // An agent with no goal, or on a link, that is moved by less than this carries on as it was.
    constexpr double max_nudge_radii = 0.5;
    if (!is_moderate(velocity)) return WorldError::bad_number;
    const bool was_carried = agent.body.is_carried;
    const Vec2 old_velocity = agent.body.velocity;
    const auto moved = move_over_ground(world, agent, position);
    if (!moved) return moved.error();
    agent.body.velocity = agent.is_fixed() ? Vec2{} : to_z_up(velocity, agent.profile().grid.up).xy;
    const bool is_nudge = *moved <= max_nudge_radii * agent.length_scale();
    // An agent that is sent flying makes its place where it will come to rest.
    const bool is_knocked =
        agent.body.velocity != Vec2{} &&
        distance(agent.body.velocity, old_velocity) > agent.parameters.max_speed / 4;
    if (agent.is_driven()) {
        set_driven_velocity(agent, agent.body.velocity, world.now);
        agent.body.is_carried = was_carried;
    } else if (agent.activity() == Activity::at_link) {
        if (!is_nudge || was_carried || is_at_landing(agent, position, max_nudge_radii))
            start_walking(agent);
    } else if (agent.is_en_route() ? *moved > max_correction_radii * agent.length_scale()
                                   : !is_nudge || (is_knocked && !agent.has_goal())) {
        start_afresh(agent);
    } else if (!agent.has_goal() && !agent.has_path() && *moved > 0) {
        agent.journey.stop_place = agent.body.place();
        if (agent.activity() != Activity::arrived) agent.journey.target = agent.body.place();
    }
    return WorldError::no_error;
}

WorldError set_agent_position(Simulation& world, Agent& agent, Vec3 position,
                              std::optional<Vec3> velocity) {
    if (!is_moderate(position) || !is_moderate(velocity.value_or(Vec3{})))
        return WorldError::bad_number;
    const Up up = agent.profile().grid.up;
    const Vec2 level_velocity = velocity ? to_z_up(*velocity, up).xy : agent.body.velocity;
    if (agent.is_driven()) {
        const Vec2 stride = to_z_up(position, up).xy - agent.body.position;
        carry_to(agent, position);
        set_driven_velocity(
            agent,
            velocity ? level_velocity
                     : clamp_length(stride / world.last_step_seconds, max_moderate_length),
            world.now);
        return WorldError::no_error;
    }
    const bool is_on_link = agent.activity() == Activity::at_link;
    if (is_on_link && agent.parameters.waits_at_links &&
        !is_at_landing(agent, position, landing_radii)) {
        animate_crossing(agent, position, world.now);
    } else if (!is_on_link || agent.parameters.waits_at_links || !agent.body.is_carried) {
        const auto moved = move_over_ground(world, agent, position);
        if (!moved) return moved.error();
        const bool is_far = *moved > max_correction_radii * agent.length_scale();
        if (is_on_link ? is_at_landing(agent, position, landing_radii)
                       : is_far && has_standing_orders(agent))
            start_afresh(agent);
        else if (is_far && !is_on_link)
            drop_path(agent);
    }
    if (!agent.is_fixed()) agent.body.velocity = level_velocity;
    return WorldError::no_error;
}

WorldError drive_agent(Agent& agent, Vec3 velocity, double now) {
    if (!is_moderate(velocity)) return WorldError::bad_number;
    if (agent.is_fixed()) return WorldError::unreachable;
    if (agent.body.is_carried) put_on_ground(agent, agent.body.location);
    if (!agent.is_driven()) halt(agent, Activity::driven);
    set_driven_velocity(agent, to_z_up(velocity, agent.profile().grid.up).xy, now);
    return WorldError::no_error;
}

} // namespace taut
