#pragma once

// Path queries on a baked map. A `Pathfinder` is the counterpart of dtNavMeshQuery, but one call
// takes two positions and gives the corners of the shortest path: there are no polygon references
// and no string pulling. It also answers the other questions that game AI asks of the ground.

#include "taut/map.hpp"
#include "taut/obstacle.hpp"
#include "taut/owned.hpp"
#include "taut/result.hpp"
#include "taut/vec3.hpp"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

namespace taut {

enum class Status : std::uint8_t {
    found,            // The path is complete.
    partial,          // The path ends at the reachable point nearest to the goal.
    unreachable,      // No way is open between the ends.
    off_mesh,         // An end has no ground that it can snap to, or is not a number.
    buffer_too_small, // The buffer holds the first corners; `corner_count` says how many there are.
    out_of_work,      // The search would exceed `Query::work_limit`, or meet too many obstacles.
    out_of_memory,    // The pathfinder could not be allocated, or the world is unusable.
    bad_query,        // A number is out of range, or an id or a profile is unknown.
    in_progress,      // A search in slices has no answer yet.
};

// The enumerator's name, such as "off_mesh".
TAUT_API const char* name(Status status);

// A request for a path. Only the ends are required, and each is snapped to the ground as `Profile`
// describes. The spans are not needed after the call.
struct Query {
    Vec3 from;
    Vec3 to;
    // If set, a goal that is unreachable or off the mesh gives a path to the nearest point that can
    // be reached, with `Status::partial`.
    bool partial = false;
    // The most work that the query may do, in all. See `Path::work`.
    std::uint32_t work_limit = std::numeric_limits<std::uint32_t>::max();
    // Terrain rates to use in place of the profile's own. Terrains that are not listed keep theirs.
    std::span<const TerrainCost> costs{};
    // Gates that are open to this query, even when they are closed.
    std::span<const GateId> keys{};
    // Named nodes for the path to go through, in order.
    std::span<const NodeId> via{};
    // The path may cost up to 1 + `slack` times the best. Among obstacles and props, even 0.01
    // makes a query much quicker. The path is always clear.
    double slack = 0;
    // The kinds of link that the path must not take, even with a key.
    LinkKinds barred_links{};
};

// A link that a path takes.
struct PathLink {
    LinkId link{};
    std::size_t from = 0; // The link runs from the corner with this index to the next corner.
};

// The result of `Pathfinder::distance`. Its fields mean what `Path`'s do.
struct Distance {
    Status status = Status::off_mesh;
    double length = 0;
    double cost = 0;
    std::uint32_t work = 0;
};

// The result of a path query. Its spans point into the caller's buffers. Unless the status is
// `found`, `partial` or `buffer_too_small`, only `status` and `work` are set.
struct Path {
    Status status = Status::off_mesh;
    // The start, each bend or link end, and the goal, at the front of the caller's buffer.
    std::span<Vec3> corners;
    // The number of corners in the whole path, even if they do not fit.
    std::size_t corner_count = 0;
    double length = 0; // Of the whole path, as seen from above, and with links left out.
    double cost = 0;   // The length at each terrain's rate, plus links and vaults.
    // The work done, in a unit that takes about as long as expanding one node. It counts all parts
    // of the query, and is the same on every machine.
    std::uint32_t work = 0;
    std::span<PathLink> links{}; // The links that it takes, in order, as many as the buffer holds.
    std::size_t link_count = 0;  // The number of links in the whole path, even if they do not fit.
    bool is_partial = false; // Whether it stops short of the goal, even if its corners do not fit.
};

// The rates, keys and bars of a query that is not for a path. They mean what `Query`'s do.
struct Filter {
    std::span<const TerrainCost> costs{};
    std::span<const GateId> keys{};
    LinkKinds barred_links{};
};

// The ground within a walk of a point.
struct Reach {
    Vec3 from;
    double within = std::numeric_limits<double>::infinity(); // The most that the walk may cost.
    Filter filter{};
};

// The result of `Pathfinder::nearest`. Its length and cost mean what `Path`'s do.
struct NearestGoal {
    std::size_t index = 0; // The goal's place in the list.
    double length = 0;
    double cost = 0;
};

// The result of `Pathfinder::nearest_wall`. Walls are padded, so this is where an agent's centre
// would stop.
struct Wall {
    Vec3 position;
    Vec3 normal;         // Points into free space.
    double distance = 0; // As seen from above.
};

// A value, or the status that says why there is none.
template <class Value> using QueryResult = Result<Value, Status>;

class World;

// The scratch memory for queries on one profile. Use it from one thread at a time, and make one for
// each thread. It allocates when it is made, and never again. The map must outlive it.
//
// Every query heeds closed doors, impassable terrain and, if the pathfinder was made for a world,
// that world's obstacles.
class TAUT_API Pathfinder {
public:
    // If memory runs out, every query gives `Status::out_of_memory`.
    explicit Pathfinder(const Profile& profile);
    explicit Pathfinder(const Map& map) : Pathfinder(map.profile()) {}
    // Makes a pathfinder that sees a world's obstacles and gates, as they are at each query. It is
    // for the world's first profile, or for the one given. If that is not one of the world's,
    // the pathfinder is as unusable as if memory had run out. The world must outlive it. Any number
    // of these may be used at once, each on its own thread, while nothing steps or changes the
    // world.
    explicit Pathfinder(const World& world);
    Pathfinder(const World& world, const Profile& profile);

