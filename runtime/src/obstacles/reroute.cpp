#include "obstacles/reroute.hpp"

#include "mesh/walk.hpp"

namespace taut {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
constexpr float not_queued = -1;

std::size_t node_capacity(const ProfileData& level, const WorldOptions& options) {
    if (options.max_obstacles == 0) return 0;
    return level.network.nodes.size() +
           std::size_t{options.max_obstacles} * options.max_obstacle_corners + 1;
}

} // namespace

// The start's rays are zero, and so it faces every way.
bool Reroute::Lookout::faces(Point target) const {
    const Point direction = target - place.point;
    return (cross(right, direction) | cross(direction, left)) >= 0;
}

Reroute::Reroute(const ProfileData& level, const WorldOptions& options, Arena& arena)
    : level_(&level), first_corner_(count_of(level.network.nodes)),
      edges_(options.max_obstacles > 0 ? PlainEdges(level.network, arena) : PlainEdges()),
      sight_(level.mesh, arena), labels_(arena.take<Label>(node_capacity(level, options))),
      lookouts_(arena.take<Lookout>(labels_.size())),
      circles_(arena.take<Circle>(options.max_obstacles)),
      awake_(arena.take<Circle>(options.max_obstacles)),
      open_(arena.take<std::uint64_t>(2 * labels_.size())),
      asleep_(arena.take<std::uint64_t>(options.max_obstacles)) {}

Vertex Reroute::corner_of(std::uint32_t node) const {
    if (node < first_corner_) return level_->mesh.vertices[level_->network.nodes[node].vertex];
    if (node == labels_.size() - 1) return {start_.at, {}, {}};
    const std::uint32_t number = node - first_corner_;
    const Obstacle& obstacle = obstacles_->at(number / obstacles_->stride());
    Vertex corner = vertex_of(obstacles_->outline_of(obstacle), number % obstacles_->stride());
    corner.wall = side_of(obstacles_->footings()[number].triangle, 0);
    return corner;
}

double Reroute::bound_from(const Beacon& end, std::uint32_t node, Point at) const {
    if (node < first_corner_) return end.bound_from(at, level_->network.nodes[node].landmarks);
    const Footing& footing = obstacles_->footings()[node - first_corner_];
    const Anchors& anchors = obstacles_->anchors_of((node - first_corner_) / obstacles_->stride());
    return end.bound_from(at, anchors[footing.anchor], footing.slack);
}

// By more than rounding, or a row of crates would be searched over and over.
bool Reroute::improves(std::uint32_t node, double cost) const {
    return labels_[node].stamp != stamp_ || cost < labels_[node].cost * (1 - 1e-13);
}

// Takes a leg that no wall is in the way of, if no obstacle is either.
void Reroute::arrive(const Lookout& from, std::uint32_t node, Point at) {
    double cost = labels_[from.node].cost + distance(from.place.point, at);
    if (!improves(node, cost)) return;
    const double rest = bound_from(goal_, node, at);
    if (cost + rest >= best_) return;
    const Passage passage = obstacles_->passage(from.place, at);
    cost += passage.toll;
    if (passage.blocked || !improves(node, cost)) return;

    Label& label = labels_[node];
    if (label.stamp != stamp_) label = {0, not_queued, stamp_, none, none, label.goal_stamp};
    label.cost = cost;
    label.parent = from.node;
    const auto key = static_cast<float>(cost + rest);
    if (key == label.key) return;
    if (open_.full())
        open_.keep_only(
            [&](OpenList::Entry entry) { return labels_[entry.item].key == entry.key; });
    label.key = key;
    open_.push({key, node});
}

void Reroute::try_goal(const Lookout& from) {
    const double cost = labels_[from.node].cost + distance(from.place.point, goal_.at);
    if (cost >= best_ || !from.faces(goal_.at)) return;
    const bool in_sight = from.node < first_corner_
                              ? labels_[from.node].goal_stamp == stamp_
                              : is_in_sight(level_->mesh, from.place, goal_place_);
    if (!in_sight) return;
    const Passage passage = obstacles_->passage(from.place, goal_.at);
    if (passage.blocked || cost + passage.toll >= best_) return;
    best_ = cost + passage.toll;
    last_bend_ = from.node;
}

