// How obstacles join the search. No edges to them are stored. A leg to an obstacle's corner is
// found from a viewpoint by geometry alone, and the legs from a corner by a visibility query.

#include "search/search.hpp"

#include "mesh/raycast.hpp"

namespace taut {
namespace {

// The fraction by which rounding may put a true cost below its lower bound.
constexpr double lower_bound_tolerance = 1e-6;
// The most borders beside an obstacle that get nodes, and how near they must be, in its radii.
constexpr int max_borders_beside = 4;
constexpr double border_reach_in_radii = 3;

} // namespace

// Returns `none` if there is no room.
std::uint32_t Search::add_node(const AddedNode& node) {
    has_overflowed_ = has_overflowed_ || added_count_ == added_.size();
    if (has_overflowed_) return none;
    added_[added_count_] = node;
    return first_added_ + added_count_++;
}

// Returns `none` if no path has reached that corner. If the obstacle may stand on two floors, the
// corner is told apart by `triangle`, and without one it counts as not reached.
std::uint32_t Search::node_at_corner(std::uint32_t obstacle, std::uint32_t corner,
                                     std::uint32_t triangle) const {
    const ActiveObstacle& active = active_.all()[obstacle];
    const auto is_wanted = [&](const AddedNode& node) {
        return node.corner == corner &&
               (!active.has_two_floors ||
                (triangle != none && is_same_place(profile_->mesh, triangle, node.place.at)));
    };
    std::uint32_t node = active.first_corner;
    while (node != none && !is_wanted(added(node))) node = added(node).next_corner;
    return node;
}

void Search::update_bounds(ActiveObstacle& active) const {
    if (active.obstacle == nullptr) return;
    active.to_goal = bounds_for(*active.obstacle, ends_[from_goal].heuristic, anchor_rate_);
    if (!is_weighted_)
        active.to_start = bounds_for(*active.obstacle, ends_[from_start].heuristic, anchor_rate_);
}

// Adds an obstacle that a leg has hit. The main loop offers it to the viewpoints.
void Search::activate(const Obstacle& obstacle) {
    if (active_.has(obstacle)) return;
    has_overflowed_ = has_overflowed_ || active_.full();
    if (has_overflowed_) return;
    context_->charge(ticks_for::expansion + ticks_for::edge * obstacle.outline.size());
    ActiveObstacle& active = active_.add(obstacle);
    active.has_two_floors = may_hold_two_floors(profile_->mesh, obstacle.floor_plane);
    update_bounds(active);
}

// An obstacle may cover the nodes on a border, or stand nearer to it than they are to each other.
// So a node is added wherever a border runs into the obstacle, and where one passes nearest to it.
void Search::add_free_nodes(std::uint32_t index) {
    const Obstacle& obstacle = *active_.all()[index].obstacle;
    const MarkOverlay& overlay = profile_->overlay;
    const std::uint32_t first = first_added_ + added_count_;
    for_each_border_end(profile_->mesh, overlay, obstacle, [&](Location at, Point back) {
        context_->charge(ticks_for::snap);
        add_node({{at, back}, index});
    });
    int borders_left = max_borders_beside;
    const double reach = border_reach_in_radii * obstacle.bounding_radius;
    double squared_reach = reach * reach;
    auto add_nearest_point = [&](std::uint32_t number) {
        const auto [from, to] = overlay.borders[number];
        const Point foot =
            to_point(nearest_on_segment(to_vec(from.point), to_vec(to), obstacle.centre));
        if (foot == from.point || foot == to || distance(to_vec(foot), obstacle.centre) > reach)
            return;
        context_->charge(ticks_for::snap);
        const Location at = slide(profile_->mesh, from, foot);
        if (!outline_contains(obstacle.outline, at.point))
            add_node({{at, to - at.point, from.point - at.point}, index});
        // A negative reach ends the visit.
        if (--borders_left == 0) squared_reach = -1;
    };
    visit_near(overlay.border_boxes, obstacle.centre, {0, count_of(overlay.borders)}, squared_reach,
               add_nearest_point, overlay.border_boxes.top);
    active_.all()[index].free_nodes = {first, first_added_ + added_count_};
}

// The heuristic at the end of a leg of the search from the start.
double Search::bound_from(const LazyLeg& leg) const {
    if (leg.obstacle == none) return bound_from(leg.to, from_start);
    const ActiveObstacle& active = active_.all()[leg.obstacle];
    if (active.obstacle == nullptr) return 0;
    return bound_from_corner(*active.obstacle, leg.to, active.to_goal, ends_[from_goal].heuristic,
                             anchor_rate_);
}

// How far can be seen from a port, anywhere in its wedge. The walls never change, so that is worked
// out only once. Its work is not counted, or a query's work would depend on those before it.
double Search::reach_of_port(std::uint32_t port, const Vertex& corner) {
    // The floats that are kept are rounded up by more than they can round down.
    constexpr double rounding_margin = 1.001;
    if (port_reaches_[port] == 0) {
        const Location eye = location_of(corner);
        if (corner.ahead == Point{})
            node_visibility_.visible_from(eye, Sight::through_borders);
        else if (port % 2 == 0)
            node_visibility_.visible_between(eye, corner.ahead, Point{} - corner.behind,
                                             Sight::through_borders);
        else
            node_visibility_.visible_between(eye, Point{} - corner.ahead, corner.behind,
                                             Sight::through_borders);
        port_reaches_[port] =
            static_cast<float>(node_visibility_.reach_from(eye) * rounding_margin);
    }
    return port_reaches_[port];
}

// Records an expanded node, so that obstacles that join later can be tried from it, and tries those
// that have joined already.
void Search::add_viewpoint(const Viewpoint& viewpoint, double reach) {
    std::uint32_t& index = viewpoint_of_[viewpoint.node == none ? goal_node() : viewpoint.node];
    if (index >= viewpoint_count_ || viewpoints_[index].node != viewpoint.node)
        index = viewpoint_count_++;
    viewpoints_[index] = viewpoint;
    wedges_[index] = {to_vec(viewpoint.at.point), normalized(to_vec(viewpoint.right)),
                      normalized(to_vec(viewpoint.left)), cost_at(viewpoint.node, from_start),
                      static_cast<float>(reach)};
    context_->charge(offered_count_ / 2);
    for (std::uint32_t obstacle = 0; obstacle < offered_count_; ++obstacle)
        try_obstacle(index, obstacle);
}

// Tries an obstacle's nodes from a viewpoint, unless its bounds rule them all out.
inline void Search::try_obstacle(std::uint32_t viewpoint, std::uint32_t index) {
    const Wedge& wedge = wedges_[viewpoint];
    const ActiveObstacle& active = active_.all()[index];
    const bool has_free_nodes = active.free_nodes.first != active.free_nodes.end;
    const double radius = active.circle.radius * (has_free_nodes ? border_reach_in_radii : 1);
    const Vec2 offset = active.circle.centre - wedge.eye;
    // Nearly every call ends at one of these two tests. The bitwise OR makes them one branch.
    const double reach = wedge.reach + radius;
    if ((static_cast<int>(dot(offset, offset) > reach * reach) |
         static_cast<int>(std::min(cross(wedge.right, offset), cross(offset, wedge.left)) <
                          -radius)) != 0)
        return;
    const double cost = wedge.cost + length(offset) * min_rate_;
    const double leeway = radius * min_rate_;
    // Skip an obstacle that cannot lead to a better path, or that could be reached so cheaply only
    // through a wall.
    if (cost - leeway + (has_free_nodes ? 0 : active.to_goal.least) >= key_limit() ||
        cost + leeway < active.to_start.least || active.obstacle == nullptr)
        return;
    try_obstacle_nodes(viewpoints_[viewpoint], wedge.cost, index);
}

// Tries legs to an obstacle's free nodes, and to those of its corners that they meet at a tangent.
// A corner that lies inside another obstacle needs no test of its own, because every leg to it is
// blocked.
void Search::try_obstacle_nodes(const Viewpoint& from, double cost, std::uint32_t index) {
    const ActiveObstacle& active = active_.all()[index];
    const Outline outline = active.obstacle->outline;
    context_->charge(ticks_for::edge + outline.size());
    const auto leg_to = [&](Point at, std::uint32_t to, std::uint32_t obstacle) {
        return LazyLeg{cost + distance(from.at.point, at) * min_rate_,
                       from.node,
                       to,
                       obstacle,
                       none,
                       from_start,
                       true,
                       true,
                       !is_weighted_};
    };
    for (std::uint32_t node = active.free_nodes.first; node < active.free_nodes.end; ++node) {
        const LazyLeg leg = leg_to(added(node).place.at.point, node, none);
        if (node != from.node && from.faces(added(node).place.at.point) &&
            frontier_.improves(2 * node + from_start, leg.cost))
            defer(leg, bound_from(leg));
    }
    for (std::uint32_t i = 0; i < outline.size(); ++i) {
        const Vertex corner = vertex_of(outline, i);
        // A shortest path never bends at a concave or straight point of the outline.
        if (!is_tangent(corner, from.at.point - corner.at) || !from.faces(corner.at) ||
            corner.at == from.at.point || cross(corner.ahead, corner.behind) >= 0)
            continue;
        const LazyLeg leg = leg_to(corner.at, i, index);
        if (const std::uint32_t node = node_at_corner(index, i);
            node != none && !frontier_.improves(2 * node + from_start, leg.cost))
            continue;
        // A cost below the lower bound from the start shows, without a raycast, that the leg goes
        // through a wall.
        if (is_weighted_ ||
            leg.cost >= (1 - lower_bound_tolerance) *
                            bound_from_corner(*active.obstacle, i, active.to_start,
                                              ends_[from_start].heuristic, anchor_rate_))
            defer(leg, bound_from(leg));
    }
}

// Tries the network's nodes that are visible from a viewpoint, without the help of stored edges.
void Search::try_visible_nodes(const Viewpoint& from, bool only_border_nodes) {
    const double so_far = cost_at(from.node, from_start);
    const SightLimits limits{ends_[from_goal].at, false, (key_limit() - so_far) / scales_.line};
    const auto visible =
        from.right == Point{}
            ? node_visibility_.visible_from(from.at, sight(), limits)
            : node_visibility_.visible_between(from.at, from.right, from.left, sight(), limits);
    context_->charge(ticks_for::sight + node_visibility_.steps() +
                     ticks_for::edge * visible.size());
    const double rate = rate_from(from.at);
    for (const std::uint32_t node : visible) {
        const Vertex corner = network_->vertex_of(profile_->mesh, node);
        const Point back = from.at.point - corner.at;
        if (!is_tangent(corner, back) || !from.faces(corner.at) ||
            (back == Point{} && corner.ahead != Point{}) ||
            (only_border_nodes && network_->nodes[node].kind != NodeKind::border))
            continue;
        const double cost = so_far + length(to_vec(back)) * rate;
        if (frontier_.improves(2 * node + from_start, cost)) {
            defer({cost, from.node, node, none, none, from_start, false, true, !is_weighted_},
                  bound_from(node, from_start));
        }
    }
}

// Where a border node sees very many others, the baker keeps edges to only the nearest in each
// direction, and leaves the rest to be reached by way of those. An obstacle can spoil that. So once
// one has come into play at such a node, the node is queued to try all that it sees.
void Search::look_past_thinning(std::uint32_t node) {
    if (node >= first_added_ || network_->nodes[node].kind != NodeKind::border ||
        network_->extra_node(node).mark_ref == 0)
        return;
    const std::uint32_t index = viewpoint_of_[node];
    if (index < viewpoint_count_ && viewpoints_[index].node == node &&
        thinned_count_ < thinned_viewpoints_.size() &&
        !std::exchange(wedges_[index].sees_every_border_node, true))
        thinned_viewpoints_[thinned_count_++] = index;
}

// Does one piece of the work that the latest tests have left: for a thinned node, or for an
// obstacle that has just joined.
void Search::catch_up_with_obstacles() {
    if (thinned_count_ > 0)
        return try_visible_nodes(viewpoints_[thinned_viewpoints_[--thinned_count_]], true);
    const std::uint32_t index = offered_count_++;
    if (active_.all()[index].obstacle == nullptr) return;
    if (is_weighted_ && !network_->is_manual && !profile_->overlay.borders.empty())
        add_free_nodes(index);
    context_->charge(viewpoint_count_ / 2);
    for (std::uint32_t viewpoint = 0; viewpoint < viewpoint_count_; ++viewpoint)
        try_obstacle(viewpoint, index);
}

} // namespace taut
