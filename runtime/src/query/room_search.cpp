#include "query/room_search.hpp"

namespace taut {

// An end on the edge of a shut doorway may be located inside it. So the rooms that hold the ends
// are never treated as shut, and an end on a boundary counts as being in the rooms on both sides.
bool RoomSearch::may_reach(const QueryContext& context, Location from, Location to) {
    const MarkOverlay& overlay = context.profile.overlay;
    // Islands that no chain of links joins are apart whatever the gates do.
    if (overlay.link_components[context.profile.island_of(from)] !=
        overlay.link_components[context.profile.island_of(to)])
        return false;
    if (!overlay.has_links && !context.gates.any_is_closed()) return true;

    const Rooms& rooms = overlay.rooms;
    const auto is_shut = [&](std::uint32_t gate) { return gate != none && context.is_shut(gate); };
    const RaySpan goal = span_at(rooms.bsp, to);
    std::size_t count = 0;
    bool found = false;
    const auto enter = [&](std::uint32_t room) {
        found = found || room == goal.number || room == goal.other_number;
        if (!std::exchange(is_queued_[room], true)) queue_[count++] = room;
    };
    const RaySpan start = span_at(rooms.bsp, from);
    enter(start.number);
    enter(start.other_number);
    const std::size_t start_room_count = count;
    for (std::size_t next = 0; next < count && !found; ++next) {
        if (next >= start_room_count && std::ranges::any_of(rooms.gates[queue_[next]], is_shut))
            continue;
        for (const RoomExit exit : rooms.exits[queue_[next]]) {
            if (!is_shut(exit.gate)) enter(exit.room);
        }
    }
    // A few rooms take too little time to count.
    constexpr std::size_t free_rooms = 16;
    context.charge(ticks_for::edge * (count - std::min(count, free_rooms)));
    for (const std::uint32_t room : queue_.first(count)) is_queued_[room] = false;
    return found;
}

} // namespace taut
