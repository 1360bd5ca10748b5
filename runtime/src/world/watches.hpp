#pragma once

// Watches are trigger volumes. Each ties an area, which is a region or a shape, to one of the
// game's `Watcher` callbacks. The watcher is asked before an agent enters, and can refuse. After
// each substep it is told who has entered and left.
//
// Each watch remembers what it last reported of every agent, and reports the difference from the
// present. So walking, teleporting, removing an agent and changing the area need no separate code.

#include "base/scoped_flag.hpp"
#include "base/slot_map.hpp"
#include "crowd/movement.hpp"
#include "obstacles/shapes.hpp"

namespace taut {

class Watches final : public MovementFilter {
public:
    Watches(const ProfileData& first_profile, const WorldOptions& options, Arena& arena);

    WorldResult<WatchId> add(const Area& area, Watcher& watcher);
    WorldError change(WatchId id, const Area& area);
    WorldError remove(WatchId id);
    WorldError set_watcher(WatchId id, Watcher& watcher);

    // Whether all the watches of a world on another map can be copied here.
    [[nodiscard]] WorldError check_take_over(const Watches& old) const;
    // Copies them, with what they have reported of the agents in the first `agent_slots` slots.
    void take_over(const Watches& old, std::uint32_t agent_slots);

    [[nodiscard]] bool empty() const { return slots_.all().empty(); }
    // Whether a watcher's `may_enter` may be running, in which case the world must not change.
    [[nodiscard]] bool is_asking() const { return is_asking_; }

    // Whether the watchers let the agent into every area on its way. This also remembers the walk,
    // so that `notify` can report the areas that the agent only passed through.
    bool allows_walk(const Agent& agent, Location location, Vec2 position) override;
    // Whether the watchers let the agent land from a link. It passes through nothing on the way.
    bool allows_landing(const Agent& agent, Location location);

    // Calls `left` and `entered` for every change since the last call. Those callbacks may change
    // anything in the world, including the agents and these watches.
    void notify(const SlotMap<Agent>& agents);

private:
    template <class Coder> friend struct WatchFormat;

    // Which parts of a watched area an agent is in. A watch on a region covers its descendants too,
    // so the agent is in `region` and in each of its ancestors up to `root`, the watched one.
    // Inside a shape, both fields are `in_shape`. Outside either kind of area, both are `none`.
    struct Membership {
        std::uint32_t region = none;
        std::uint32_t root = none;

        friend bool operator==(Membership, Membership) = default;
    };
    static constexpr std::uint32_t in_shape = none - 1;

    // What one watch last reported of one agent slot.
    struct ReportedMembership {
        Membership membership;
        std::uint32_t generation = 0; // The agent's, which shows if the slot has been reused.
    };

    // An agent's movement in one substep. Testing its ends is not enough, because a thin area can
    // lie wholly between them.
    struct WalkedSegment {
        AgentId agent;
        Location from; // The start, on the grid.
        Vec2 start;
        Vec2 end;
    };

    struct Watch {
        WatchId id;
        Watcher* watcher =
            nullptr; // Null if it was restored from a save, and is yet to be given one.
        std::uint32_t root = in_shape; // The watched region. The fields below are for a shape.
        Shape shape{};
        Rectangle bounds{};
        FloorPlane floor_plane{};
    };

    [[nodiscard]] WorldError check_area(const Area& area) const;
    void set_area(Watch& watch, const Area& area);
    // The region here that has the name of one on the old map, or `none`.
    [[nodiscard]] std::uint32_t same_region(const Watches& old, std::uint32_t region) const;
    [[nodiscard]] Area same_area(const Watches& old, const Watch& watch) const;
    [[nodiscard]] Membership same_membership(const Watches& old, Membership membership) const;
    // A watch on a region reads only `region`, and a watch on a shape only `place`.
    [[nodiscard]] Membership membership_at(const Watch& watch, std::uint32_t region,
                                           Place place) const;
    // Visits each region that `one` is in and `other` is not. A shape is visited as `nullopt`.
    // Stops and returns false as soon as `visit` returns false.
    template <class Visit>
    bool for_each_only_in(Membership one, Membership other, bool outermost_first,
                          Visit visit) const;
    // Visits the memberships along a segment in order, ending with the one at its end, `to`.
    template <class Visit>
    void for_each_membership(const Watch& watch, const ProfileData& profile,
                             const WalkedSegment& segment, Location to, Visit visit) const;
    // Calls `may_enter` for each area that the segment enters. Returns false at the first refusal.
    bool ask_watchers(const Agent& agent, const WalkedSegment& segment, Location to);
    // Tells one watcher how an agent's membership differs from the one last reported.
    void report_membership(WatchId id, AgentId agent, Membership membership);

    const ProfileData* first_profile_;
    std::uint32_t max_agents_;
    std::uint32_t max_points_; // In one shape.
    SlotMap<Watch> slots_;
    std::span<Vec3> points_;                 // Copies of the shapes' points, for each watch slot.
    std::span<ReportedMembership> reported_; // For each watch slot, a row of all the agent slots.
    std::span<WalkedSegment> segments_;      // For each agent slot, since the last `notify`.
    std::span<WatchId> ids_to_notify_;       // Scratch for `notify`.
    std::span<std::uint32_t> region_chain_;  // Scratch for `for_each_only_in`.
    bool is_asking_ = false;
};

} // namespace taut
