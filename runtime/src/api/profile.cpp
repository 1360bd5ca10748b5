// Implements the public `Profile`: its properties, and the queries that need no search, such as the
// nearest point, a raycast and a move along the surface. Each converts the game's coordinates to
// the integer grid, calls into mesh/, and converts back. Regions and terrains are in regions.cpp.

#include "taut/profile.hpp"

#include "base/random.hpp"
#include "map/profile_data.hpp"
#include "mesh/ground_projection.hpp"
#include "mesh/raycast.hpp"
#include "query/path_planner.hpp"
#include "query/rays.hpp"

namespace taut {
namespace {

// Triangles are stored island by island, so an island is a range. Gives nothing for an unknown one.
std::optional<IndexRange> triangles_of(const Mesh& mesh, Island island) {
    const auto number = static_cast<std::uint32_t>(island);
    if (number >= mesh.island_count()) return std::nullopt;
    return island_triangles(mesh, number);
}

// The area of a run of islands, in the level's units, from the mesh's prefix sums.
double area_of(const ProfileData& data, IndexRange islands) {
    const Mesh& mesh = data.mesh;
    double grid_area = mesh.area_before(mesh.island_starts[islands.end]) -
                       mesh.area_before(mesh.island_starts[islands.first]);
    for (std::uint32_t island = islands.first; island < islands.end && !data.props.all.empty();
         ++island)
        grid_area -= data.props.island_areas[island];
    return grid_area * data.grid.step * data.grid.step;
}

// The ground with its walls and props, but with no obstacle, closed door or impassable terrain.
QueryContext as_baked(const ProfileData& data) {
    static constinit const Obstacles no_obstacles;
    static constinit const Gates no_gates;
    static constinit const QueryFilter no_costs;
    return {data, no_obstacles, no_gates, no_costs};
}

// Draws points until one is outside the props. Those cover little of any island.
Vec3 random_position(const ProfileData& data, IndexRange range, std::uint64_t seed) {
    constexpr int max_tries = 32;
    Random seeds(seed);
    Location location = random_location(data.mesh, range, seed);
    for (int tries = 0; tries < max_tries && data.props.at(location.point) != nullptr; ++tries)
        location = random_location(data.mesh, range, seeds.next());
    return data.position_of(
        outside_props(data.mesh, data.props, location, infinite_cost).value_or(location));
}

} // namespace

std::string_view Profile::name() const { return data_->name; }

Marks Profile::marks() const { return Marks(*data_->marks); }

std::span<const TacticsNode> Profile::tactics() const { return data_->tactics.nodes; }

double Profile::radius() const { return data_->radius; }

double Profile::height() const { return data_->mesh.detail_mesh.headroom * data_->grid.step; }

double Profile::climb() const { return data_->mesh.detail_mesh.climb * data_->grid.step; }

bool Profile::is_flat() const { return data_->mesh.is_flat(); }

Up Profile::up() const { return data_->grid.up; }

double Profile::snap_distance() const { return data_->snap_radius() * data_->grid.step; }

ProfileCounts Profile::counts() const {
    const Mesh& mesh = data_->mesh;
    const Network& network = data_->network;
    ProfileCounts counts{.vertices = count_of(mesh.vertices),
                         .triangles = count_of(mesh.triangles),
                         .islands = mesh.island_count(),
                         .nodes = count_of(network.nodes),
                         .core_nodes = count_of(network.nodes) - network.first_core_node,
                         .props = count_of(data_->props.all)};
    for_each_edge(network, [&](std::uint32_t, std::uint32_t edge) {
        ++(network.shortcut_of(edge) != none ? counts.shortcuts : counts.edges);
    });
    return counts;
}

std::size_t Profile::most_corners() const { return taut::most_corners(*data_, 0); }

Bounds Profile::bounds() const {
    const Vec3 a = data_->grid.position_of({to_vec(data_->bounds.low), data_->heights.min});
    const Vec3 b = data_->grid.position_of({to_vec(data_->bounds.high), data_->heights.max});
    // If y is up, the conversion negates z, and so swaps its two ends.
    return {{a.x, a.y, std::min(a.z, b.z)}, {b.x, b.y, std::max(a.z, b.z)}};
}

double Profile::area() const { return area_of(*data_, {0, data_->mesh.island_count()}); }

double Profile::area(Island island) const {
    const std::uint32_t number = number_of(island);
    return number < data_->mesh.island_count() ? area_of(*data_, {number, number + 1}) : 0;
}

std::optional<Island> Profile::island_at(Vec3 point) const {
    const auto location = data_->snapped(point);
    if (!location) return std::nullopt;
    return Island{data_->mesh.triangles[location->triangle].island};
}

bool Profile::same_island(Vec3 a, Vec3 b) const {
    const auto island = island_at(a);
    return island && island == island_at(b);
}

std::optional<double> Profile::height_at(Vec3 point) const {
    const auto location = data_->snapped(point);
    if (!location) return std::nullopt;
    return taut::height_at(data_->mesh, *location) * data_->grid.step;
}

namespace {

// Calls `add(point)` for each point of a line that follows the ground through the corners. Returns
// false if they are not a path on that ground.
bool trace_ground(const ProfileData& data, std::span<const Vec3> corners, auto add) {
    const Grid& grid = data.grid;
    // The snap reach is normally the agent's width. Closer samples follow steps better, but cost
    // more time.
    constexpr double samples_per_snap_reach = 8;
    auto here = corners.empty() ? std::nullopt : data.snapped(corners[0]);
    if (!here || !std::ranges::all_of(corners, [](Vec3 corner) { return is_finite(corner); }))
        return false;
    add(data.position_of(*here, corners[0]));
    for (const Vec3 corner : corners.subspan(1)) {
        const Point end = ray_target(here->point, grid.place_of(corner).xy);
        GroundProjection projection(data.mesh, *here, end,
                                    data.snap_radius() / samples_per_snap_reach);
        // The projection's last point is the leg's end. It is left out here and added below, where
        // it keeps the caller's exact coordinates.
        for (auto place = projection.next(); place;) {
            const Place previous = *std::exchange(place, projection.next());
            if (place) add(grid.position_of(previous));
        }
        if (!projection.triangle_walk().reached() ||
            as_baked(data).obstacle_crossing(*here, end).blocked)
            return false;
        here = Location{end, projection.triangle_walk().triangle()};
        add(data.position_of(*here, corner));
    }
    return true;
}

} // namespace

std::optional<Polyline> Profile::follow_ground(std::span<const Vec3> corners,
                                               std::span<Vec3> buffer) const {
    std::size_t count = 0;
    const auto add = [&](Vec3 point) {
        if (count < buffer.size()) buffer[count] = point;
        ++count;
    };
    if (!trace_ground(*data_, corners, add)) return std::nullopt;
    return Polyline{buffer.first(std::min(count, buffer.size())), count};
}

std::optional<double> Profile::length_along_ground(const Path& path) const {
    double total = 0;
    const auto add_walk = [&](std::size_t first, std::size_t last) {
        std::optional<Vec3> previous;
        return first <= last && last < path.corners.size() &&
               trace_ground(*data_, path.corners.subspan(first, last + 1 - first), [&](Vec3 point) {
                   total += distance(previous.value_or(point), point);
                   previous = point;
               });
    };
    std::size_t first = 0;
    for (const PathLink& link : path.links) {
        if (!add_walk(std::exchange(first, link.from + 1), link.from)) return std::nullopt;
    }
    return add_walk(first, path.corners.size() - 1) ? std::optional(total) : std::nullopt;
}

std::optional<Vec3> Profile::nearest_point(Vec3 point, double within) const {
    const Mesh& mesh = data_->mesh;
    const auto [xy, height] = data_->grid.place_of(point);
    const double reach = within / data_->grid.step;
    // Ground right under or over the point, on its own floor, comes first. Then any floor will do.
    auto location = locate(mesh, xy, {height, std::min(reach, mesh.detail_mesh.headroom / 2)});
    if (!location) location = nearest_ground(mesh, xy, reach, all_triangles(mesh), {height, reach});
    if (location) location = outside_props(mesh, data_->props, *location, reach);
    if (!location) return std::nullopt;
    return data_->position_of(*location, point);
}

std::optional<Ray> Profile::raycast(Vec3 from, Vec3 to) const {
    return cast_ray(as_baked(*data_), from, to);
}

std::optional<Vec3> Profile::move(Vec3 from, Vec3 to) const {
    return move_along_ground(as_baked(*data_), from, to);
}

Vec3 Profile::random_point(std::uint64_t seed) const {
    return random_position(*data_, all_triangles(data_->mesh), seed);
}

std::optional<Vec3> Profile::random_point(std::uint64_t seed, Island island) const {
    const auto range = triangles_of(data_->mesh, island);
    if (!range) return std::nullopt;
    return random_position(*data_, *range, seed);
}

} // namespace taut
