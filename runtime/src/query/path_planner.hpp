#pragma once

// Finds the cheapest path between two points on the mesh, in slices of any size. It goes through
// these stages, and stops at the first that settles the answer.
//
//   1. The rooms, and the enclosures that it remembers, may refuse the goal with no search.
//   2. The search runs on the hierarchy, and heeds everything but obstacles. No path can be cheaper
//      than this "baked" one. If there are no obstacles, it is the answer.
//   3. The mender bends the baked path round the obstacles in its way. If there were none, or the
//      result is within the slack of the baked cost, that is the answer.
//      With slack, a small search crosses each gap that is hard to bend round. If the slack is
//      still exceeded, the search runs among only the "blockers" that those have hit. No path can
//      be cheaper than its path either, so that takes the baked one's place, and is mended in turn.
//   4. The search runs among the obstacles, for a path that beats the mended one.
//
// A goal that obstacles have walled in would make stage 4 flood all the ground outside. So if that
// search has no path in hand and strays far from the baked cost, a second one, the "probe", starts
// from the goal. They take turns, and the one that is enclosed soon runs out of nodes.

#include "context/profile_state.hpp"
#include "query/enclosures.hpp"
#include "query/mender.hpp"
#include "query/room_search.hpp"
#include "query/route_builder.hpp"

namespace taut {

// How much of the answer the caller needs. The planner may leave out the rest.
enum class Wanted : std::uint8_t { corners, length, any_path };

// Several plans from one start can share one search. The first plants its tree.
enum class SearchTree : std::uint8_t { unshared, planted, reused };

struct PlanOrder {
    Location from; // Both ends must be outside everything solid.
    Location to;
    double slack = 0;                // As in `Query`.
    double max_cost = infinite_cost; // A goal that costs more counts as unreachable. In grid units.
    Wanted wanted = Wanted::corners;
    SearchTree tree = SearchTree::unshared;
    // Whether to find the enclosure of a goal that terrain or a one-way link cuts off.
    bool finds_enclosure = false;
    // Whether a path that breaks `slack` is better than none, if the search runs out of room.
    bool may_settle = false;
};

// `stale` means that the obstacles or gates changed in a way that spoils the answer.
enum class PlanOutcome : std::uint8_t { running, found, unreachable, out_of_work, stale };

// The most `QueryContext::extras` that a planner will be given, and the most points among them.
struct ExtraRoom {
    std::size_t obstacles = 0;
    std::size_t points = 0;
};

// Owns the scratch memory of all the stages, so it serves one thread at a time. Every call for one
// plan must be given a context with the same filter, and with a meter.
class PathPlanner {
public:
    PathPlanner(const ProfileState& state, ExtraRoom extras, Arena& arena);

    void begin(const QueryContext& context, const PlanOrder& order);
    // Plans until there is an answer, or the meter reaches `until`.
    PlanOutcome advance(const QueryContext& context, Ticks until);
    // This must come before `advance` if the obstacles or gates have changed since the last call.
    void note_change(const QueryContext& context);
    // This is enough if the only obstacles to have changed are some that no path takes notice of.
    void refresh(const QueryContext& context);

    // These describe the path found, and last until the next plan. They are in grid units.
    [[nodiscard]] const Route& route() const { return *answer_; }
    [[nodiscard]] double cost() const { return cost_; }
    [[nodiscard]] double length(const QueryContext& context) const;
    // The obstacles without which there might be a cheaper path, or any path.
    [[nodiscard]] const ObstacleMask& obstacles_met() const { return obstacles_met_; }

    // False means that there is certainly no path. It takes no search.
    bool may_reach(const QueryContext& context, Location from, Location to, Enclosures::Look look);
    // Finds the shortest way round the walls alone, in one go. Returns null if there is none.
    const Route* plan_round_walls(const QueryContext& context, Location from, Location to);

    // `may_reach` adds to the obstacles met, so call this first if no plan has just ended.
    void forget_obstacles_met() { obstacles_met_ = {}; }
    [[nodiscard]] Enclosures& enclosures() { return enclosures_; }

private:
    enum class Stage : std::uint8_t {
        baked,
        building_baked,
        mending,
        gap,
        building_gap,
        among_blockers,
        among_obstacles,
        building_final,
        done
    };
    enum class Probe : std::uint8_t { waiting, running, dropped };

    void finish(PlanOutcome outcome, const Route* answer = nullptr);

    void begin_search(const QueryContext& context, SearchRequest request);
    bool retry_without_terrain(const QueryContext& context);
    [[nodiscard]] QueryContext baked_context(const QueryContext& context) const;
    void begin_baked(const QueryContext& context, bool is_local);
    void search_baked(const QueryContext& context, Ticks until);
    void mend(const QueryContext& context, Ticks until);
    void search_gap(const QueryContext& context, Ticks until);
    [[nodiscard]] double cost_to_beat(const QueryContext& context) const;
    [[nodiscard]] double max_dodge_detour() const;
    void forget_blockers();
    void note_blockers(const QueryContext& context);
    void begin_among_blockers(const QueryContext& context, bool has_mended_path);
    void search_among_blockers(const QueryContext& context, Ticks until);
    void begin_among_obstacles(const QueryContext& context, bool has_mended_path);
    void settle_for_less(const QueryContext& context);
    void search_among_obstacles(const QueryContext& context, Ticks until);
    void run_probe(const QueryContext& context, Ticks until);
    void run_stage(const QueryContext& context, Ticks until);
    [[nodiscard]] bool is_spoilt(const QueryContext& context) const;

    Search search_;
    Search probe_;
    RoomSearch room_search_;
    Enclosures enclosures_;
    RouteBuilder builder_;
    Mender mender_;
    Route baked_;
    Route mended_;
    Route searched_;  // From a search among obstacles, across a gap or all the way.
    BitSet blockers_; // The keys of the solid obstacles that the searches across gaps have hit.
    bool can_search_among_obstacles_;

    PlanOrder order_;
    Stage stage_ = Stage::done;
    PlanOutcome outcome_ = PlanOutcome::unreachable;
    const Route* answer_ = nullptr; // Null if only the cost was wanted, and was found without it.
    double cost_ = 0;
    ObstacleMask obstacles_met_;
    double baked_cost_ = 0;
    int blocker_searches_ = 0;
    bool has_blockers_ = false; // If not, `blockers_` may be left from an earlier plan.
    bool has_new_blockers_ = false;
    bool is_settling_ = false; // See `settle_for_less`.
    Probe probe_state_ = Probe::dropped;
    std::int64_t probe_credit_ = 0; // How many more ticks the search has had than the probe.
    std::uint32_t gate_openings_ = 0;
    bool has_mended_path_ = false;
    bool has_tree_ = false; // Whether `search_` holds a tree that the next plan may reuse.
    bool has_seen_change_ = false;
};

// An upper bound on the corners of a path, among run-time obstacles that have this many points in
// all, or among any that a state has room for.
std::size_t most_corners(const ProfileData& profile, std::size_t obstacle_points);
std::size_t most_corners(const ProfileState& state);

} // namespace taut