    // Finds the cheapest path, and writes its corners and links into the buffers. Too small a
    // buffer for the corners gives `Status::buffer_too_small`, but one for the links is no error.
    [[nodiscard]] Path find(const Query& query, std::span<Vec3> corners,
                            std::span<PathLink> links = {});
    // Finds the path's length and cost alone, which is quicker than `find`.
    [[nodiscard]] Distance distance(const Query& query);

    // These three do what `find` does, in slices. The buffers and the query's `via` must last until
    // there is an answer. `advance` does about `budget` of work, and gives `Status::in_progress`
    // until there is one. `finish` does all that is left.
    //
    // The answer is the same as `find`'s, unless the world changes meanwhile. The search then goes
    // on, and starts again if the change has made its answer wrong. Any other query that searches
    // ends this one, which then gives `Status::bad_query`.
    void begin(const Query& query, std::span<Vec3> corners, std::span<PathLink> links = {});
    [[nodiscard]] Path advance(std::uint32_t budget);
    [[nodiscard]] Path finish() { return advance(std::numeric_limits<std::uint32_t>::max()); }

    // Gives the status that `distance` would, but stops at the first path that it finds.
    [[nodiscard]] Status can_reach(const Query& query);
    // The same, as though the world also had this solid obstacle, to learn whether a building would
    // cut a way off. The world is not changed. It gives `Status::bad_query` for a shape that
    // `World::add_obstacle` would refuse, or without a world that has room for obstacles.
    [[nodiscard]] Status can_reach_with(const Shape& obstacle, const Query& query);

    // Measures the walk to each goal, in one search, and writes the results in the goals' order.
    // Each has its own status. A goal beyond `reach.within` is `unreachable`.
    [[nodiscard]] Status distances(const Reach& reach, std::span<const Vec3> goals,
                                   std::span<Distance> distances);
    // Finds the goal that costs least to walk to, in one search. It is `unreachable` if none can
    // be.
    [[nodiscard]] QueryResult<NearestGoal> nearest(const Reach& reach, std::span<const Vec3> goals);
    // A random point within the reach. The same seed gives the same point. Points are spread evenly
    // as seen from above, unless very little of the ground nearby can be reached, when they gather
    // nearer to the start. None is farther in a straight line than a walk without links could go.
    [[nodiscard]] QueryResult<Vec3> random_point(const Reach& reach, std::uint64_t seed);
    // A point within the reach to flee to. Of a few dozen, it is the one that the threat would take
    // longest to walk to, leaving out those that lie past the threat. It is the start itself if
    // none is better.
    [[nodiscard]] QueryResult<Vec3> point_away_from(const Reach& reach, Vec3 threat);

    // As `Profile::raycast` and `Profile::move`, but closed doors, impassable terrain and obstacles
    // of every kind count as walls.
    [[nodiscard]] QueryResult<Ray> raycast(Vec3 from, Vec3 to, const Filter& filter = {});
    [[nodiscard]] QueryResult<Vec3> move(Vec3 from, Vec3 to, const Filter& filter = {});
    // The nearest of those walls. It is `unreachable` if there is none within `within`.
    [[nodiscard]] QueryResult<Wall>
    nearest_wall(Vec3 point, double within = std::numeric_limits<double>::infinity(),
                 const Filter& filter = {});

    // Opens or closes a gate for this pathfinder alone, in constant time. Returns false if the map
    // has no such gate, if the gates are a world's, or if the pathfinder could not be allocated.
    bool set_open(GateId gate, bool open);

    // A buffer of this many corners holds any path that has no `via`, among any obstacles.
    [[nodiscard]] std::size_t most_corners() const;

    // How much it holds from the map's allocator. It is 0 if the allocation failed.
    [[nodiscard]] std::size_t memory_bytes() const;

private:
    struct State;
    Owned<State> state_;
};

} // namespace taut
