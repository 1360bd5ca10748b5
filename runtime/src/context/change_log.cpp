#include "context/change_log.hpp"

namespace taut {
namespace {

// Agents read the log several times a second. A game that makes more changes than this in between
// only makes them all check their paths. It is a power of two, so the places may wrap round.
constexpr std::size_t max_logged_changes = 1024;

} // namespace

ChangeLog::ChangeLog(const Gates& gates, bool has_readers, Arena& arena)
    : changes_(arena.allocate<Change>(has_readers ? max_logged_changes : 1)),
      closed_gates_{arena.copy<std::uint64_t>(gates.closed().words)},
      gates_revision_(gates.revision()) {}

void ChangeLog::commit_gates(const ProfileData& profile, const Gates& gates) {
    const auto log_if_changed = [&](std::uint32_t gate, Circle place) {
        if (gates.is_closed(gate) != closed_gates_.has(gate))
            add({place, none, !gates.is_closed(gate)});
    };
    for (const DoorFootprint& door : profile.overlay.doors)
        log_if_changed(door.gate, {door.centre, door.bounding_radius});
    for (std::size_t link = 0; link < profile.overlay.link_ends.size(); ++link) {
        const auto [start, end] = profile.overlay.link_ends[link];
        if (start == none) continue;
        const Vec2 from = to_vec(profile.network.nodes[start].at);
        const Vec2 to = to_vec(profile.network.nodes[end].at);
        log_if_changed(number_of(profile.marks->links[link].gate),
                       {(from + to) / 2, distance(from, to) / 2 + 1});
    }
    std::ranges::copy(gates.closed().words, closed_gates_.words.begin());
}

void ChangeLog::commit(const ProfileData& profile, Obstacles& obstacles, const Gates& gates) {
    obstacles.for_each_edit([&](std::uint32_t slot, const Obstacles::Edit& edit) {
        if (edit.existed) add({edit.before, slot, true, !edit.affected_paths});
        if (const Obstacle* const now = obstacles.in_slot(slot))
            add({{now->centre, now->bounding_radius}, slot, false, !now->affects_paths()});
    });
    obstacles.clear_edits();
    if (std::exchange(gates_revision_, gates.revision()) != gates.revision())
        commit_gates(profile, gates);
}

} // namespace taut
