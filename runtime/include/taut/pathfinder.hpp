#pragma once

#include "taut/map.hpp"
#include "taut/owned.hpp"
#include "taut/vec3.hpp"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

namespace taut {

enum class Status : std::uint8_t {
    found,
    partial,          // Ends at the reachable point nearest to the goal.
    unreachable,      // Nothing joins the ends.
    off_mesh,         // An end is beyond the snap distance, or is not a number.
    buffer_too_small, // The buffer holds the first corners; `corner_count` says how many there are.
    out_of_work,      // The search met its work limit.
    out_of_memory,    // The pathfinder could not be allocated.
    bad_query,        // It has a rate that is out of range, or an id that the map does not.
};

// The enumerator's own name, such as "off_mesh".
TAUT_API const char* name(Status status);

struct Query {
    Vec3 from;
    Vec3 to;
    // Whether a goal that is unreachable or off the mesh gives a path to as near as one can get.
    bool partial = false;
    // The most nodes that the search may expand.
    std::uint32_t work_limit = std::numeric_limits<std::uint32_t>::max();
    // Rates in place of the profile's own.
    std::span<const TerrainCost> costs{};
    // Doors and links that are open to this query, even when they are closed.
    std::span<const GateId> keys{};
    // Places to go through, in order.
    std::span<const NodeId> via{};
};

struct PathLink {
    LinkId link{};
    std::size_t from = 0; // It runs from the corner of this number to the next.
};

struct Distance {
    Status status = Status::off_mesh;
    double length = 0;
    double cost = 0;
    std::uint32_t work = 0; // Nodes expanded.
};

struct Path {
    Status status = Status::off_mesh;
    // The start, each bend or link end, and the goal, at the front of the caller's buffer.
    std::span<Vec3> corners;
    std::size_t corner_count = 0; // Of the whole path, whether or not it fits.
    double length = 0;            // Likewise, as seen from above, and with links left out.
    double cost = 0;              // The length at each terrain's rate, plus links and vaults.
    std::uint32_t work = 0;       // Nodes expanded.
    std::span<PathLink> links{};  // As many as the caller's buffer holds.
    std::size_t link_count = 0;
};

// One thread's scratch memory for searches. It allocates when it is made, and never again.
class TAUT_API Pathfinder {
public:
    explicit Pathfinder(const Profile& profile);
    explicit Pathfinder(const Map& map) : Pathfinder(map.profile()) {}

    [[nodiscard]] Path find(const Query& query, std::span<Vec3> corners,
                            std::span<PathLink> links = {});
    // Quicker than `find`, since no corners are listed.
    [[nodiscard]] Distance distance(const Query& query);

    // For this pathfinder alone, in constant time. False if the map has no such gate.
    bool set_open(GateId gate, bool open);

    [[nodiscard]] std::size_t memory_bytes() const;

private:
    struct State;
    Owned<State> state_;
};

} // namespace taut
