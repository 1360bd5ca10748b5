#include "bake/ground3d/islands.hpp"

#include "bake/common/parallel.hpp"
#include "bake/ground3d/solids.hpp"

#include <numbers>

namespace taut::bake {
namespace {

// An island is judged at this many points. More would make a wrong verdict rarer, and cast more
// rays.
constexpr double sample_count = 9;

// The rays that test for a solid reach this many radii farther than the island is wide, in case its
// solid holds other things besides.
constexpr double ray_margin_radii = 32;

using IslandPolygons = std::vector<std::uint32_t>;

std::vector<IslandPolygons> islands_of(const std::vector<TilePolygon>& polygons) {
    std::vector<bool> seen(polygons.size());
    std::vector<IslandPolygons> islands;
    for (std::uint32_t seed = 0; seed < polygons.size(); ++seed) {
        if (seen[seed]) continue;
        seen[seed] = true;
        IslandPolygons& island = islands.emplace_back(1, seed);
        for (std::size_t next = 0; next < island.size(); ++next) {
            for (const std::uint32_t across : polygons[island[next]].neighbours) {
                if (across == none || seen[across]) continue;
                seen[across] = true;
                island.push_back(across);
            }
        }
    }
    return islands;
}

struct IslandSamples {
    double area = 0; // In square grid units.
    Cuboid bounds;
    std::vector<Place> samples; // Spread evenly by area.
};

IslandSamples sample_island(const IslandPolygons& island, const TileMesh& tile_mesh) {
    const auto area_at = [&](std::uint32_t number) {
        return area_of(convex_of(tile_mesh.polygons[number].corners));
    };
    IslandSamples result;
    for (const std::uint32_t number : island) {
        result.area += area_at(number);
        for (const Point corner : tile_mesh.polygons[number].corners)
            result.bounds.add({to_vec(corner)});
    }
    Random random(1);
    double so_far = 0;
    for (const std::uint32_t number : island) {
        const TilePolygon& polygon = tile_mesh.polygons[number];
        so_far += area_at(number);
        while (so_far > result.area * (count_of(result.samples) + 0.5) / sample_count) {
            // The sample is moved off centre, since a ray from the centre of a box would meet the
            // diagonals of its faces, and hit two triangles at once.
            Vec2 position = middle_of(convex_of(polygon.corners)).xy;
            for (const Point corner : polygon.corners)
                position = position + (to_vec(corner) - position) *
                                          (random.fraction() / count_of(polygon.corners));
            result.samples.push_back({position, height_on(tile_mesh, polygon, to_point(position))});
        }
    }
    return result;
}

struct IslandVerdict {
    bool is_kept = false;
    std::optional<DroppedIsland>
        report{}; // Set if the island is dropped and the user should be told.
};

IslandVerdict judge_island(const IslandSamples& island, const LevelGeometry& source,
                           const AgentShape& agent, const Grid& grid) {
    if (island.samples.empty()) return {};
    const auto dropped = [&](DroppedIsland::Reason reason) {
        return IslandVerdict{
            false,
            DroppedIsland{reason, grid.position_of(island.samples[island.samples.size() / 2]),
                          island.area * grid.step * grid.step}};
    };
    if (island.area < std::numbers::pi * agent.radius * agent.radius)
        return dropped(DroppedIsland::Reason::speck);
    const double reach =
        distance(island.bounds.low.xy, island.bounds.high.xy) + ray_margin_radii * agent.radius;
    // A solid often lacks the face that is set against something.
    const SolidTest test{.reach = reach, .missing_faces = 1};
    if (std::ranges::all_of(island.samples, [&](Place place) {
            return is_sealed({place.xy + grid.origin / grid.step, place.height}, test, source,
                             agent);
        }))
        return dropped(DroppedIsland::Reason::sealed);
    return {true};
}

} // namespace

std::vector<DroppedIsland> drop_unusable_islands(TileMesh& tile_mesh, const LevelGeometry& source,
                                                 const AgentShape& agent, const Grid& grid) {
    const std::vector<IslandPolygons> islands = islands_of(tile_mesh.polygons);
    std::vector<IslandVerdict> verdicts(islands.size());
    parallel_for(islands.size(), [&](std::size_t i) {
        verdicts[i] = judge_island(sample_island(islands[i], tile_mesh), source, agent, grid);
    });
    std::vector<DroppedIsland> dropped;
    for (std::size_t i = 0; i < islands.size(); ++i) {
        if (verdicts[i].is_kept) continue;
        for (const std::uint32_t number : islands[i]) tile_mesh.polygons[number] = {};
        if (const auto& report = verdicts[i].report) dropped.push_back(*report);
    }
    std::ranges::stable_sort(dropped, std::greater<>(), &DroppedIsland::area);
    return dropped;
}

} // namespace taut::bake
