#include "bake/marks/manual_coverage.hpp"

#include "bake/geometry/convex.hpp"
#include "runtime/internal/mesh.hpp"

#include <cassert>
#include <map>

namespace taut::bake {
namespace {

// Follows triangular expansion from one node after another, and subtracts each cone of sight from
// the triangles that it enters. What remains at the end is seen by no node.
struct UnseenGround final : ConeObserver {
    std::vector<std::vector<ConvexPolygon>> unseen; // Per mesh triangle: the parts not seen so far.
    Vec2 eye;

    void on_triangle_seen(std::uint32_t triangle, Point right, Point left) override {
        const auto left_of_ray = [&](Point ray, double sign) {
            return [normal = left_of(normalized(to_vec(ray))) * sign, this](Place place) {
                return dot(normal, place.xy - eye);
            };
        };
        std::vector<ConvexPolygon> remaining;
        // Keep what lies to the right of the cone and what lies to its left. Zero rays mean that
        // the eye is on this triangle and sees all of it, so the loop then runs over an empty list.
        for (const ConvexPolygon& part : right == Point{} ? remaining : unseen[triangle]) {
            remaining.push_back(clip_to_half_space(part, left_of_ray(right, -1)));
            remaining.push_back(clip_to_half_space(clip_to_half_space(part, left_of_ray(right, 1)),
                                                   left_of_ray(left, 1)));
        }
        // Drop slivers that are no wider than rounding could make them.
        std::erase_if(remaining, [](const ConvexPolygon& part) {
            const Cuboid box = bounding_cuboid(part);
            return part.size() < 3 ||
                   area_of(part) <= border_tolerance * distance(box.low.xy, box.high.xy);
        });
        unseen[triangle] = std::move(remaining);
    }
};

} // namespace

std::vector<BlindSpot> blind_spots(const ProfileData& profile) {
    Arena arena;
    Visibility visibility(profile.mesh, arena);
    if (arena.failed()) throw std::bad_alloc();
    UnseenGround ground;
    for (const Triangle& triangle : profile.mesh.triangles)
        ground.unseen.push_back({convex_of(triangle.corner)});
    for (const ExtraNode& extra_node : profile.network.extra_nodes) {
        ground.eye = to_vec(extra_node.at.point);
        visibility.visible_from(extra_node.at, &ground);
    }
    std::vector<BlindSpot> blind;
    for (std::uint32_t triangle = 0; triangle < ground.unseen.size(); ++triangle) {
        for (const ConvexPolygon& part : ground.unseen[triangle]) {
            for (std::size_t i = 2; i < part.size(); ++i)
                blind.push_back(
                    {triangle,
                     {to_point(part[0].xy), to_point(part[i - 1].xy), to_point(part[i].xy)}});
        }
    }
    return blind;
}

std::vector<BlindPatch> blind_patches(const ProfileData& profile) {
    const std::span<const BlindSpot> blind = profile.overlay.blind_spots;
    if (blind.empty()) return {};
    std::vector<bool> is_blind(profile.mesh.triangles.size());
    for (const BlindSpot& spot : blind) is_blind[spot.triangle] = true;
    std::vector<std::uint32_t> groups(is_blind.size());
    UnionFind unions(groups);
    for (const BlindSpot& spot : blind) {
        for (const std::uint32_t twin : profile.mesh.triangles[spot.triangle].twin) {
            if (twin != none && is_blind[triangle_of(twin)])
                unions.join(spot.triangle, triangle_of(twin));
        }
    }
    // Per group: the patch, and the area of its largest triangle so far.
    std::map<std::uint32_t, std::pair<BlindPatch, double>> found;
    for (const auto& [triangle, corners] : blind) {
        auto& [patch, largest] = found[unions.group_of(triangle)];
        const double area = area_of(convex_of(corners)) * profile.grid.step * profile.grid.step;
        patch.area += area;
        if (area < largest) continue;
        largest = area;
        patch.position =
            profile.position_of({to_point(middle_of(convex_of(corners)).xy), triangle});
    }
    std::vector<BlindPatch> patches;
    patches.reserve(found.size());
    for (const auto& [group, entry] : found) patches.push_back(entry.first);
    std::ranges::stable_sort(patches, std::greater<>(), &BlindPatch::area);
    return patches;
}

std::vector<NodeId> unjoined_nodes(const ProfileData& profile) {
    std::vector<NodeId> nodes;
    for (const ExtraNode& extra_node : profile.network.extra_nodes) {
        if (extra_node.kind == NodeKind::named_node && extra_node.mark_ref % 2 == 1)
            nodes.push_back(NodeId{extra_node.mark_ref / 2});
    }
    return nodes;
}

void flag_unjoined(std::vector<ExtraNode>& extra_nodes, const ProfileData& profile) {
    const Network& network = profile.network;
    assert(network.is_manual);
    std::vector<std::uint32_t> groups(extra_nodes.size());
    UnionFind unions(groups);
    const auto join = [&](std::uint32_t one, std::uint32_t other) {
        const std::uint32_t first = count_of(profile.mesh.vertices);
        unions.join(network.nodes[one].vertex - first, network.nodes[other].vertex - first);
    };
    for_each_edge(network, [&](std::uint32_t port, std::uint32_t edge) {
        join(node_of(port), node_of(network.edges[edge].to));
    });
    for (const auto& [from, to] : profile.overlay.link_ends) {
        if (from != none) join(from, to);
    }
    unions.finish();
    std::vector<std::uint32_t> sizes(extra_nodes.size());
    for (const std::uint32_t group : groups) ++sizes[group];
    const auto largest = std::ranges::max_element(sizes) - sizes.begin();
    for (std::size_t i = 0; i < extra_nodes.size(); ++i) {
        if (extra_nodes[i].kind == NodeKind::named_node)
            extra_nodes[i].mark_ref += std::cmp_equal(groups[i], largest) ? 0 : 1;
    }
}

} // namespace taut::bake