void Reroute::try_seen(const Lookout& from, std::span<const std::uint32_t> seen) {
    for (const std::uint32_t vertex : seen) {
        const Vertex& corner = level_->mesh.vertices[vertex];
        if (is_corner(corner) && grazes(corner, from.place.point - corner.at) &&
            from.faces(corner.at)) {
            arrive(from, level_->network.vertex_nodes[vertex], corner.at);
        }
    }
}

// A corner that lies inside another obstacle needs no test of its own: no leg gets there.
void Reroute::try_corners(const Lookout& from, const Obstacle& obstacle) {
    const Outline outline = obstacles_->outline_of(obstacle);
    const std::uint32_t first = obstacle.id.slot * obstacles_->stride();
    for (std::uint32_t i = 0; i < outline.size(); ++i) {
        const Location place{outline[i], obstacles_->footings()[first + i].triangle};
        if (!from.faces(place.point) || place.triangle == none || place.point == from.place.point ||
            !grazes(vertex_of(outline, i), from.place.point - place.point)) {
            continue;
        }
        const std::uint32_t node = first_corner_ + first + i;
        const double cost = labels_[from.node].cost + distance(from.place.point, place.point);
        // The walk comes last, as it is slow. A way shorter than any can be must go through a wall.
        if (improves(node, cost) && cost + bound_from(goal_, node, place.point) < best_ &&
            cost >= bound_from(start_, node, place.point) * (1 - 1e-9) &&
            is_in_sight(level_->mesh, from.place, place))
            arrive(from, node, place.point);
    }
}

void Reroute::try_obstacles(const Lookout& from, std::span<const Circle> circles) {
    const Vec2 eye = to_vec(from.place.point);
    for (const Circle& circle : circles) {
        const Vec2 offset = circle.centre - eye;
        if (std::min(cross(from.right_unit, offset), cross(offset, from.left_unit)) <
            -circle.radius)
            continue;
        const double cost = labels_[from.node].cost + length(offset);
        if (cost - circle.radius + circle.to_goal >= best_ ||
            cost + circle.radius < circle.from_start)
            continue;
        try_corners(from, obstacles_->at(circle.slot));
    }
}

// A sleeper's first key is by straight lines. It gets a better one, by landmarks, before it wakes.
void Reroute::stir(OpenList::Entry sleeper) {
    const Obstacle& obstacle = obstacles_->at(sleeper.item / 2);
    if (sleeper.item % 2 == 1) {
        const Circle& circle = awake_[awake_count_++] = circles_[obstacle.id.slot];
        for (const Lookout& from : lookouts_.first(lookout_count_))
            try_obstacles(from, {&circle, 1});
        return;
    }
    const Outline outline = obstacles_->outline_of(obstacle);
    const std::uint32_t first = obstacle.id.slot * obstacles_->stride();
    Circle& circle = circles_[obstacle.id.slot] = {obstacle.centre, obstacle.reach, never, never,
                                                   obstacle.id.slot};
    double least = never;
    for (std::uint32_t i = 0; i < outline.size(); ++i) {
        if (obstacles_->footings()[first + i].triangle == none) continue;
        const std::uint32_t node = first_corner_ + first + i;
        const double before = bound_from(start_, node, outline[i]);
        const double rest = bound_from(goal_, node, outline[i]);
        circle.from_start = std::min(circle.from_start, before);
        circle.to_goal = std::min(circle.to_goal, rest);
        least = std::min(least, before + rest);
    }
    if (least < best_) asleep_.push({static_cast<float>(least), sleeper.item + 1});
}

void Reroute::expand(std::uint32_t node) {
    Label& label = labels_[node];
    label.key = not_queued;
    const Vertex corner = corner_of(node);
    const Point parent = lookouts_[labels_[label.parent].lookout].place.point;
    const Point onward = corner.at - parent;
    const std::uint32_t wedge = 1 - wedge_of(corner, parent - corner.at);
    if (label.lookout == none) label.lookout = lookout_count_++;
    const Point right = wedge == 0 ? corner.ahead : onward;
    const Point left = wedge == 0 ? onward : corner.behind;
    const Lookout& from = lookouts_[label.lookout] = {
        location_of(corner), right, left, unit(to_vec(right)), unit(to_vec(left)), node};
    try_goal(from);
    if (node < first_corner_) {
        const Splay arrival = splay_of(corner, parent - corner.at);
        for (const auto& [next, leaves] : edges_.at(port_of(node, wedge))) {
            if (!is_taut(arrival, leaves)) break;
            arrive(from, next, level_->network.nodes[next].at);
        }
    } else {
        try_seen(from, sight_.between(from.place, from.right, from.left));
    }
    try_obstacles(from, awake_.first(awake_count_));
}

