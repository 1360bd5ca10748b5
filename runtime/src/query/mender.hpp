#pragma once

// Mends a path that was found with no regard for obstacles, leg by leg. That is far quicker than a
// search among them, and the result is seldom more than a little dearer than the best. It is the
// answer if it is within the query's slack, and otherwise it bounds the full search.
//
// A blocked leg is first bent round the nearer side of each obstacle that it meets, much as
// Quickhull wraps a set of points. If walls prevent that, the planner may search for a way round
// that part alone. Costs are in grid units.

#include "query/obstacle_mask.hpp"
#include "query/route.hpp"

namespace taut {

// A part of the path that could not be bent round its obstacles.
struct Gap {
    Location from;
    Location to;
    double cost = 0; // What the part cost with no obstacles.
};

class Mender {
public:
    enum class Outcome : std::uint8_t { running, mended, has_gap, failed };

    // A dodge that would add more than `max_detour` is left as a gap, since a search may do better.
    void begin(const Route& original, Route& mended, double max_detour);
    // Goes on until the meter reaches `until`. After `has_gap`, it may go on only after `fill_gap`.
    Outcome advance(const QueryContext& context, const Route& original, Route& mended, Ticks until);

    [[nodiscard]] const Gap& gap() const { return gap_; }
    // `way` must lead across the gap, and have no links. Returns false if it does not fit.
    bool fill_gap(const QueryContext& context, const Route& way, Route& mended);
    // How much dearer the mended path has become so far.
    [[nodiscard]] double added_cost() const { return added_cost_; }
    // The obstacles that the path has met.
    [[nodiscard]] const ObstacleMask& obstacles_met() const { return obstacles_met_; }

private:
    // The most corners, and the most tests of legs, that bending one leg may take.
    static constexpr std::size_t max_dodge_corners = 128;
    static constexpr int max_dodge_tests = 192;

    struct Step {
        Location to;
        double cost = 0;
    };

    const Obstacle* first_solid(const QueryContext& context, Location from, Point to,
                                double& vault_cost);
    bool dodge(const QueryContext& context, Location from, Location to);
    [[nodiscard]] double dodge_cost() const;
    void append_pulled(const QueryContext& context, Step step, Route& mended);
    Outcome mend_leg(const QueryContext& context, const Route& original, Route& mended,
                     const Obstacle& blocker);

    std::array<Step, max_dodge_corners> dodge_steps_{};
    std::size_t dodge_count_ = 0;
    int tests_left_ = 0;
    std::size_t next_ = 0;      // The original's next corner.
    std::size_t next_link_ = 0; // The original's next link.
    double added_cost_ = 0;
    double max_detour_ = 0;
    bool is_loose_ = false; // Whether the path may no longer be taut at its last corner.
    Gap gap_;
    ObstacleMask obstacles_met_;
};

} // namespace taut
