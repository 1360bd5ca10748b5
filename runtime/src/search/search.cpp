// The search's main loop, and how it follows the network's edges and links.

#include "search/search.hpp"

#include "mesh/raycast.hpp"

namespace taut {
namespace {

// Caps a search at this many expansions for each node. With valid landmarks a node is reopened only
// now and then, but a damaged file's could reopen nodes without end.
constexpr std::uint64_t max_expansions_per_node = 128;

// The most legs that can wait for their tests. Any more are tested at once, which is only slower.
constexpr std::size_t max_lazy_legs = 8192;
constexpr std::size_t lazy_legs_per_node = 8;
// An obstacle that a search hits has at least a few of its corners reached.
constexpr std::size_t min_nodes_per_obstacle = 4;

// A port's edges are sorted by angle, so those that keep the path taut are a prefix.
std::uint32_t taut_count(std::span<const Edge> edges, PseudoAngle arrival) {
    std::uint32_t count = 0;
    while (count < edges.size() && is_taut(arrival, edges[count].departure_angle)) ++count;
    return count;
}

// The wedge in which a taut path leaves a corner: between going straight on and following the
// corner's side. `wedge` is that of the port by which it leaves.
Viewpoint viewpoint_at(const Vertex& corner, std::uint32_t node, Point previous,
                       std::uint32_t wedge) {
    if (corner.ahead == Point{}) return {location_of(corner), node, {}, {}};
    const Point onward = corner.at - previous;
    return {location_of(corner), node, wedge == 0 ? corner.ahead : onward,
            wedge == 0 ? onward : corner.behind};
}

} // namespace

Search::Search(const ProfileData& profile, const PlainEdges& plain_edges, SearchCapacity capacity,
               Arena& arena)
    : profile_(&profile), network_(&profile.network), plain_edges_(&plain_edges),
      first_added_(count_of(profile.network.nodes)),
      node_visibility_(node_visibility_on(profile, arena)),
      added_(arena.allocate<AddedNode>(1 + 2 * steiner_points_per_end + capacity.obstacle_nodes)),
      frontier_(first_added_ + added_.size(), arena),
      lazy_legs_(capacity.among_obstacles || !profile.network.extra_nodes.empty()
                     ? std::min(max_lazy_legs, lazy_legs_per_node * (first_added_ + added_.size()))
                     : 1,
                 arena),
      active_(
          capacity.obstacle_keys,
          std::min(2 * capacity.obstacle_keys, capacity.obstacle_nodes / min_nodes_per_obstacle),
          arena),
      viewpoints_(arena.allocate<Viewpoint>(
          capacity.among_obstacles ? first_added_ + added_.size() + 1 : 0)),
      wedges_(arena.allocate<Wedge>(viewpoints_.size())),
      viewpoint_of_(arena.allocate<std::uint32_t>(viewpoints_.size())),
      port_reaches_(
          arena.allocate<float>(capacity.among_obstacles ? 2 * std::size_t{first_added_} : 0)),
      thinned_viewpoints_(
          arena.allocate<std::uint32_t>(profile.overlay.borders.empty() ? 0 : viewpoints_.size())),
      pending_(arena.allocate<PackedEdge>(first_added_ + 1)),
      path_(arena.allocate<std::uint32_t>(first_added_ + added_.size())) {
    // A node may be seen from the end, and from each group of its Steiner points.
    const std::size_t views = profile.overlay.borders.empty() ? 1 : 1 + max_near_borders;
    for (End& end : ends_)
        end.seeds = arena.allocate<Seed>(
            views * std::min<std::size_t>(node_visibility_.capacity(), first_added_ + 2));
}

Point Search::point_of(std::uint32_t node, std::uint32_t end) const {
    if (node < first_added_) return network_->nodes[node].at;
    return node == none ? ends_[end].at.point : added(node).place.at.point;
}

// The heuristic for a node that has been reached from `end`.
double Search::bound_from(std::uint32_t node, std::uint32_t end) const {
    const Heuristic& heuristic = ends_[end ^ 1U].heuristic;
    if (node < first_added_) return heuristic.bound_from(network_->nodes[node]);
    const AddedNode& place = added(node);
    if (place.corner == none || active_.all()[place.obstacle].obstacle == nullptr)
        return heuristic.by_straight_line(place.place.at.point);
    return bound_from(LazyLeg{.to = place.corner, .obstacle = place.obstacle});
}

// The rate at which to estimate a leg that leaves a place for a node that it sees. That is too high
// if the leg enters cheaper terrain, but then a path through a node on the border matches it. A
// manual network has no such nodes.
double Search::rate_from(Location at) const {
    return is_weighted_ && !network_->is_manual ? context_->rate_at(at) : min_rate_;
}

void Search::relax(const Candidate& candidate) {
    if (candidate.key <= key_limit()) frontier_.relax({&candidate, 1});
}

// Queues a leg for its test, unless it cannot beat the best path so far.
void Search::defer(const LazyLeg& leg, double remaining) {
    if (!(leg.cost + remaining < key_limit())) return;
    if (lazy_legs_.full())
        test(leg);
    else
        lazy_legs_.push(leg, leg.cost + remaining);
}

// Gives the cost of the path by way of a leg, or nothing if the leg is blocked. The ends are in the
// order in which they are walked. Walls come first, so that no obstacle behind one joins in.
std::optional<double> Search::true_cost_of(const LazyLeg& leg, Location from, Location to) {
    double cost = leg.cost;
    if (!leg.is_priced) {
        cost = cost_at(leg.from, leg.end) + context_->terrain_cost(from, to).cost;
        if (cost == impassable) return std::nullopt;
    } else if (leg.may_cross_walls && !context_->has_line_of_sight(from, to)) {
        return std::nullopt;
    }
    if (heeds_doors_ && leg.may_cross_doors && context_->crosses_shut_door(from, to.point))
        return std::nullopt;
    if (!request_.among_obstacles) return cost;
    const bool is_blocked =
        context_->any_obstacle_entered(from, to.point, [&](const Obstacle& hit) {
            activate(hit);
            cost += hit.vault_cost;
            return context_->is_solid(hit);
        });
    if (is_weighted_ && leg.end == from_start &&
        (is_blocked || leg.to >= first_added_ || leg.obstacle != none))
        look_past_thinning(leg.from);
    return is_blocked ? std::nullopt : std::optional(cost);
}

// Tests a leg, and relaxes the node at its end if it is clear.
void Search::test(LazyLeg leg) {
    context_->charge(ticks_for::expansion);
    std::uint32_t node = leg.obstacle == none ? leg.to : node_at_corner(leg.obstacle, leg.to);
    if (node != none && !frontier_.improves(2 * node + leg.end, leg.cost)) return;
    const Obstacle* const obstacle =
        leg.obstacle == none ? nullptr : active_.all()[leg.obstacle].obstacle;
    if (leg.obstacle != none && obstacle == nullptr) return;
    const Location from = location_of_node(leg.from, leg.end);
    Location to;
    if (node != none) {
        to = location_of_node(node, leg.end);
    } else {
        // No path has reached this corner yet. The ray to it also finds its triangle.
        const RaycastResult ray = context_->raycast(from, obstacle->outline[leg.to]);
        to = {obstacle->outline[leg.to], ray.triangle};
        if (!ray.reached() || !obstacle->floor_plane.contains(profile_->mesh, to)) return;
        leg.may_cross_walls = false;
        node = node_at_corner(leg.obstacle, leg.to, to.triangle);
        if (node != none && !frontier_.improves(2 * node + leg.end, leg.cost)) return;
    }
    const std::optional<double> cost =
        leg.end == from_start ? true_cost_of(leg, from, to) : true_cost_of(leg, to, from);
    if (!cost) return;
    if (node == none) {
        const Vertex corner = vertex_of(obstacle->outline, leg.to);
        std::uint32_t& first = active_.all()[leg.obstacle].first_corner;
        node = add_node({{to, corner.ahead, corner.behind, NodeKind::wall_corner},
                         leg.obstacle,
                         leg.to,
                         first});
        if (node == none) return;
        first = node;
    }
    relax({*cost, static_cast<float>(*cost + bound_from(node, leg.end)), 2 * node + leg.end,
           leg.from, leg.edge});
}

// Offers a run of the network's edges, on which nothing but their lengths matters.
void Search::offer_edges(const Candidate& from, std::uint32_t first, std::uint32_t count) {
    const std::uint32_t end = from.state % 2;
    const Heuristic target = ends_[end ^ 1U].heuristic;
    const Node* const nodes = network_->nodes.data();
    const Edge* const edges = network_->edges.data() + first;
    frontier_.offer(
        count, [=, rate = min_rate_, so_far = from.cost, parent = from.state / 2](std::uint32_t i) {
            const std::uint32_t next = node_of(edges[i].to);
            const double cost = so_far + edges[i].length * rate;
            return Candidate{cost, static_cast<float>(cost + target.bound_from(nodes[next])),
                             2 * next + end, parent, first + i};
        });
}

// Tries one edge that would improve on its node, with no more tests than this query needs.
void Search::try_edge(const Candidate& from, std::uint32_t node, double cost, EdgeLabel label,
                      std::uint32_t edge) {
    const std::uint32_t end = from.state % 2;
    if (heeds_doors_ && label.gate < several_gates && context_->is_shut(label.gate)) return;
    const double remaining = ends_[end ^ 1U].heuristic.bound_from(network_->nodes[node]);
    const bool may_cross_doors = heeds_doors_ && label.gate == several_gates;
    const bool is_priced = !is_weighted_ || label.terrain != mixed_terrain;
    if (request_.among_obstacles || may_cross_doors || !is_priced)
        defer({cost, from.state / 2, node, none, edge, static_cast<std::uint8_t>(end), false,
               may_cross_doors, is_priced},
              remaining);
    else if (cost < impassable)
        relax({cost, static_cast<float>(cost + remaining), 2 * node + end, from.state / 2, edge});
}

// Tries edges that may have gates or terrains, or that obstacles may block. `first` is the index of
// the first in the network, or `none` if they are plain edges. Most edges improve on nothing, and a
// branch on that would be unpredictable. So each batch is first filtered without branching.
void Search::try_edges(const Candidate& from, PortEdges edges, std::uint32_t first) {
    constexpr std::uint32_t batch_size = 64;
    struct PromisingEdge {
        double cost;
        std::uint32_t index;
    };
    std::array<PromisingEdge, batch_size> promising;
    const std::uint32_t end = from.state % 2;
    const EdgeUse use = is_weighted_ ? EdgeUse::weighted : EdgeUse::uniform;
    const auto label_of = [&](std::uint32_t i) {
        return edges.labels == nullptr ? EdgeLabel{} : edges.labels[i];
    };
    for (std::uint32_t i = 0; i < edges.edges.size();) {
        std::size_t count = 0;
        for (const std::uint32_t last = std::min(i + batch_size, count_of(edges.edges)); i < last;
             ++i) {
            const EdgeLabel label = label_of(i);
            const double cost = from.cost + edges.edges[i].length *
                                                (is_weighted_ ? rates_[label.terrain] : min_rate_);
            promising[count] = {cost, i};
            count += static_cast<std::size_t>(
                         frontier_.improves(2 * node_of(edges.edges[i].to) + end, cost)) &
                     static_cast<std::size_t>(label.serves(use));
        }
        for (const auto [cost, index] : std::span(promising).first(count))
            try_edge(from, node_of(edges.edges[index].to), cost, label_of(index),
                     first == none ? none : first + index);
    }
}

// Tries crossing from one end of a link to the other.
void Search::try_link(const Candidate& from) {
    const std::uint32_t mark_ref = network_->extra_node(from.state / 2).mark_ref;
    const Link& link = profile_->marks->links[mark_ref / 2];
    const bool is_at_far_end = mark_ref % 2 == 1;
    const std::uint32_t other = profile_->overlay.link_ends[mark_ref / 2][is_at_far_end ? 0 : 1];
    const double cost = from.cost + context_->cost_of_link(mark_ref / 2);
    if (request_.ignores_gates || (link.one_way && is_at_far_end != request_.is_reversed) ||
        !context_->is_open(link) || !frontier_.improves(2 * other + from_start, cost))
        return;
    const Location landing = network_->extra_node(other).at;
    if (context_->is_in_closed_ground(landing)) return;
    // An obstacle that covers the landing joins the search, because the answer depends on it.
    if (request_.among_obstacles &&
        context_->any_obstacle_near({landing.point, landing.point}, [&](const Obstacle& obstacle) {
            if (!context_->is_solid(obstacle) || !obstacle.contains(profile_->mesh, landing))
                return false;
            activate(obstacle);
            return true;
        }))
        return;
    relax({cost, static_cast<float>(cost + bound_from(other, from_start)), 2 * other + from_start,
           from.state / 2, link_edge});
}

void Search::expand_added_node(const Candidate& candidate) {
    const std::uint32_t node = candidate.state / 2;
    // A path that has come to the goal or one of its Steiner points goes no farther.
    if (node <= goal_node() + steiner_points_per_end) return;
    const ExtraNode& place = added(node).place;
    const bool is_corner = added(node).corner != none;
    const Vertex corner{place.at.point, is_corner ? place.ahead : Point{},
                        is_corner ? place.behind : Point{}, side_of(place.at.triangle, 0)};
    const Point previous = point_of(candidate.parent, from_start);
    const Viewpoint viewpoint =
        viewpoint_at(corner, node, previous, 1 - wedge_of(corner, previous - corner.at));
    try_goal(viewpoint);
    try_visible_nodes(viewpoint, false);
    add_viewpoint(viewpoint, node_visibility_.reach_from(viewpoint.at));
}

// Tries every way on from a node that keeps the path taut.
void Search::expand(const Candidate& candidate) {
    const std::uint32_t end = candidate.state % 2;
    const std::uint32_t node = candidate.state / 2;
    context_->charge(ticks_for::expansion);
    if (node >= first_added_) return expand_added_node(candidate);
    // A path that has walked to a link's end would gain nothing by walking on from there, except
    // where it may bend in the open: on a manual network, or over terrain.
    if (network_->nodes[node].kind == NodeKind::link_end && candidate.edge != link_edge &&
        !network_->is_manual && !is_weighted_)
        return try_link(candidate);

    Edge arrival;
    Vertex corner;
    if (candidate.edge < link_edge) {
        arrival = network_->edges[candidate.edge];
    } else {
        corner = network_->vertex_of(profile_->mesh, node);
        const Point back = point_of(candidate.parent, end) - corner.at;
        arrival = {.to = port_of(node, wedge_of(corner, back)),
                   .arrival_angle = pseudo_angle_of(corner, back)};
    }
    const std::uint32_t port = network_->exit_port(arrival.to);
    PortEdges edges = request_.among_obstacles ? plain_edges_->at(port) : edges_of(*network_, port);
    if (!is_free(network_->nodes[node].kind))
        edges.edges = edges.edges.first(taut_count(edges.edges, arrival.arrival_angle));
    context_->charge(ticks_for::edge * edges.edges.size());
    if (request_.among_obstacles) {
        try_edges(candidate, edges, none);
        add_viewpoint(viewpoint_at(corner, node, point_of(candidate.parent, end), port % 2),
                      reach_of_port(port, corner));
    } else if (network_->labels.empty() ||
               (node < network_->first_core_node && profile_->overlay.borders.empty())) {
        offer_edges(candidate, network_->first_edges[port], count_of(edges.edges));
    } else {
        try_edges(candidate, edges, network_->first_edges[port]);
    }
    if (network_->nodes[node].kind == NodeKind::link_end) try_link(candidate);
}

// The main loop serves whichever of the two queues has the lower key. It ends when neither has one
// below the cost of the best path.
SearchOutcome Search::advance(const QueryContext& context, Ticks until) {
    context_ = &context;
    while (!is_finished_) {
        if (has_overflowed_) return SearchOutcome::out_of_work;
        if (context.ticks() >= until) return SearchOutcome::running;
        if (offered_count_ < active_.all().size() || thinned_count_ > 0) {
            catch_up_with_obstacles();
            continue;
        }
        const float node_key = frontier_.min_key();
        last_key_ = std::min(node_key, lazy_legs_.min_key());
        if (last_key_ >= frontier_.shortest()) break;
        if (lazy_legs_.min_key() < node_key) {
            test(lazy_legs_.pop());
            continue;
        }
        if (expansions_left_-- == 0) has_overflowed_ = true;
        expand(frontier_.pop());
    }
    return frontier_.meeting_node() == none ? SearchOutcome::unreachable : SearchOutcome::found;
}

void Search::begin(const QueryContext& context, const SearchRequest& request) {
    const QueryFilter& filter = context.filter;
    context_ = &context;
    request_ = request;
    is_weighted_ = filter.is_weighted() && !request.ignores_terrain;
    heeds_doors_ =
        context.gates.any_is_closed() && !request.ignores_gates && !profile_->overlay.doors.empty();
    min_rate_ = filter.min_rate;
    if (is_weighted_) std::ranges::copy(filter.rates, rates_.begin());
    rates_[mixed_terrain] = min_rate_;
    scales_ = is_weighted_ ? filter.scales : filter.uniform_scales;
    anchor_rate_ = scales_.landmarks * (1 + request.slack);
    frontier_.reset(request.among_obstacles ? 0 : network_->first_core_node);
    lazy_legs_.clear();
    active_.clear();
    added_count_ = 1 + 2 * steiner_points_per_end;
    viewpoint_count_ = thinned_count_ = offered_count_ = 0;
    expansions_left_ = max_expansions_per_node * path_.size();
    has_overflowed_ = has_left_start_ = false;
    ends_[from_start].at = request.from;
    retarget(context, request.to, request.max_cost);
}

void Search::retarget(const QueryContext& context, Location to, double max_cost) {
    context_ = &context;
    request_.to = ends_[from_goal].at = to;
    request_.max_cost = max_cost;
    last_key_ = 0;
    frontier_.forget_goal(
        goal_node(),
        {goal_node() + 1, goal_node() + 1 + (is_weighted_ ? steiner_points_per_end : 0)}, max_cost);
    added(goal_node()) = {{to}};
    is_finished_ = try_straight_line();
    if (is_finished_) return;
    if (!has_left_start_) {
        // The seeds of each end need the heuristic that the other end's seeds give.
        find_seeds(from_start);
        find_seeds(from_goal);
        leave_start();
        return offer_seeds(from_goal);
    }
    find_seeds(from_goal);
    for (ActiveObstacle& active : active_.all()) update_bounds(active);
    context.charge(ticks_for::edge * frontier_.rekey([&](const Candidate& candidate) {
        return static_cast<float>(candidate.cost + bound_from(candidate.state / 2, from_start));
    }));
    lazy_legs_.rekey([&](const LazyLeg& leg) -> std::optional<float> {
        const bool is_to_old_goal =
            leg.obstacle == none && leg.to - goal_node() <= steiner_points_per_end;
        if (leg.end == from_goal || is_to_old_goal) return std::nullopt;
        return static_cast<float>(leg.cost + bound_from(leg));
    });
    offer_seeds(from_goal);
    try_goal_from_start();
    for (const Viewpoint& viewpoint : viewpoints()) {
        if (viewpoint.node != none && viewpoint.node > goal_node() + 2 * steiner_points_per_end)
            try_goal(viewpoint);
    }
}

} // namespace taut
