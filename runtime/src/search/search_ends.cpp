// How the search joins its start and its goal to the network.

#include "search/search.hpp"

#include "mesh/raycast.hpp"

namespace taut {
namespace {

// An end gets Steiner points on a border if the baked nodes could add more than this fraction to
// the trip. The promise is 1%, and each end has several borders to choose from.
constexpr double max_sampling_error = 0.002;
// Where the points go along the border, as multiples of the end's distance from it. The paths
// through them meet the border at angles about 20 degrees apart.
constexpr std::array steiner_offsets{0.0, 0.35, -0.35, 0.85, -0.85, 1.8, -1.8};
// If the end is far from the border, they are spread over no more than the nodes' spacing.
constexpr double max_steiner_unit_in_spacings = 0.5;
// Beyond this many spacings, a place reaches the end well enough by way of the baked nodes.
constexpr double steiner_reach_in_spacings = 8;
// A point this many grid units from a border is clear of it, and of the rounding of its nodes.
constexpr double clear_of_border = 64;

// The straight line is taken at once if it costs no more than this fraction over the lower bound.
constexpr double straight_line_tolerance = 1e-9;

} // namespace

// Returns true if no search is needed, because the straight line is clear and nothing can beat it.
bool Search::try_straight_line() {
    const Location from = ends_[from_start].at;
    const Location to = ends_[from_goal].at;
    if (scales_.line < min_rate_) return false; // Some link is quicker than walking.
    const double least = distance(from.point, to.point) * min_rate_;
    if (!context_->has_line_of_sight(from, to) ||
        (heeds_doors_ && context_->crosses_shut_door(from, to.point)) ||
        (request_.among_obstacles &&
         context_->any_obstacle_entered(from, to.point, [](const Obstacle&) { return true; })) ||
        (is_weighted_ &&
         context_->terrain_cost(from, to, least * (1 + straight_line_tolerance)).cost ==
             impassable))
        return false;
    frontier_.set_label({least, 0, 2 * goal_node() + from_start});
    return true;
}

// Lists the legs between an end and the network, and builds the heuristic towards that end.
void Search::find_seeds(std::uint32_t end) {
    End& here = ends_[end];
    const Location other_end = ends_[end ^ 1U].at;
    // A dead end may hold a link or a cheap terrain, or be the way round a door or an obstacle.
    const bool skips_dead_ends =
        network_->extra_nodes.empty() && !request_.among_obstacles && !request_.keeps_tree;
    const auto visible = node_visibility_.visible_from(
        here.at, sight(),
        {other_end, skips_dead_ends,
         request_.is_local ? request_.max_cost / scales_.line : infinite_cost});
    context_->charge(ticks_for::sight + node_visibility_.steps() +
                     ticks_for::edge * visible.size());

    const double rate = rate_from(here.at);
    std::size_t count = 0;
    for (const std::uint32_t node : visible) {
        const Vertex corner = network_->vertex_of(profile_->mesh, node);
        const Point back = here.at.point - corner.at;
        // The seed is always written and then kept or not, which avoids an unpredictable branch.
        here.seeds[count].node = node;
        count += static_cast<std::size_t>(is_tangent(corner, back)) &
                 static_cast<std::size_t>(back != Point{} || corner.ahead == Point{});
    }
    Heuristic heuristic(here.at.point, network_->landmark_step, scales_);
    for (Seed& seed : here.seeds.first(count)) {
        const Node& node = network_->nodes[seed.node];
        seed = {distance(node.at, here.at.point) * rate, seed.node};
        heuristic.add_last_leg(node, seed.cost);
    }
    // A path may leave a node for an obstacle's corner, though the node's own shortest way to the
    // end is straight and not tangent. So among obstacles every visible node counts in the bound.
    if (request_.among_obstacles) {
        for (const std::uint32_t node : visible)
            heuristic.add_last_leg(network_->nodes[node],
                                   distance(network_->nodes[node].at, here.at.point) * rate);
    }
    // Distances over terrain are measured by way of sample points, which is too rough for anchors.
    if (request_.among_obstacles && !request_.is_local && !is_weighted_ && has_anchors(*profile_) &&
        !visible.empty())
        heuristic.set_own_steps(landmark_steps_at(*network_, here.at.point, visible));

    here.seed_count = count;
    here.group_count = 0;

    if (is_weighted_ && !network_->is_manual) {
        const double trip =
            request_.keeps_tree ? 0 : distance(here.at.point, other_end.point) * scales_.line;
        std::array<NearBorder, max_near_borders> buffer;
        const double dearest = std::min(context_->filter.max_finite_rate, 4 * rate);
        for (const NearBorder& border : find_near_borders(
                 *profile_, here.at.point, visible, max_sampling_error * trip / dearest, buffer))
            add_steiner_group(end, border);
        for (const Seed& seed : here.seeds.first(here.seed_count).subspan(count))
            heuristic.add_last_leg(network_->nodes[seed.node], seed.cost);
    }
    if (end == from_goal) heuristic.inflate(1 + request_.slack);
    here.heuristic = heuristic;
}

// Puts Steiner points on a border near an end, and labels those that the end can walk straight to.
void Search::add_steiner_group(std::uint32_t end, const NearBorder& border) {
    static_assert(steiner_offsets.size() == steiner_points_per_border);
    End& here = ends_[end];
    const std::uint32_t first =
        goal_node() + 1 + (end == from_goal ? 0 : steiner_points_per_end) +
        steiner_points_per_border * static_cast<std::uint32_t>(here.group_count);
    const double unit = std::min(border.distance, max_steiner_unit_in_spacings * border.spacing);
    IndexRange points{first, first};
    for (const double multiple : steiner_offsets) {
        const double offset = multiple * unit;
        if (offset > border.extents[0] || -offset > border.extents[1] ||
            (multiple != 0 && unit < clear_of_border))
            continue;
        const Location at = slide(profile_->mesh, border.foot,
                                  to_point(to_vec(border.foot.point) + border.direction * offset));
        const LazyLeg leg{
            .to = points.end, .end = static_cast<std::uint8_t>(end), .may_cross_doors = true};
        const auto cost =
            end == from_start ? true_cost_of(leg, here.at, at) : true_cost_of(leg, at, here.at);
        // A leg that starts inside something solid is not stopped by it.
        if (!cost || (heeds_doors_ && context_->crosses_shut_door(here.at, at.point)) ||
            (request_.among_obstacles && context_->is_in_solid(at)))
            continue;
        added(points.end) = {{at, to_point(border.direction * (border.extents[0] - offset)),
                              to_point(border.direction * -(border.extents[1] + offset))}};
        frontier_.set_label({*cost, 0, 2 * points.end++ + end});
    }
    if (points.end == first) return;
    here.groups[here.group_count++] = {points, border.foot,
                                       steiner_reach_in_spacings * border.spacing};
    add_seeds_beyond(end, border, points);
}

// Adds a seed for each node that is on a border or beyond it, from the Steiner point that suits it
// best. The points are close together, so the view from the foot serves them all.
void Search::add_seeds_beyond(std::uint32_t end, const NearBorder& border, IndexRange points) {
    End& here = ends_[end];
    const Vec2 foot = to_vec(border.foot.point);
    const Vec2 normal = left_of(border.direction) *
                        (cross(border.direction, foot - to_vec(here.at.point)) > 0 ? 1 : -1);
    const double border_rate = context_->rate_at(border.foot);
    const double far_rate = context_->rate_at(
        slide(profile_->mesh, border.foot, to_point(foot + normal * clear_of_border)));
    const auto visible = node_visibility_.visible_from(border.foot, sight());
    context_->charge(ticks_for::sight + node_visibility_.steps() +
                     steiner_points_per_border * visible.size());
    for (const std::uint32_t node : visible) {
        const Vertex corner = network_->vertex_of(profile_->mesh, node);
        const double beyond = dot(normal, to_vec(corner.at) - foot);
        // An end that is on the border has every side beyond it.
        if (beyond < -clear_of_border && border.distance > clear_of_border) continue;
        const double rate = beyond > clear_of_border ? far_rate : border_rate;
        Seed best{impassable, node};
        for (std::uint32_t point = points.first; point < points.end; ++point) {
            const Point back = added(point).place.at.point - corner.at;
            const double cost = cost_at(point, end) + length(to_vec(back)) * rate;
            if (cost < best.cost && back != Point{} && is_tangent(corner, back))
                best = {cost, node, point};
        }
        if (best.parent != none && here.seed_count < here.seeds.size())
            here.seeds[here.seed_count++] = best;
    }
}

void Search::offer_seeds(std::uint32_t end) {
    const std::span<const Seed> seeds = ends_[end].seeds.first(ends_[end].seed_count);
    const Heuristic target = ends_[end ^ 1U].heuristic;
    const Node* const nodes = network_->nodes.data();
    if (!is_weighted_ && !heeds_doors_ && !request_.among_obstacles) {
        return frontier_.offer(count_of(seeds), [=](std::uint32_t i) {
            const auto [cost, node, parent] = seeds[i];
            return Candidate{cost, static_cast<float>(cost + target.bound_from(nodes[node])),
                             2 * node + end};
        });
    }
    for (const auto [cost, node, parent] : seeds) {
        defer({cost, parent, node, none, none, static_cast<std::uint8_t>(end), false, true,
               !is_weighted_},
              target.bound_from(nodes[node]));
    }
}

// Tries the legs to the goal and its Steiner points, from a place that is no node of the network.
// The network's nodes meet the goal through its seeds instead.
void Search::try_goal(const Viewpoint& from) {
    const End& goal = ends_[from_goal];
    const double so_far = cost_at(from.node, from_start);
    const auto try_node = [&](std::uint32_t node, double rate) {
        const Point at = added(node).place.at.point;
        if (from.faces(at)) {
            defer({so_far + distance(from.at.point, at) * rate, from.node, node, none, none,
                   from_start, true, true, !is_weighted_},
                  cost_at(node, from_goal));
        }
    };
    try_node(goal_node(), rate_from(from.at));
    for (const SteinerGroup& group : std::span(goal.groups).first(goal.group_count)) {
        const double gap = distance(from.at.point, group.foot.point);
        if (gap > group.reach) continue;
        const double rate = context_->terrain_cost(from.at, group.foot).cost / std::max(gap, 1.0);
        for (std::uint32_t node = group.nodes.first; node < group.nodes.end; ++node)
            try_node(node, rate == impassable ? min_rate_ : rate);
    }
}

void Search::try_goal_from_start() {
    const End& start = ends_[from_start];
    try_goal({start.at, none, {}, {}});
    for (const SteinerGroup& group : std::span(start.groups).first(start.group_count)) {
        if (distance(group.foot.point, ends_[from_goal].at.point) > group.reach) continue;
        for (std::uint32_t node = group.nodes.first; node < group.nodes.end; ++node)
            try_goal({added(node).place.at, node, {}, {}});
    }
}

// Expands the start and its Steiner points.
void Search::leave_start() {
    has_left_start_ = true;
    offer_seeds(from_start);
    try_goal_from_start();
    if (!request_.among_obstacles) return;
    // Obstacles may have joined before there were heuristics to bound them with.
    for (ActiveObstacle& active : active_.all()) update_bounds(active);
    const End& start = ends_[from_start];
    add_viewpoint({start.at, none, {}, {}});
    for (const SteinerGroup& group : std::span(start.groups).first(start.group_count)) {
        for (std::uint32_t node = group.nodes.first; node < group.nodes.end; ++node)
            add_viewpoint({added(node).place.at, node, {}, {}});
    }
}

} // namespace taut
