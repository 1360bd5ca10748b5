#pragma once

// The level as one agent's plan sees it. The view stays the same for as long as the plan runs,
// which may be several steps. So a plan's outcome, and the work that it takes, follow from the view
// alone, and a restored world can work out again what the search had reached when it was saved.
//
// The view has its own copy of the gates and of the agent's filter. It shares the world's
// obstacles, so a plan begins again when one of those changes. To keep an obstacle that moves at
// every step from stopping a long plan for ever, the view then hides it, and holds a frozen copy in
// its place.
//
// The view may also hold tolls, which are obstacles that exist nowhere else. A path may cross one,
// at the cost of the delay that it stands for: a queue (congestion.hpp), or an agent who will not
// move. A link that has a queue gets a toll too.

#include "crowd/congestion.hpp"
#include "query/path_planner.hpp"

namespace taut {

class PlanningView {
public:
    PlanningView(const ProfileState& any_state, Arena& arena);

    // How many frozen copies and tolls a view may have.
    static ExtraRoom room_for(const ProfileState& state);

    // Takes the agent's filter, the gates and the hidden obstacles as they are now.
    void begin(const Agent& agent);
    // Adds the tolls for an agent that pays them.
    void add_tolls(const Agent& agent, const CrowdView& crowd, const Congestion& congestion);

    // Hides an obstacle that has changed, from the next `begin`. Returns false if it was hidden
    // already.
    bool hide(std::uint32_t slot);
    void hide_nothing();
    // Whether more obstacles are hidden than there are copies, so that a path may run through one.
    [[nodiscard]] bool is_incomplete() const { return hidden_count_ > max_frozen; }

    [[nodiscard]] bool has_agent_tolls() const { return has_agent_tolls_; }
    [[nodiscard]] const QueryFilter& filter() const { return *filter_; }
    [[nodiscard]] QueryContext context(const ProfileState& state, Ticks& meter) const {
        return {*state.profile,
                state.obstacles,
                gates_,
                *filter_,
                &meter,
                extras_.first(extra_count_),
                hidden_count_ > 0 ? &hidden_ : nullptr,
                std::span(link_tolls_).first(link_toll_count_)};
    }

private:
    template <class Coder> friend struct PlanFormat;

    static constexpr std::uint32_t max_frozen = 32;
    static constexpr std::uint32_t max_agent_tolls = 32;
    static constexpr std::uint32_t max_toll_corners = 12;

    // Adds a copy of `obstacle`, with its own copy of the outline.
    void add_extra(const ProfileState& state, const Obstacle& obstacle, Outline outline);
    // Completes an extra obstacle, whose outline is in `points_`.
    void set_outline(const ProfileState& state, std::uint32_t index, Outline outline);
    // What a delay costs the agent, in grid units.
    [[nodiscard]] double cost_of_delay(const Agent& agent, double seconds) const;
    void add_toll(const Agent& agent, Outline outline, double height, double seconds);
    void add_agent_tolls(const Agent& agent, const CrowdView& crowd);

    QueryFilter* filter_;
    Gates gates_;
    BitSet hidden_; // By slot.
    std::uint32_t hidden_count_ = 0;
    std::span<Obstacle> extras_;
    std::span<Point> points_; // Their outlines, end to end.
    std::uint32_t extra_count_ = 0;
    std::uint32_t point_count_ = 0;
    std::array<LinkToll, Congestion::max_bottlenecks> link_tolls_{};
    std::uint32_t link_toll_count_ = 0;
    bool has_agent_tolls_ = false;
};

} // namespace taut
