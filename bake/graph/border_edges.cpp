#include "bake/graph/border_edges.hpp"

#include "bake/graph/parallel_visibility.hpp"

namespace taut::bake {
namespace {

// A node that sees no more border nodes than this keeps an edge to each.
constexpr std::size_t max_unthinned_count = 64;
// How many cones divide the directions round a node. More give straighter routes but more edges.
constexpr std::size_t cone_count = 32;
// A border counts as straight at a node if the cosine of the angle between its two directions is
// below this, which allows a bend of about 8 degrees.
constexpr double straight_border_cosine = -0.99;

// The cone that a non-zero direction lies in. A pseudo-angle, which goes up by 4 in a full turn,
// takes the place of the angle. The cones are thus equal on a diamond rather than on a circle,
// which is near enough.
std::size_t cone_of(Point ray) {
    const double y_fraction = ray.y / (std::abs(1.0 * ray.x) + std::abs(1.0 * ray.y));
    const double pseudo_angle = ray.x >= 0 ? 4 + y_fraction : 2 - y_fraction;
    // Counting in half cones rounds to the nearest cone, so each axis runs down the middle of one.
    return static_cast<std::size_t>(pseudo_angle * (static_cast<double>(cone_count) / 2) + 1) / 2 %
           cone_count;
}

bool is_on_straight_border(const ExtraNode& node) {
    return dot(normalized(to_vec(node.ahead)), normalized(to_vec(node.behind))) <
           straight_border_cosine;
}

// Whether a line touches a bend of a border without crossing it. Paths that wrap round dear patches
// go from one such place to the next, so those edges are all kept.
bool wraps_round(const ExtraNode& node, Point ray) {
    return !is_on_straight_border(node) &&
           is_tangent({node.at.point, node.ahead, node.behind}, ray);
}

// What one cone has come to so far, going outwards.
struct YaoCone {
    bool has_corner = false;
    // Paths wrap round the bends of a border, so a node on a straight part must not displace a node
    // at a bend.
    bool has_straight_node = false;
    bool has_bend_node = false;
};

} // namespace

BorderNeighbours choose_border_neighbours(const ProfileData& profile, std::uint32_t origin,
                                          std::span<const std::uint32_t> visible) {
    const Network& network = profile.network;
    const ExtraNode& here = network.extra_node(origin);
    std::vector<std::pair<std::int64_t, std::uint32_t>> by_distance;
    std::size_t border_count = 0;
    for (const std::uint32_t node : visible) {
        const Point ray = network.nodes[node].at - here.at.point;
        if (node != origin) by_distance.emplace_back(dot(ray, ray), node);
        border_count += static_cast<std::size_t>(network.nodes[node].kind == NodeKind::border);
    }
    std::ranges::sort(by_distance);
    BorderNeighbours neighbours;
    std::array<YaoCone, cone_count> cones;
    for (const auto& [squared_length, node] : by_distance) {
        const Point ray = network.nodes[node].at - here.at.point;
        YaoCone unbounded;
        YaoCone& cone =
            ray == Point{} || border_count <= max_unthinned_count ? unbounded : cones[cone_of(ray)];
        cone.has_corner = cone.has_corner || !is_free(network.nodes[node].kind);
        if (network.nodes[node].kind != NodeKind::border) continue;
        const ExtraNode& there = network.extra_node(node);
        bool& is_taken = is_on_straight_border(there) ? cone.has_straight_node : cone.has_bend_node;
        if (is_taken && !cone.has_corner && !(wraps_round(here, ray) && wraps_round(there, ray))) {
            neighbours.is_thinned = true;
            continue;
        }
        const EdgeLabels labels = label_edge(profile, origin, node);
        if (labels[0].use == EdgeUse::never || !has_line_of_sight(profile.mesh, here.at, there.at))
            continue;
        neighbours.kept.emplace_back(node, labels);
        is_taken = is_taken || labels[0].gate == none;
    }
    return neighbours;
}

} // namespace taut::bake
