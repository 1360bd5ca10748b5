#pragma once

// The search that answers every path query. It is A* on the network, guided by the landmark (ALT)
// heuristic, and it can stop and resume. It differs from the textbook in these ways:
//
// - The ends are not nodes. The search from each end starts at all the nodes that the end sees
//   along a tangent (search_ends.cpp).
// - Only taut paths are followed. A path that enters a corner by one port leaves by the other, and
//   only along the edges that keep it wrapped round the corner.
// - It runs up the contraction hierarchy from both ends. The search from the start then crosses the
//   core, while the search from the goal stops where it enters. Doors, links and terrain rates
//   affect only the core, so the shortcuts serve every query.
// - A leg that needs a raycast is tested only when it is about to be used (lazy_legs.hpp).
//
// Shortcuts know nothing of obstacles. Among those, the same search reads the plain edges instead,
// as if all the network were core. An obstacle joins it only when a leg hits it, and its corners
// are then offered to every node that has been or will be expanded (search_obstacles.cpp). That is
// exact: a path that is cheapest among some obstacles and clear of the rest is cheapest among all.
//
// Nodes are numbered with the network's first. After them come the "added" nodes of this search:
// the goal, the Steiner points near each end, and the obstacles' points that it has reached.
// Lengths and costs are in grid units.

#include "graph/plain_edges.hpp"
#include "search/active_obstacles.hpp"
#include "search/frontier.hpp"
#include "search/lazy_legs.hpp"
#include "search/near_borders.hpp"

namespace taut {

enum class SearchOutcome : std::uint8_t { running, found, unreachable, out_of_work };

struct SearchRequest {
    Location from; // Both ends must be outside everything solid.
    Location to;
    double max_cost = infinite_cost; // Only a path that costs less than this counts.
    double slack = 0;                // The path may cost up to 1 + `slack` times the best.
    bool among_obstacles = false;
    // Whether the ends look only where a path under `max_cost` could go. That pays if the limit is
    // tight, but leaves obstacles with only the straight-line heuristic.
    bool is_local = false;
    bool ignores_terrain = false; // All ground then has the rate of the cheapest.
    bool ignores_gates = false;   // All doors are then open, and no link is taken.
    bool is_reversed = false;     // Whether one-way links are taken against their direction.
    bool keeps_tree = false;      // Whether `retarget` may follow.
};

// An expanded node, with the wedge of directions in which a taut path can leave it.
struct Viewpoint {
    Location at;
    std::uint32_t node = none; // `none` for the start.
    Point right; // The rays that bound the wedge. Both are zero if it is a full circle.
    Point left;

    [[nodiscard]] bool faces(Point target) const {
        const Point direction = target - at.point;
        return (cross(right, direction) | cross(direction, left)) >= 0;
    }
};

// How much a search must be able to hold, beyond the network.
struct SearchCapacity {
    std::size_t obstacle_keys = 0;  // One more than the highest `Obstacle::key`.
    std::size_t obstacle_nodes = 0; // How many points of obstacles one search may reach.
    bool among_obstacles = false;
};

// Holds the search's scratch memory, so it serves one thread at a time. Every call for one search
// must be given a context with the same profile and filter, and with a meter.
class Search {
public:
    // `plain_edges` must outlive it, and be built if `capacity.among_obstacles` is set.
    Search(const ProfileData& profile, const PlainEdges& plain_edges, SearchCapacity capacity,
           Arena& arena);

    // The most nodes that a path can have.
    [[nodiscard]] std::size_t capacity() const { return path_.size(); }
    [[nodiscard]] std::size_t viewpoint_capacity() const { return viewpoints_.size(); }
    [[nodiscard]] std::size_t obstacle_capacity() const { return active_.capacity(); }

    void begin(const QueryContext& context, const SearchRequest& request);
    // Turns a finished search towards another goal, keeping all that it has learnt from the start.
    void retarget(const QueryContext& context, Location to, double max_cost);
    // Searches until it has an answer, or the meter reaches `until`.
    SearchOutcome advance(const QueryContext& context, Ticks until);
    // This must come before `advance` if the obstacles may have changed since the last call.
    void refresh(const QueryContext& context) { active_.refresh(context); }

