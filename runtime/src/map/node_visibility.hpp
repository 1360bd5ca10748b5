#pragma once

// Finds the network's nodes that are visible from a point. `Visibility` reports only mesh vertices,
// but extra nodes can lie anywhere in a triangle. This class watches the cones of sight as they
// expand, and tests the extra nodes of each triangle that they enter.
//
// For a weighted query, terrain borders hide what is behind them, because its path crosses a border
// only at a node. That keeps the work local on a level with thousands of patches.

#include "map/border_index.hpp"
#include "map/depth_ring.hpp"
#include "mesh/visibility.hpp"

namespace taut {

// With `through_borders`, border nodes are left out. With `up_to_borders` they are included, and
// the result may hold a few nodes that a border hides.
enum class Sight : std::uint8_t { through_borders, up_to_borders };

// Holds scratch memory, so each thread needs its own. A query returns node numbers, which are valid
// until the next query.
class NodeVisibility final : private ConeObserver {
public:
    NodeVisibility() = default;
    NodeVisibility(const Mesh& mesh, const Network& network, const BorderIndex& borders,
                   Arena& arena);

    // An upper bound on the size of any result.
    [[nodiscard]] std::size_t capacity() const { return seen_.size(); }
    // How many triangles and border items the latest query looked at.
    [[nodiscard]] std::uint32_t steps() const { return steps_ + visibility_.steps(); }

    // As `Visibility::reach_from`. Borders do not count.
    [[nodiscard]] double reach_from(Location eye) const { return visibility_.reach_from(eye); }

    // Returns the visible nodes, including any that the eye is on.
    std::span<const std::uint32_t> visible_from(Location eye, Sight sight,
                                                const SightLimits& limits = {});
    // Returns the visible nodes on or between two directions, which must be less than a half turn
    // apart. The result may also include a few visible nodes outside them.
    std::span<const std::uint32_t> visible_between(Location eye, Point right, Point left,
                                                   Sight sight, const SightLimits& limits = {});

private:
    // A cone of sight in one triangle, and that triangle's border items.
    struct ConeView {
        Point right;
        Point left;
        DepthRing::Arc arc;
        IndexRange items;
    };

    void on_triangle_seen(std::uint32_t triangle, Point right, Point left) override;
    void add_if_in_cone(std::uint32_t node, Point at, Point right, Point left);
    void look_at_items(const ConeView& view, IndexRange items);
    void look_in_boxes(const ConeView& view, std::uint32_t level, std::uint32_t index);
    // Clears the result, and returns the observer to use, which is null if none is needed.
    ConeObserver* begin_query(Location eye, Sight sight);
    // Completes a query, by adding the nodes of those visible vertices that are corners.
    std::span<const std::uint32_t> finish_query(std::span<const std::uint32_t> vertices);

    const Mesh* mesh_ = nullptr;
    const Network* network_ = nullptr;
    const BorderIndex* borders_ = nullptr;
    Visibility visibility_;
    DepthRing depths_;
    std::span<std::uint32_t> seen_;
    std::span<bool> is_listed_; // Per node, whether it is already in `seen_`. Set for extra nodes.
    std::size_t count_ = 0;     // How many entries of `seen_` are filled.
    std::uint32_t steps_ = 0;
    Point eye_;
    bool stops_at_borders_ = false;
};

} // namespace taut
