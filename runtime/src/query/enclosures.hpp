#pragma once

// Remembers the places that searches have found to be walled in, so that the next query to or from
// one is refused with a few raycasts. An enclosure is what a search had seen when it ran out of
// nodes: its viewpoints, and the obstacles that it hit. A point is inside if some viewpoint sees it
// past those obstacles. That holds until one of them changes or a gate opens, whatever else does.

#include "query/obstacle_mask.hpp"
#include "search/search.hpp"

namespace taut {

class Enclosures {
public:
    // There is room for all that `largest` can hold.
    Enclosures(const MarkTable& marks, const Search& largest, Arena& arena);

    // The search must have been among obstacles, with no limit on the cost, and have found no path.
    // `gate_openings` is `Gates::openings` from when it began.
    void remember(const QueryContext& context, const Search& search, std::uint32_t gate_openings);

    // With `quickly`, an end counts as inside only if it is in sight of where the search began.
    enum class Look : std::uint8_t { quickly, thoroughly };
    // Returns the obstacles of an enclosure that parts the two places, or null if none is known to.
    [[nodiscard]] const ObstacleMask* parting(const QueryContext& context, Location from,
                                              Location to, Look look) const;

    void clear() { count_ = viewpoint_count_ = obstacle_count_ = 0; }

private:
    template <class Coder> friend struct PlanFormat;

    static constexpr std::size_t max_count = 8;

    struct Enclosure {
        std::span<const Viewpoint> viewpoints;      // The first is where the search began.
        std::span<const ObstacleVersion> obstacles; // In ascending order of key.
        ObstacleMask mask;
        std::uint32_t gate_openings = 0;
        bool holds_goal =
            false; // If so, it is what can reach its first viewpoint. If not, the reverse.
    };

    [[nodiscard]] static bool is_current(const QueryContext& context, const Enclosure& enclosure);
    [[nodiscard]] static bool contains(const QueryContext& context, const Enclosure& enclosure,
                                       std::span<const Viewpoint> viewpoints, Location at);
    void forget(std::size_t index);

    std::array<Enclosure, max_count> enclosures_{}; // Oldest first.
    std::span<QueryFilter> filters_;                // The filter that each was found with.
    // The enclosures' lists lie end to end at the front of these.
    std::span<Viewpoint> viewpoints_;
    std::span<ObstacleVersion> obstacles_;
    std::size_t count_ = 0;
    std::size_t viewpoint_count_ = 0;
    std::size_t obstacle_count_ = 0;
};

} // namespace taut