    [[nodiscard]] const SearchRequest& request() const { return request_; }
    [[nodiscard]] bool is_weighted() const { return is_weighted_; }
    // The cost of the path found.
    [[nodiscard]] double cost() const { return frontier_.shortest(); }
    // No path costs less than this, unless the request has slack.
    [[nodiscard]] double lower_bound() const { return last_key_; }

    // The nodes of the path found, from the start to the goal, with both of those left out. A node
    // has `by_link` added if the path comes to it along a link. The span lasts until the next call.
    std::span<const std::uint32_t> path();
    static constexpr std::uint32_t by_link = 1U << 31;
    // A node's position, or that of `end` if the node is `none`.
    [[nodiscard]] Location location_of_node(std::uint32_t node,
                                            std::uint32_t end = from_start) const {
        if (node < first_added_) return location_of(network_->vertex_of(profile_->mesh, node));
        return node == none ? ends_[end].at : added(node).place.at;
    }
    // The same with the node's kind. For a point on a border, `ahead` and `behind` are as in
    // `ExtraNode`.
    [[nodiscard]] ExtraNode describe(std::uint32_t node) const;

    // After a search among obstacles, these are all the nodes that it expanded, and all the
    // obstacles that it hit. If it found no path, they show what the start can reach.
    [[nodiscard]] std::span<const Viewpoint> viewpoints() const {
        return viewpoints_.first(viewpoint_count_);
    }
    [[nodiscard]] std::span<const ActiveObstacle> obstacles_hit() const { return active_.all(); }

    // Lends out the search's visibility scratch, which is idle between calls.
    [[nodiscard]] NodeVisibility& node_visibility() { return node_visibility_; }

private:
    // `Candidate::edge` has this value if the path comes along a link.
    static constexpr std::uint32_t link_edge = none - 1;
    // A border near an end gets this many Steiner points.
    static constexpr std::uint32_t steiner_points_per_border = 7;
    static constexpr std::uint32_t steiner_points_per_end =
        steiner_points_per_border * max_near_borders;

    // A node that this search has added to the network's.
    struct AddedNode {
        // A corner has the sides of its obstacle here, and a free node the extent of its border.
        ExtraNode place;
        std::uint32_t obstacle = none;    // An index into `active_`.
        std::uint32_t corner = none;      // Its point in the obstacle's outline, or `none` if free.
        std::uint32_t next_corner = none; // The next in `ActiveObstacle::first_corner`'s list.
    };
    // What the tests of obstacles read about a viewpoint.
    struct Wedge {
        Vec2 eye;
        Vec2 right; // Unit vectors, or zero.
        Vec2 left;
        double cost = 0;
        float reach = 0; // Walls hide everything in the wedge that is farther than this.
        bool sees_every_border_node = false;
    };
    // A leg from an end, or from one of its Steiner points, to a node of the network.
    struct Seed {
        double cost = 0; // From the end.
        std::uint32_t node = none;
        std::uint32_t parent = none;
    };
    // The Steiner points on one border.
    struct SteinerGroup {
        IndexRange nodes;
        Location foot;
        double reach = 0; // Only a place within this distance needs a leg straight to them.
    };
    // All that belongs to one end of the query.
    struct End {
        Location at;
        Heuristic
            heuristic; // Bounds the cost to this end, and so guides the search from the other.
        std::span<Seed> seeds;
        std::size_t seed_count = 0;
        std::array<SteinerGroup, max_near_borders> groups{};
        std::size_t group_count = 0;
    };
    // An edge that is waiting to be unpacked.
    struct PackedEdge {
        std::uint32_t shortcut = none; // `none` for a plain edge.
        std::uint32_t node = none;     // The node at which the path leaves the edge.
        bool reversed = false; // Whether the path runs along it towards the node that lists it.
    };

    [[nodiscard]] std::uint32_t goal_node() const { return first_added_; }
    [[nodiscard]] AddedNode& added(std::uint32_t node) const { return added_[node - first_added_]; }
    [[nodiscard]] Sight sight() const {
        return is_weighted_ ? Sight::up_to_borders : Sight::through_borders;
    }
    [[nodiscard]] double cost_at(std::uint32_t node, std::uint32_t end) const {
        return node == none ? 0 : frontier_.best_candidate(node, end).cost;
    }
    // Legs with a key of this or more can never be needed.
    [[nodiscard]] double key_limit() const {
        return request_.keeps_tree ? infinite_cost : frontier_.shortest();
    }

    // search.cpp
    [[nodiscard]] Point point_of(std::uint32_t node, std::uint32_t end) const;

