#include "map/node_visibility.hpp"

namespace taut {
namespace {

// A triangle with up to this many border items has them all tested, which is quicker than
// descending the box tree.
constexpr std::uint32_t max_scanned_items = 48;

} // namespace

NodeVisibility::NodeVisibility(const Mesh& mesh, const Network& network, const BorderIndex& borders,
                               Arena& arena)
    : mesh_(&mesh), network_(&network), borders_(&borders), visibility_(mesh, arena),
      seen_(arena.allocate<std::uint32_t>(visibility_.capacity() + network.extra_nodes.size() + 2)),
      is_listed_(arena.allocate<bool>(network.extra_nodes.empty() ? 0 : network.nodes.size())) {}

void NodeVisibility::add_if_in_cone(std::uint32_t node, Point at, Point right, Point left) {
    const Point ray = at - eye_;
    if ((cross(right, ray) | cross(ray, left)) < 0 || std::exchange(is_listed_[node], true)) return;
    seen_[count_++] = node;
}

void NodeVisibility::look_at_items(const ConeView& view, IndexRange items) {
    steps_ += items.end - items.first;
    for (std::uint32_t i = items.first; i < items.end; ++i) {
        const BorderItem& item = borders_->items.items[i];
        if (item.node != none)
            add_if_in_cone(item.node, item.from, view.right, view.left);
        else
            depths_.add_occluder(to_vec(item.from - eye_), to_vec(item.to - eye_), view.arc);
    }
}

// Descends one group of the box tree. Nearer boxes come first, so that they can hide the others.
void NodeVisibility::look_in_boxes(const ConeView& view, std::uint32_t level, std::uint32_t index) {
    if (level == 0) {
        return look_at_items(view, {std::max(lane_count * index, view.items.first),
                                    std::min(lane_count * (index + 1), view.items.end)});
    }
    const BoxGroup& group = borders_->boxes.levels[level][index];
    const auto low_of = [&](std::uint32_t i) { return group.low_of(i) - to_vec(eye_); };
    const auto high_of = [&](std::uint32_t i) { return group.high_of(i) - to_vec(eye_); };
    std::array<std::pair<double, std::uint32_t>, lane_count> boxes;
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < lane_count; ++i) {
        if (!covers_any_of(view.items, level, lane_count * index + i)) continue;
        const std::pair box(std::max({low_of(i).x, -high_of(i).x, low_of(i).y, -high_of(i).y}), i);
        std::size_t place = count++;
        for (; place > 0 && box.first < boxes[place - 1].first; --place)
            boxes[place] = boxes[place - 1];
        boxes[place] = box;
    }
    steps_ += 4 * static_cast<std::uint32_t>(count);
    for (const auto& [depth, i] : std::span(boxes).first(count)) {
        if (!depths_.hides(low_of(i), high_of(i), view.arc))
            look_in_boxes(view, level - 1, lane_count * index + i);
    }
}

void NodeVisibility::on_triangle_seen(std::uint32_t triangle, Point right, Point left) {
    if (!network_->extra_nodes_in.items.empty()) {
        for (const std::uint32_t node : network_->extra_nodes_in[triangle])
            add_if_in_cone(node, network_->nodes[node].at, right, left);
    }
    if (!stops_at_borders_) return;
    const IndexRange items{borders_->items.starts[triangle], borders_->items.starts[triangle + 1]};
    if (items.first == items.end) return;
    const ConeView view{right, left,
                        right == Point{} || left == Point{}
                            ? DepthRing::Arc{}
                            : DepthRing::arc_between(to_vec(right), to_vec(left)),
                        items};
    if (items.end - items.first <= max_scanned_items)
        look_at_items(view, items);
    else
        look_in_boxes(view, borders_->boxes.top, 0);
}

ConeObserver* NodeVisibility::begin_query(Location eye, Sight sight) {
    eye_ = eye.point;
    count_ = steps_ = 0;
    stops_at_borders_ = sight == Sight::up_to_borders && !borders_->empty();
    if (stops_at_borders_) depths_.clear();
    return stops_at_borders_ || !network_->extra_nodes_in.items.empty() ? this : nullptr;
}

std::span<const std::uint32_t>
NodeVisibility::finish_query(std::span<const std::uint32_t> vertices) {
    // So far `seen_` holds only extra nodes. Clear their flags, ready for the next query.
    for (const std::uint32_t node : seen_.first(count_)) is_listed_[node] = false;
    std::size_t count = count_;
    for (const std::uint32_t vertex : vertices) {
        // The node is always written and then kept or not, which avoids an unpredictable branch.
        seen_[count] = network_->vertex_nodes[vertex];
        count += static_cast<std::size_t>(seen_[count] != none);
    }
    if (stops_at_borders_) {
        steps_ += static_cast<std::uint32_t>(count);
        const auto hidden = std::ranges::remove_if(seen_.first(count), [&](std::uint32_t node) {
            return depths_.hides(to_vec(network_->nodes[node].at - eye_));
        });
        count -= hidden.size();
    }
    count_ = count;
    return seen_.first(count_);
}

std::span<const std::uint32_t> NodeVisibility::visible_from(Location eye, Sight sight,
                                                            const SightLimits& limits) {
    finish_query(visibility_.visible_from(eye, begin_query(eye, sight), limits));
    // `Visibility` does not report a vertex that the eye is on, so add that corner here.
    const Triangle& eye_triangle = mesh_->triangles[eye.triangle];
    const std::uint32_t i = corner_at(eye_triangle, eye.point);
    if (i != none && network_->vertex_nodes[eye_triangle.vertex[i]] != none)
        seen_[count_++] = network_->vertex_nodes[eye_triangle.vertex[i]];
    return seen_.first(count_);
}

std::span<const std::uint32_t> NodeVisibility::visible_between(Location eye, Point right,
                                                               Point left, Sight sight,
                                                               const SightLimits& limits) {
    return finish_query(
        visibility_.visible_between(eye, right, left, begin_query(eye, sight), limits));
}

} // namespace taut
