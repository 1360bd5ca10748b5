#pragma once

// A quick test that refuses a goal behind closed gates. Without it, A* would have to exhaust
// everything that the start can reach before it could say so.
//
// The baker cuts the ground into rooms along the doors' outlines, and each doorway is a room of its
// own. This is a breadth-first search over the graph of rooms, through open doorways and links.

#include "context/query_context.hpp"

namespace taut {

// Holds the search's scratch memory, so it serves one thread at a time.
class RoomSearch {
public:
    RoomSearch(const Rooms& rooms, Arena& arena)
        : queue_(arena.allocate<std::uint32_t>(rooms.count())),
          is_queued_(arena.allocate<bool>(rooms.count())) {}

    // False means that there is certainly no path. True promises nothing, since obstacles and
    // terrain are ignored.
    bool may_reach(const QueryContext& context, Location from, Location to);

private:
    std::span<std::uint32_t> queue_;
    std::span<bool> is_queued_; // Per room. All false between searches.
};

} // namespace taut