    [[nodiscard]] double bound_from(std::uint32_t node, std::uint32_t end) const;
    [[nodiscard]] double rate_from(Location at) const;
    void relax(const Candidate& candidate);
    void defer(const LazyLeg& leg, double remaining);
    [[nodiscard]] std::optional<double> true_cost_of(const LazyLeg& leg, Location from,
                                                     Location to);
    void test(LazyLeg leg);
    void offer_edges(const Candidate& from, std::uint32_t first, std::uint32_t count);
    void try_edge(const Candidate& from, std::uint32_t node, double cost, EdgeLabel label,
                  std::uint32_t edge);
    void try_edges(const Candidate& from, PortEdges edges, std::uint32_t first);
    void expand_added_node(const Candidate& candidate);
    void try_link(const Candidate& from);
    void expand(const Candidate& candidate);

    // search_ends.cpp
    bool try_straight_line();
    void find_seeds(std::uint32_t end);
    void add_steiner_group(std::uint32_t end, const NearBorder& border);
    void add_seeds_beyond(std::uint32_t end, const NearBorder& border, IndexRange points);
    void offer_seeds(std::uint32_t end);
    void try_goal(const Viewpoint& from);
    void try_goal_from_start();
    void leave_start();

    // search_obstacles.cpp
    std::uint32_t add_node(const AddedNode& node);
    [[nodiscard]] std::uint32_t node_at_corner(std::uint32_t obstacle, std::uint32_t corner,
                                               std::uint32_t triangle = none) const;
    void activate(const Obstacle& obstacle);
    void add_free_nodes(std::uint32_t index);
    void update_bounds(ActiveObstacle& active) const;
    [[nodiscard]] double bound_from(const LazyLeg& leg) const;
    [[nodiscard]] double reach_of_port(std::uint32_t port, const Vertex& corner);
    void add_viewpoint(const Viewpoint& viewpoint, double reach = infinite_cost);
    void try_obstacle(std::uint32_t viewpoint, std::uint32_t index);
    void try_obstacle_nodes(const Viewpoint& from, double cost, std::uint32_t index);
    void try_visible_nodes(const Viewpoint& from, bool only_border_nodes);
    void look_past_thinning(std::uint32_t node);
    void catch_up_with_obstacles();

    // search_path.cpp
    std::size_t unpack_towards(std::uint32_t end, std::size_t count);

    const ProfileData* profile_;
    const Network* network_;
    const PlainEdges* plain_edges_;
    std::uint32_t first_added_;
    NodeVisibility node_visibility_;
    std::span<AddedNode> added_;
    Frontier frontier_;
    LazyLegs lazy_legs_;
    ActiveObstacles active_;
    std::array<End, 2> ends_; // Indexed by `from_start` and `from_goal`.
    std::span<Viewpoint> viewpoints_;
    std::span<Wedge> wedges_;               // One for each viewpoint.
    std::span<std::uint32_t> viewpoint_of_; // Per node. It may be left from an earlier search.
    std::span<float> port_reaches_;         // Per port. Each is 0 until some search has needed it.
    std::span<std::uint32_t> thinned_viewpoints_; // Those that wait for `look_past_thinning`.
    std::span<PackedEdge> pending_;               // The stack for unpacking shortcuts.
    std::span<std::uint32_t> path_;

    const QueryContext* context_ = nullptr; // Valid only during a public call.
    SearchRequest request_;
    std::uint32_t added_count_ = 0;
    std::uint32_t viewpoint_count_ = 0;
    std::uint32_t thinned_count_ = 0;
    std::uint32_t offered_count_ = 0; // How many active obstacles every viewpoint has tried.
    std::uint64_t expansions_left_ = 0;
    double min_rate_ = 1;    // Also the rate of all ground, unless the search is weighted.
    double anchor_rate_ = 1; // See `bounds_for`.
    HeuristicScales scales_;
    // For a weighted search, the rate of each terrain. `mixed_terrain` has the lowest.
    std::array<double, mixed_terrain + 1> rates_{};
    double last_key_ = 0;
    bool is_weighted_ = false;
    bool heeds_doors_ = false; // Whether any door may be shut.
    bool is_finished_ = false; // Set if the straight line is the answer.
    bool has_left_start_ = false;
    bool has_overflowed_ = false; // Set if there was no room for an obstacle or a node.
};

} // namespace taut
