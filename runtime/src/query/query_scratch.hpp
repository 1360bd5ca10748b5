#pragma once

// All the memory that one thread needs in order to query a profile's state. Queries write only to
// this, so any number of threads can query one state, each with scratch of its own.

#include "query/find_path.hpp"

namespace taut {

struct QueryScratch {
    QueryScratch(const ProfileState& profile_state, Arena& arena)
        : state(&profile_state),
          planner(profile_state, {1, profile_state.obstacles.max_corners()}, arena),
          filters(allocate_filters(*profile_state.profile->marks, 2, arena)),
          trial(profile_state.obstacles.capacity() > 0 ? profile_state.obstacles.max_corners() : 0,
                arena) {}

    // The context for a query that searches, which ends any path query that is in progress. It
    // counts its work from 0. Gives nothing if a rate is out of range or an id is unknown.
    [[nodiscard]] std::optional<QueryContext> begin_search(const Filter& filter);
    // The same for a query that does not search, and so may come between the slices of one.
    [[nodiscard]] std::optional<QueryContext> context_for(const Filter& filter) const;

    // A restored world uses its revision numbers again, for other obstacles. So this forgets all
    // that
    // was learnt before a restore, and returns whether there has been one.
    bool catch_up_with_restore();

    const ProfileState* state;
    std::uint32_t restore_count = 0; // The state's, as of the last search.
    PathPlanner planner;
    PathQuery path_query{};
    std::span<QueryFilter> filters; // One for each of the two kinds of query above.
    PaddedShape trial;
    Ticks ticks = 0;
};

} // namespace taut
