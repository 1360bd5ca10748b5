#include "crowd/links.hpp"

#include "map/link_arc.hpp"

#include "base/angles.hpp"
#include "crowd/event_log.hpp"
#include "crowd/journey.hpp"

namespace taut {
namespace {

// The head of a queue stands this far from the link, which leaves room for those who land there.
constexpr double queue_radii = 3;
// Those behind stand this far from each other.
constexpr double queue_gap_radii = 1;

// Calls `visit(other)` for each other agent that is within `margin` of touching the agent's body,
// if that stood at `at`.
template <class Visit>
void for_each_touching(const Agent& agent, const CrowdView& crowd, Location at, double margin,
                       Visit visit) {
    const ProfileData& profile = agent.profile();
    const Place place = profile.place_on_level(at);
    const double reach = agent.body.radius + margin;
    crowd.proximity_grid.for_each_within(
        place.xy, reach + crowd.proximity_grid.max_agent_radius(),
        [&](std::uint32_t index, double squared) {
            Agent& other = crowd.agents.all()[index];
            const double contact = reach + other.body.radius;
            if (&other != &agent && other.body.radius > 0 && !other.is_intangible() &&
                squared < contact * contact &&
                std::abs(other.body.height - place.height) <=
                    profile.mesh.detail_mesh.headroom * profile.grid.step)
                visit(other);
        });
}

// How far the agent goes before it has decided to stop, and has braked.
double stopping_room(const Agent& agent) {
    constexpr double reaction_seconds = 0.1;
    const double speed = length(agent.body.velocity);
    return speed * (reaction_seconds + speed / (2 * agent.parameters.max_acceleration));
}

// Whether a neighbour is in the queue for the agent's link, ahead of it and within `gap`.
bool is_queued_ahead(const Agent& agent, const Neighbour& other, double gap) {
    const Vec2 corner = agent.path.leg.corner;
    return other.presence->activity == Activity::queued &&
           agent.path.follower->link == LinkId{other.presence->link} && other.gap() < gap &&
           dot(other.offset, corner - agent.body.position) >
               other.distance * distance(corner, agent.body.position) / 2;
}

// Whether an agent whose turn it is has come near enough to its link to start across.
bool has_reached_link(const Agent& agent, double now, double seconds) {
    // A fast agent is allowed a whole substep's travel instead, so that it cannot overshoot.
    constexpr double link_reach_radii = 0.5;
    // Others may be standing on the very start. After this long, anywhere inside the queue will do.
    constexpr double patience_seconds = 1.5;
    const bool is_held_up =
        now > std::max(agent.journey.ticket.turn_at, agent.path.own_progress_at) + patience_seconds;
    const double tolerance =
        std::max(agent.length_scale() * (is_held_up ? queue_radii : link_reach_radii),
                 length(agent.body.velocity) * seconds);
    return agent.path.leg.ends_at_link && agent.activity() != Activity::queued &&
           agent.path.plan_request == PlanRequest::nothing &&
           distance(agent.body.position, agent.path.leg.corner) <= tolerance;
}

void begin_crossing(Agent& agent, double now) {
    drop_path(agent);
    agent.journey.activity.become(Activity::at_link);
    agent.journey.stop_place = agent.body.place();
    agent.journey.crossing_began_at = agent.journey.placed_at = agent.signals.queue_progress_at =
        now;
    agent.signals.is_giving_way = false;
    raise(agent, EventKind::link);
}

} // namespace

void take_ticket_if_near(Agent& agent, double now) {
    if (!agent.journey.ticket.exists() && agent.is_en_route() && !agent.journey.is_paused &&
        distance(agent.body.position, agent.path.leg.corner) <=
            queue_radii * agent.length_scale() + stopping_room(agent))
        agent.journey.ticket.issued_at = now;
}

void join_queue_if_met(Agent& agent, const NeighbourList& neighbours, double now) {
    const PathFollower& follower = *agent.path.follower;
    if (!follower.ends_at_link || agent.journey.ticket.exists() ||
        agent.activity() != Activity::walking)
        return;
    const double gap = queue_gap_radii * agent.body.radius + stopping_room(agent);
    if (std::ranges::any_of(neighbours.all(), [&](const Neighbour& other) {
            return is_queued_ahead(agent, other, gap);
        }))
        agent.journey.ticket.issued_at = now;
}

bool must_stand_in_queue(const Agent& agent, const NeighbourList& neighbours) {
    if (agent.activity() != Activity::queued) return false;
    const double room = stopping_room(agent);
    const double gap = queue_gap_radii * agent.body.radius + room;
    return (agent.path.leg.ends_at_link && distance(agent.body.position, agent.path.leg.corner) <=
                                               queue_radii * agent.length_scale() + room) ||
           std::ranges::any_of(neighbours.all(), [&](const Neighbour& other) {
               return is_queued_ahead(agent, other, gap);
           });
}

bool can_take_link(const QueryContext& context, const PathFollower& follower) {
    return follower.link && context.can_take_link(*follower.link, follower.landing);
}

LinkTraffic::LinkTraffic(const MarkTable& marks, bool has_agents, Arena& arena)
    : rules_(arena.allocate<LinkRules>(marks.links.size())),
      loads_(arena.allocate<Load>(has_agents ? marks.links.size() : 0)) {}

void LinkTraffic::count_users(std::span<Agent* const> users, double now) {
    // This is about how long it takes to walk up from the head of the queue.
    constexpr double lead_seconds = 0.6;
    for (const Agent* const agent : users) loads_[link_of(*agent)] = {};
    for (Agent* const agent : users) {
        Load& load = loads_[link_of(*agent)];
        const LinkTicket& ticket = agent->journey.ticket;
        if (agent->activity() == Activity::at_link) {
            ++load.crossing;
            const double seconds_left =
                agent->journey.crossing_began_at + rules_for(*agent).seconds - now;
            load.leaving +=
                !agent->parameters.waits_at_links && seconds_left > 0 && seconds_left < lead_seconds
                    ? 1U
                    : 0U;
        } else if (ticket.has_turn()) {
            load.promised += crosses_at_once(*agent) ? 0U : 1U;
        } else if (load.next == nullptr || ticket.issued_at < load.next->journey.ticket.issued_at) {
            load.next = agent;
        }
    }
}

// Grants or withdraws the turn of an agent that has a ticket, and has it wait or walk to match.
void LinkTraffic::update_turn(Agent& agent, double now) {
    // An agent that makes no progress in this long loses its turn, and goes to the back.
    constexpr double max_idle_seconds = 3;
    Load& load = loads_[link_of(agent)];
    LinkTicket& ticket = agent.journey.ticket;
    const bool is_full = load.crossing - load.leaving + load.promised >= rules_for(agent).capacity;
    if (&agent == load.next && !is_full) {
        ticket.turn_at = now;
        load.promised += crosses_at_once(agent) ? 0U : 1U;
    } else if (ticket.has_turn() && is_full && crosses_at_once(agent)) {
        ticket.turn_at = -1;
    } else if (ticket.has_turn() && !crosses_at_once(agent) &&
               now > std::max(ticket.turn_at, agent.path.own_progress_at) + max_idle_seconds) {
        ticket = {.issued_at = now};
    }
    // To wait for a turn is not to be stuck, however long the game takes over a crossing.
    if (agent.activity() == Activity::queued) agent.signals.queue_progress_at = now;
    const Activity wanted = is_full && !ticket.has_turn() ? Activity::queued : Activity::walking;
    if (agent.activity() == wanted || agent.activity() == Activity::vaulting) return;
    agent.journey.activity.become(wanted);
    agent.avoidance.next_decision_at = now;
}

void LinkTraffic::admit(std::span<Agent* const> users, double now, double seconds) {
    count_users(users, now);
    for (Agent* const agent : users) {
        if (agent->activity() == Activity::at_link) continue;
        update_turn(*agent, now);
        Load& load = loads_[link_of(*agent)];
        if (!agent->journey.ticket.has_turn() || load.crossing >= rules_for(*agent).capacity ||
            !has_reached_link(*agent, now, seconds))
            continue;
        ++load.crossing;
        load.promised -= crosses_at_once(*agent) ? 0U : 1U;
        begin_crossing(*agent, now);
    }
}

bool is_left_on_far_ground(const Agent& agent, double now) {
    // The game has let go once it has not moved the agent for this long.
    constexpr double still_seconds = 0.25;
    const ProfileData& profile = agent.profile();
    const Place ground = profile.place_on_level(agent.body.location);
    const Place landing = profile.place_on_level(agent.path.follower->landing);
    const Place place{agent.body.position, profile.mesh.is_flat() ? 0 : agent.body.height};
    return now > agent.journey.placed_at + still_seconds &&
           distance(place, ground) <= agent.length_scale() &&
           distance(ground, landing) < distance(ground, agent.journey.stop_place) &&
           profile.island_of(agent.body.location) ==
               profile.island_of(agent.path.follower->landing);
}

bool carry_along_link(Agent& agent, double link_seconds, double now) {
    if (link_seconds == 0) return true;
    const ProfileData& profile = agent.profile();
    const Place start = agent.journey.stop_place;
    const Place end = profile.place_on_level(agent.path.follower->landing);
    const double fraction =
        std::clamp((now - agent.journey.crossing_began_at) / link_seconds, 0.0, 1.0);
    Place place = lerp(start, end, fraction);
    if (const std::optional<LinkId> link = agent.path.follower->link) {
        // Only a one-way link has a take-off, so a two-way one's arc is the same in both
        // directions.
        const LinkArc arc = profile.marks->links[number_of(*link)].arc;
        if (arc.rise != 0) place.height = height_on_arc(arc, start.height, end.height, fraction);
    }
    agent.body.position = place.xy;
    agent.body.height = place.height;
    agent.body.velocity =
        fraction < 1 ? clamp_length((end.xy - start.xy) / link_seconds, agent.parameters.max_speed)
                     : Vec2{};
    agent.body.is_carried = true;
    return fraction == 1;
}

std::optional<Location> find_room_at(Location end, const Agent& agent, const CrowdView& crowd,
                                     bool may_land_beside) {
    // If the link's end is taken, points on rings round it are tried, innermost first. Ring n has
    // 6n points, so they are about a radius apart both ways. More rings would mean less waiting,
    // but landings farther from the link.
    constexpr int max_rings = 4;
    constexpr int first_ring_points = 6;
    constexpr double first_ring_degrees = 360.0 / first_ring_points;
    // A little over 1, so that the second ring is clear of an equal agent on the link's end.
    constexpr double ring_spacing_radii = 1.05;
    const QueryContext context = agent.context();
    const Grid& grid = context.profile.grid;
    const auto is_free = [&](Location at) {
        bool is_clear = true;
        for_each_touching(agent, crowd, at, 0, [&](Agent&) { is_clear = false; });
        return is_clear;
    };
    if (agent.body.radius == 0 || is_free(end)) return end;
    for (int ring = 1; may_land_beside && ring <= max_rings; ++ring) {
        for (int i = 0; i < first_ring_points * ring; ++i) {
            const Vec2 offset = direction_at(degrees(first_ring_degrees * i / ring - 180)) *
                                (ring_spacing_radii * ring * agent.body.radius / grid.step);
            // Sliding out from the link's end keeps the point on this side of walls and obstacles.
            const Location at =
                slide(context, end, ray_target(end.point, to_vec(end.point) + offset),
                      {.pushables = true});
            if (is_free(at)) return at;
        }
    }
    return std::nullopt;
}

bool is_landing_in_gathering(const Agent& agent, const CrowdView& crowd) {
    bool is_covered = false;
    for_each_touching(agent, crowd, agent.path.follower->landing, 0, [&](const Agent& other) {
        is_covered =
            is_covered || (other.activity() == Activity::arrived && share_a_target(agent, other));
    });
    return is_covered;
}

void clear_landing(const Agent& agent, const CrowdView& crowd) {
    // Those within this of the spot are moved on, for this long. They make those behind retreat
    // too.
    constexpr double margin_radii = 0.5;
    constexpr double retreat_seconds = 0.4;
    const Location end = agent.path.follower->landing;
    const Vec2 centre = agent.profile().grid.to_level(end.point);
    for_each_touching(agent, crowd, end, margin_radii * agent.body.radius, [&](Agent& other) {
        if (other.stands_firm() || other.signals.retreat_until > crowd.now) return;
        const Vec2 away = normalized(other.body.position - centre);
        other.signals.desired_direction = away == Vec2{} ? other.body.facing : away;
        other.signals.retreat_until = crowd.now + retreat_seconds;
        other.avoidance.next_decision_at = crowd.now;
        other.publish();
    });
}

} // namespace taut
