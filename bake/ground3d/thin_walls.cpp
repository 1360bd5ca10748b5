#include "bake/ground3d/thin_walls.hpp"

#include "bake/ground3d/barrier_chains.hpp"
#include "bake/ground3d/solids.hpp"

namespace taut::bake {
namespace {

// Free space starts a radius behind a thin wall, and a snap reaches two. These are in radii.
constexpr std::array depths_behind{1.25, 1.75};

// A solid that is wider than this many radii has room for an agent inside, and is taken for a room.
constexpr double solid_reach_radii = 32;
// A wall is tested this many radii apart. A shorter stretch could hide only a small nook.
constexpr double solid_test_spacing_radii = 4;

bool has_free_space_behind(const Barrier& wall, const FloorSamples& samples,
                           const AgentShape& agent) {
    const EdgeFrame edge = EdgeFrame::between(wall.from.xy, wall.to.xy);
    const int steps = 1 + static_cast<int>(edge.length / agent.radius);
    for (int step = 0; step <= steps; ++step) {
        const Place place = lerp(wall.from, wall.to, static_cast<double>(step) / steps);
        const auto is_within_snap = [&](std::uint32_t index) {
            return samples[index].may_be_free() &&
                   std::abs(samples[index].height - place.height) < agent.height / 2;
        };
        for (const double depth : depths_behind) {
            const Point cell =
                cell_at(place.xy - left_of(edge.direction) * (depth * agent.radius), agent);
            if (contains(samples.cells(), cell) &&
                std::ranges::any_of(samples.indices_in(cell), is_within_snap))
                return true;
        }
    }
    return false;
}

// Whether a wall is the inside of a solid all along, as it is round the floor under a crate.
bool faces_into_a_solid(const Barrier& wall, const LevelGeometry& level, const AgentShape& agent) {
    const EdgeFrame edge = EdgeFrame::between(wall.from.xy, wall.to.xy);
    const int steps = 1 + static_cast<int>(edge.length / (solid_test_spacing_radii * agent.radius));
    for (int step = 0; step < steps; ++step) {
        // It is off centre, where a ray would not run along the diagonal of a face.
        const double along = (step + 0.4142) / steps;
        const Place in_front{edge.at(along * edge.length, agent.epsilon()),
                             lerp(wall.from, wall.to, along).height};
        if (!is_sealed(in_front, {thin_wall_solid_reach(agent)}, level, agent)) return false;
    }
    return true;
}

} // namespace

std::vector<WallSegment> join_thin_walls(std::span<const WallSegment> walls,
                                         const AgentShape& agent) {
    // Their heights need only tell floors apart.
    return join_collinear(walls, agent.height / 4, agent);
}

std::vector<WallSegment> thin_walls_among(std::span<const Barrier> walls,
                                          const FloorSamples& samples, const AgentShape& agent) {
    std::vector<Barrier> thin;
    std::ranges::copy_if(walls, std::back_inserter(thin), [&](const Barrier& wall) {
        return has_free_space_behind(wall, samples, agent);
    });
    thin = join_thin_walls(thin, agent);
    // Rounding can leave a piece that is too short to have a direction.
    std::erase_if(thin, [&](const WallSegment& wall) {
        return !(distance(wall.from.xy, wall.to.xy) > agent.epsilon() / 4);
    });
    return thin;
}

std::vector<WallSegment> without_insides_of_solids(std::vector<WallSegment> walls, Vec2 origin,
                                                   const LevelGeometry& level,
                                                   const AgentShape& agent) {
    std::erase_if(walls, [&](const WallSegment& wall) {
        return faces_into_a_solid(wall.moved(origin), level, agent);
    });
    return walls;
}

double thin_wall_solid_reach(const AgentShape& agent) { return solid_reach_radii * agent.radius; }

} // namespace taut::bake
