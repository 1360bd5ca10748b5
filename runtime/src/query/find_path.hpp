#pragma once

// The entry point of a path query: `Pathfinder::find` and `World::find_path` both come here. It
// does the work of Detour's findNearestPoly, findPath and findStraightPath together. There is no
// polygon corridor and no funnel pass. The search runs on a visibility graph, whose nodes are the
// corners that a shortest path can bend round, so its result is already the straight path.
//
// A query flows through these files.
//
//   find_path             Snaps the query's ends to free ground, plans to each `via` node and then
//    |                    to the goal, and converts the result to the level's units.
//    +- path_planner      Decides how much searching the answer needs:
//        +- room_search       Refuses at once a goal that closed gates cut off.
//        +- enclosures        Refuses at once a goal that is known to be walled in.
//        +- search/search     A*, up the hierarchy or else among the obstacles.
//        +- route_builder     Lists the corners. Where terrain costs differ, it slides the
//        |   +- refract       path's crossings along the borders to where they are cheapest.
//        +- mender            Bends a path round the obstacles in its way.
//
// The steps see the level through a `QueryContext` (context/query_context.hpp), which joins the
// baked profile, the obstacles, the gates and the query's costs and keys. They write only to a
// `QueryScratch`, so a query allocates nothing. Agents enter at `PathPlanner`, not here.
//
// In the rest of the folder, lengths are in grid units. A leg is one straight piece of a path, and
// a rate is a terrain's cost per unit of length. context/work.hpp says how work is counted.

#include "query/partial_goal.hpp"

namespace taut {

struct QueryScratch;

// One path query, which can be answered in slices. It is built one section at a time, where a
// section ends at a `via` node or at the goal.
class PathQuery {
public:
    // The buffers, and the query's `via`, must last until it ends. `trial` is one more obstacle.
    void begin(QueryScratch& scratch, const Query& query, Wanted wanted,
               std::span<Vec3> corners = {}, std::span<PathLink> links = {},
               const Obstacle* trial = nullptr);
    // Does about `budget` of work at most. The status is `in_progress` until there is an answer.
    Path advance(QueryScratch& scratch, std::uint32_t budget);
    void cancel() { path_ = {Status::bad_query, {}}; }

private:
    [[nodiscard]] QueryContext context_in(QueryScratch& scratch) const;
    [[nodiscard]] Vec3 goal_in(const QueryContext& context) const;
    void fail(Status status) { path_ = {status, {}}; }
    void start(const QueryContext& context, PathPlanner& planner);
    void begin_section(const QueryContext& context, PathPlanner& planner);
    void plan_to(const QueryContext& context, PathPlanner& planner, Location to);
    void aim_at_nearest_reachable(const QueryContext& context, PathPlanner& planner);
    void add_corner(Vec3 position);
    [[nodiscard]] bool has_clear_legs(const QueryContext& context) const;
    [[nodiscard]] bool is_outdated(const QueryContext& context, PathPlanner& planner) const;
    void finish_section(const QueryContext& context, PathPlanner& planner);

    Query query_;
    Wanted wanted_ = Wanted::corners;
    const QueryFilter* filter_ = nullptr;
    const Obstacle* trial_ = nullptr;
    std::span<Vec3> corners_;
    std::span<PathLink> links_;
    Path path_{Status::bad_query, {}};
    std::size_t section_ = 0; // An index into `via`, or its size for the last section.
    Location from_;           // The section's ends.
    Location to_;
    Refusals refusals_;
    std::uint32_t revision_ = 0;   // The state's, as of the last slice.
    bool has_seen_change_ = false; // Since `start`.
};

// Answers a query in one go.
Path find_path(QueryScratch& scratch, const Query& query, Wanted wanted,
               std::span<Vec3> corners = {}, std::span<PathLink> links = {},
               const Obstacle* trial = nullptr);

} // namespace taut