void Reroute::begin(Location from, Location to, double longest) {
    if (++stamp_ == 0) {
        std::ranges::fill(labels_, Label{});
        stamp_ = 1;
    }
    open_.clear();
    asleep_.clear();
    awake_count_ = 0;
    best_ = longest;
    last_bend_ = none;
    for (const Obstacle& obstacle : obstacles_->all()) {
        if (!obstacle.shapes_paths()) continue;
        const double by_centre = distance(to_vec(from.point), obstacle.centre) +
                                 distance(obstacle.centre, to_vec(to.point));
        const double least = std::max(0.0, by_centre - 2 * obstacle.reach);
        if (least < best_) asleep_.push({static_cast<float>(least), 2 * obstacle.id.slot});
    }

    auto seen = sight_.all_from(to);
    goal_place_ = to;
    goal_ = {to.point, landmarks_at(*level_, to, seen), level_->network.landmark_step};
    for (const std::uint32_t vertex : seen) {
        if (const std::uint32_t node = level_->network.vertex_nodes[vertex]; node != none)
            labels_[node].goal_stamp = stamp_;
    }
    seen = sight_.all_from(from);
    start_ = {from.point, landmarks_at(*level_, from, seen), level_->network.landmark_step};
    labels_.back() = {0, not_queued, stamp_, none, 0};
    lookouts_[0] = {from, {}, {}, {}, {}, count_of(labels_) - 1};
    lookout_count_ = 1;
    try_goal(lookouts_[0]);
    try_seen(lookouts_[0], seen);
}

// Most obstacles add little to a path, and knowing that spares most of the work. So it looks for a
// path that is only slightly longer, then for a longer one, and only then for any.
Route Reroute::run(const Obstacles& obstacles, Location from, Location to, double bare_length,
                   std::uint32_t work_limit) {
    obstacles_ = &obstacles;
    Route route;
    for (const double longest : {bare_length * 1.02, bare_length * 1.25, never}) {
        const std::uint32_t spent = route.work;
        begin(from, to, longest);
        route = search(work_limit - spent);
        route.work += spent;
        if (route.outcome != Outcome::unreachable) break;
    }
    return route;
}

Route Reroute::search(std::uint32_t work_limit) {
    const std::uint64_t limit =
        std::min<std::uint64_t>(work_limit, most_expansions_per_node * labels_.size());
    std::uint32_t work = 0;
    while (true) {
        const double key = open_.empty() ? never : open_.top().key;
        if (!asleep_.empty() && asleep_.top().key <= std::min(key, best_)) {
            stir(asleep_.pop());
            continue;
        }
        if (key >= best_) break;
        const OpenList::Entry entry = open_.pop();
        if (entry.key != labels_[entry.item].key) continue;
        if (work == limit) return {Outcome::out_of_work, 0, work};
        ++work;
        expand(entry.item);
    }
    return last_bend_ == none ? Route{Outcome::unreachable, 0, work}
                              : Route{Outcome::found, best_, work};
}

std::size_t Reroute::list_bends(std::span<Location> bends) const {
    std::size_t count = 0;
    Point next = goal_.at;
    for (std::uint32_t node = last_bend_; labels_[node].parent != none;
         node = labels_[node].parent) {
        const Location here = location_of(corner_of(node));
        if (turn(corner_of(labels_[node].parent).at, here.point, next) != 0) bends[count++] = here;
        next = here.point;
    }
    return count;
}

bool Reroute::can_reach(Location place) const {
    return std::ranges::any_of(lookouts_.first(lookout_count_), [&](const Lookout& from) {
        return from.faces(place.point) && is_in_sight(level_->mesh, from.place, place) &&
               !obstacles_->passage(from.place, place.point).blocked;
    });
}

} // namespace taut
