#include "crowd/movement.hpp"

#include "base/angles.hpp"
#include "base/random.hpp"
#include "crowd/path_follower.hpp"
#include "crowd/pushing.hpp"

#include <cassert>
#include <cmath>

namespace taut {
namespace {

// Being pushed may carry an agent this many times as fast as it goes by itself. A higher limit
// clears overlaps sooner, but throws agents about and widens the search for pairs.
constexpr double max_pushed_speed_factor = 1.3;
// No move leaves two agents nearer than this fraction of their contact distance, unless they were
// already. It is the 2% of overlap that the manual allows.
constexpr double min_spacing_fraction = 0.98;
// Two bodies overlap if their squared distance is under this fraction of their squared contact
// distance. The slack keeps a pair that has just been separated from counting again.
constexpr double squared_overlap_fraction = 1 - 1e-3;
// A body is wedged if walls and obstacles leave it less than this fraction of its move.
constexpr double wedged_fraction = 0.25;
// More passes settle a dense crowd better, so that fewer moves are undone, but take longer.
constexpr int max_separation_passes = 4;
// The size of the cache of pairs. Overflowing it costs only time.
constexpr std::size_t cached_pairs_per_agent = 8;

// An overlap is shared between two agents in proportion to their mobilities. Those who stand or
// give way count as lighter than they are. Those who are escaping, queueing, or moving under a
// claim to the right of way, count as heavier, so that they get through.
double mobility_of(const Agent& agent, double now) {
    constexpr double yielding_factor = 3;
    constexpr double insisting_factor = 0.5;
    const SteeringMode mode = agent.avoidance.intent.mode;
    if (agent.stands_firm()) return 0;
    if (mode == SteeringMode::escape || mode == SteeringMode::break_out ||
        agent.activity() == Activity::queued)
        return agent.parameters.inverse_mass * insisting_factor;
    if (agent.signals.is_giving_way || agent.signals.desired_direction == Vec2{})
        return agent.parameters.inverse_mass * yielding_factor;
    return agent.signals.claim.valid_until > now && agent.signals.desired_direction != Vec2{}
               ? agent.parameters.inverse_mass * insisting_factor
               : agent.parameters.inverse_mass;
}

// Applies the impulse of a collision to two agents' velocities. `normal` points from `a` to `b`.
void bounce(Agent& a, Agent& b, Vec2 normal, double rebound) {
    const auto inverse_mass_of = [](const Agent& agent) {
        return agent.stands_firm() ? 0 : agent.parameters.inverse_mass;
    };
    const double a_share = inverse_mass_of(a);
    const double b_share = inverse_mass_of(b);
    const double closing = dot(a.body.velocity - b.body.velocity, normal);
    if (closing <= 0 || a_share + b_share == 0) return;
    const Vec2 impulse = normal * ((1 + rebound) * closing / (a_share + b_share));
    // A game may move a body at any speed, and those that it runs into must not fly off at that.
    const auto apply = [](Agent& agent, Vec2 change, const Agent& other) {
        agent.body.velocity =
            agent.body.velocity +
            (other.is_driven() ? clamp_length(change, agent.parameters.max_speed) : change);
    };
    apply(a, -impulse * a_share, b);
    apply(b, impulse * b_share, a);
}

void report_collision(Agent& agent, const Agent& other, double now, EventLog& events) {
    // A contact is reported only after this long with none, or a crush would raise events at every
    // step.
    constexpr double quiet_seconds = 0.25;
    if (now - std::exchange(agent.avoidance.last_collision_at, now) > quiet_seconds) {
        events.record(agent, EventKind::collided, {.agent = {}, .other = other.id});
    }
}

} // namespace

MovementSolver::MovementSolver(std::uint32_t max_agents, Arena& arena)
    : bodies_(arena.allocate<MovingBody>(max_agents)),
      pairs_(max_agents, cached_pairs_per_agent, arena),
      pushed_(arena.allocate<std::uint32_t>(max_agents)),
      clear_until_(arena.allocate<double>(max_agents)),
      squared_moves_(arena.allocate<double>(batch_count_for(max_agents))) {}

void MovementSolver::begin(std::span<Agent> agents, const ProximityGrid& proximity_grid,
                           Substep substep) {
    assert(agents.size() <= bodies_.size());
    is_flat_ = agents.empty() || agents[0].profile().mesh.is_flat();
    agents_ = agents;
    proximity_grid_ = &proximity_grid;
    substep_ = substep;
    max_approach_ = 2 * max_pushed_speed_factor * substep.seconds * substep.max_speed;
    double squared_move = 0;
    for (const double each : squared_moves_.first(batch_count_for(agents.size())))
        squared_move = std::max(squared_move, each);
    odometer_ += 2 * (std::sqrt(squared_move) + std::sqrt(std::exchange(squared_outside_move_, 0)));
    // Starting again before the reading grows large keeps its rounding far below any radius.
    constexpr double max_odometer_substeps = 1e6;
    if (odometer_ <= max_odometer_substeps * max_approach_) return;
    odometer_ = 0;
    std::ranges::fill(clear_until_.first(agents.size()), 0);
}

void MovementSolver::note_moved(std::uint32_t index, const Agent& agent) {
    const Vec2 move = agent.body.position - bodies_[index].position;
    squared_outside_move_ = std::max(squared_outside_move_, dot(move, move));
    if (bodies_[index].radius != (agent.is_intangible() ? 0 : agent.body.radius))
        forget_clearances();
}

template <class Visit>
double MovementSolver::search_for_pairs(std::uint32_t i, double skin, Visit visit) const {
    const MovingBody& body = bodies_[i];
    if (body.radius == 0) return 0;
    // The larger of two bodies finds the pair, so that one giant does not widen everyone's search.
    // If they are the same size, the one with the lower index does.
    const double reach = 2 * body.radius + max_approach_;
    double least_squared = (reach + skin) * (reach + skin);
    proximity_grid_->for_each_within(
        body.start, reach + skin, [&](std::uint32_t j, double squared) {
            const double radius = proximity_grid_->tangible_radius(j);
            if (!(std::pair(radius, i) < std::pair(body.radius, j)) || radius == 0) return;
            least_squared = std::min(least_squared, squared);
            if (squared <= reach * reach && (is_flat_ || share_a_floor(agents_[i], agents_[j])))
                visit(i, j);
        });
    return std::sqrt(least_squared) - reach;
}

template <class Visit> void MovementSolver::for_each_pair(Visit visit) const {
    std::uint32_t first = 0;
    for (const auto& list : pairs_.lists_for(agents_.size())) {
        if (list.has_overflowed()) {
            for (std::uint32_t i = first; i < std::min(first + batch_size, count_of(agents_)); ++i)
                search_for_pairs(i, 0, visit);
        } else {
            for (const auto& [i, j] : list.items()) visit(i, j);
        }
        first += batch_size;
    }
}

void MovementSolver::find_pairs(std::uint32_t batch, IndexRange range) {
    auto& list = pairs_.begin(batch);
    // A wider search can prove a longer rest, but takes longer. One that found a pair last time is
    // not widened.
    constexpr double skin_radii = 2.5;
    for (std::uint32_t i = range.first; i < range.end; ++i) {
        if (odometer_ + max_approach_ < clear_until_[i]) continue;
        const std::size_t first = list.count;
        const double skin = clear_until_[i] < 0 ? 0 : skin_radii * bodies_[i].radius;
        const double clearance = search_for_pairs(i, skin, [&](std::uint32_t, std::uint32_t j) {
            list.add({i, j});
        });
        clear_until_[i] = list.count > first ? -1 : odometer_ + max_approach_ + clearance;
    }
}

void MovementSolver::slide_body(std::uint32_t index, Vec2 wanted) {
    const Agent& agent = agents_[index];
    MovingBody& body = bodies_[index];
    const Location from = agent.body.location;
    const Grid& grid = agent.profile().grid;
    const Point aim = ray_target(from.point, grid.to_grid(wanted));
    body.location = from;
    QueryContext context = agent.context();
    if (context.is_plainly_clear(from, aim)) {
        body.location.point = aim;
    } else if (aim != from.point) {
        context.ignores_obstacles = agent.avoidance.intent.mode == SteeringMode::break_out;
        body.location =
            slide(context, from, aim,
                  {.vaults = agent.activity() != Activity::vaulting, .pushables = true});
    }
    // An unhindered body keeps its exact position, or moves under a grid step would be lost.
    body.position = body.location.point == aim ? wanted : grid.to_level(body.location.point);
    body.was_pushed = false;
}

// A path may take a gap that is only a grid step wide. A slide cannot enter one, since each side
// deflects it into the other. The line to the next corner is clear, though, so the body goes along
// that, to whichever of the grid points beside it can be reached.
void MovementSolver::thread_gap(std::uint32_t index, double reach) {
    const Agent& agent = agents_[index];
    const Grid& grid = agent.profile().grid;
    const Point from = agent.body.location.point;
    const Point corner = remaining_corners(*agent.path.follower).front().point;
    const Vec2 aim = to_vec(from) + clamp_length(to_vec(corner - from), reach / grid.step);
    const MovingBody wedged = bodies_[index];
    for (const double x : {std::floor(aim.x), std::ceil(aim.x)}) {
        for (const double y : {std::floor(aim.y), std::ceil(aim.y)}) {
            const Point point = to_point({x, y});
            slide_body(index, grid.to_level(point));
            if (bodies_[index].location.point == point) return;
        }
    }
    bodies_[index] = wedged;
}

void MovementSolver::move_alone(std::uint32_t index) {
    Agent& agent = agents_[index];
    Body& own = agent.body;
    MovingBody& body = bodies_[index] = {own.position,
                                         own.position,
                                         own.location,
                                         false,
                                         false,
                                         agent.is_driven() && !own.is_carried,
                                         agent.is_intangible() ? 0 : own.radius};
    if (own.is_carried || own.velocity == Vec2{}) return;
    const Vec2 wanted = own.position + own.velocity * substep_.seconds;
    slide_body(index, wanted);
    if (body.position == wanted) return;
    const double reach = distance(wanted, body.start);
    if (distance(body.position, body.start) < wedged_fraction * reach && agent.has_path() &&
        is_stalled(agent, substep_.now))
        thread_gap(index, reach);
    own.velocity =
        clamp_length((body.position - body.start) / substep_.seconds, length(own.velocity));
}

// Few bodies touch another, so this is worked out only when it is first needed.
double MovementSolver::mobility(std::uint32_t index) {
    double& known = bodies_[index].mobility;
    if (known < 0) known = mobility_of(agents_[index], substep_.now);
    return known;
}

void MovementSolver::collide(EventLog& events) {
    for_each_pair([&](std::uint32_t i, std::uint32_t j) {
        const Vec2 apart = bodies_[j].position - bodies_[i].position;
        const double contact = bodies_[i].radius + bodies_[j].radius;
        if (dot(apart, apart) >= contact * contact * squared_overlap_fraction ||
            (agents_[i].is_fixed() && agents_[j].is_fixed()))
            return;
        bounce(agents_[i], agents_[j], normalized(apart), substep_.rebound);
        report_collision(agents_[i], agents_[j], substep_.now, events);
        report_collision(agents_[j], agents_[i], substep_.now, events);
    });
}

std::span<const std::uint32_t> MovementSolver::separate_overlaps() {
    // Two bodies at the same point part in a random direction, seeded by their indices, so that a
    // heap spreads out. The directions cover nearly the whole circle.
    constexpr std::uint32_t seed_stride = 65537;
    constexpr double spread_radians = 3;
    std::size_t count = 0;
    const auto push = [&](std::uint32_t index, Vec2 by) {
        if (by == Vec2{}) return;
        bodies_[index].position = bodies_[index].position + by;
        bodies_[index].was_hindered = true;
        if (!std::exchange(bodies_[index].was_pushed, true)) pushed_[count++] = index;
    };
    for_each_pair([&](std::uint32_t i, std::uint32_t j) {
        const MovingBody& a = bodies_[i];
        const MovingBody& b = bodies_[j];
        const Vec2 apart = b.position - a.position;
        const double contact = a.radius + b.radius;
        if (dot(apart, apart) >= contact * contact * squared_overlap_fraction) return;
        // If neither can be shoved, one that is driving into the other slides round it.
        const bool are_firm = mobility(i) + mobility(j) == 0;
        const double a_share =
            are_firm ? static_cast<double>(a.is_driven && dot(a.position - a.start, apart) > 0)
                     : a.mobility;
        const double b_share =
            are_firm ? static_cast<double>(b.is_driven && dot(b.position - b.start, apart) < 0)
                     : b.mobility;
        if (a_share + b_share == 0) return;
        const double distance = length(apart);
        const Vec2 normal =
            distance > 0
                ? apart / distance
                : direction_at(
                      Random(i * seed_stride + j).between(-spread_radians, spread_radians));
        const Vec2 overlap = normal * ((contact - distance) / (a_share + b_share));
        push(i, -overlap * a_share);
        push(j, overlap * b_share);
    });
    return pushed_.first(count);
}

// Whether a body's move takes it deep into another that has nowhere to go.
bool MovementSolver::crushes(const MovingBody& body, const MovingBody& other) {
    constexpr double min_crushed_fraction = 0.85; // Of the contact distance.
    constexpr double pinned_fraction = 0.25;      // Of the body's own move.
    const double apart = distance(body.position, other.position);
    return apart < min_crushed_fraction * (body.radius + other.radius) &&
           apart < distance(body.start, other.position) &&
           distance(other.position, other.start) <
               pinned_fraction * distance(body.position, body.start);
}

bool MovementSolver::undo_overlapping_moves() {
    bool undid_any = false;
    for_each_pair([&](std::uint32_t i, std::uint32_t j) {
        MovingBody& a = bodies_[i];
        MovingBody& b = bodies_[j];
        const double min_distance = min_spacing_fraction * (a.radius + b.radius);
        const double squared_after = dot(b.position - a.position, b.position - a.position);
        const double squared_before = dot(b.start - a.start, b.start - a.start);
        if (squared_after >= min_distance * min_distance) return;
        for (const auto& [driven, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
            if (!driven->is_driven || !crushes(*driven, *other)) continue;
            driven->position = driven->start;
            undid_any = true;
            return;
        }
        // A pair that began overlapping is exempt: a heap must be free to shuffle as it spreads.
        if (squared_before < min_distance * min_distance) return;
        // Nor does an agent hold up one that the game drives. It is shoved on in the next substep.
        if ((a.is_driven && mobility(j) > 0) || (b.is_driven && mobility(i) > 0)) return;
        // Of those that have moved, the one that came farther towards the other goes back first.
        const Vec2 apart = b.start - a.start;
        const bool a_goes_back = b.position == b.start ||
                                 (a.position != a.start && dot(a.position - a.start, apart) >
                                                               dot(b.start - b.position, apart));
        MovingBody& undone = a_goes_back ? a : b;
        undone.position = undone.start;
        undone.was_hindered = true;
        undid_any = true;
    });
    return undid_any;
}

void MovementSolver::apply_filter(MovementFilter& filter) {
    for (std::size_t i = 0; i < agents_.size(); ++i) {
        MovingBody& body = bodies_[i];
        if (body.position == body.start ||
            filter.allows_walk(agents_[i], body.location, body.position))
            continue;
        body.position = body.start;
        agents_[i].body.velocity = {};
    }
}

void MovementSolver::resolve_contacts(EventLog& events, MovementFilter* filter, JobSystem* jobs) {
    collide(events);
    // A push ignores walls, so each pushed body slides again from its start, and no farther than
    // the search for pairs allowed for.
    for (int pass = 0; pass < max_separation_passes; ++pass) {
        const std::span<const std::uint32_t> pushed = separate_overlaps();
        if (pushed.empty()) break;
        for_each_batch(jobs, count_of(pushed), [&](std::uint32_t, IndexRange range) {
            for (const std::uint32_t index : pushed.first(range.end).subspan(range.first)) {
                const MovingBody& body = bodies_[index];
                const double speed =
                    std::min(substep_.max_speed, std::sqrt(squared_top_speed_of(agents_[index])));
                slide_body(index, body.start + clamp_length(body.position - body.start,
                                                            max_pushed_speed_factor *
                                                                substep_.seconds * speed));
            }
        });
    }
    // Undo the moves that are forbidden or still overlap. A body that goes back may then overlap
    // another, so this repeats. It ends because each body can go back only once.
    if (filter != nullptr) apply_filter(*filter);
    while (undo_overlapping_moves()) {
    }
}

void MovementSolver::finish(std::uint32_t batch, IndexRange range, ProximityGrid& proximity_grid) {
    double squared_move = 0;
    for (std::uint32_t index = range.first; index < range.end; ++index) {
        const MovingBody& body = bodies_[index];
        if (body.was_hindered) {
            // A game that moves the body itself discards this move, so it must hear of the push.
            Agent& agent = agents_[index];
            const Vec2 push = (body.position - body.start) / substep_.seconds - agent.body.velocity;
            agent.avoidance.desired_velocity =
                clamp_length(agent.avoidance.desired_velocity + push, agent.parameters.max_speed);
        }
        if (body.position == body.start) continue;
        squared_move =
            std::max(squared_move, dot(body.position - body.start, body.position - body.start));
        Agent& agent = agents_[index];
        agent.body.position = body.position;
        agent.body.location = body.location;
        if (!is_flat_)
            agent.body.height =
                height_at(agent.profile().mesh, body.location) * agent.profile().grid.step;
        proximity_grid.move(index, body.position);
    }
    squared_moves_[batch] = squared_move;
}

} // namespace taut
