#pragma once

#include "obstacles/ground.hpp"
#include "obstacles/reroute.hpp"

namespace taut {

struct Plan {
    Route route; // Its length includes tolls.
    // The start, each bend and the goal. They last until the next plan.
    std::span<const Location> corners;
    bool diverted = false; // Whether obstacles had a part in it.
};

// Finds shortest paths among obstacles. If the baked path touches none, that is the answer.
class Planner {
public:
    Planner(const ProfileData& level, const WorldOptions& options, Arena& arena);

    // The ends are outside all solid obstacles.
    Plan plan(Ground ground, Location from, Location to, std::uint32_t work_limit = none);

    Plan plan_on_bare_mesh(const ProfileData& level, Location from, Location to,
                           std::uint32_t work_limit = none);

    Path find(Ground ground, const Query& query, std::span<Vec3> buffer);

private:
    Search search_;
    Reroute reroute_;
    std::span<Location> corners_;
};

} // namespace taut
