#include "bench/siege.hpp"

#include "bake/common/stopwatch.hpp"
#include "bake/pipeline/pipeline.hpp"
#include "bench/random_marks.hpp"
#include "bench/town.hpp"
#include "taut/world.hpp"

#include <numbers>
#include <utility>

namespace taut::bench {
namespace {

constexpr int yards_across = 12;
constexpr std::uint32_t agent_count = 500;
constexpr std::size_t building_count = 150;
constexpr int step_count = 900;
constexpr double step_seconds = 1.0 / 30;
constexpr int steps_between_huts = 10;
constexpr std::size_t tower_count = 24;

// Returns the free point of the map that is nearest to a fraction of the way across it.
Vec3 point_across(const Profile& profile, double fraction) {
    const auto [low, high] = profile.bounds();
    return profile.nearest_point(low + (high - low) * fraction, distance(low, high)).value();
}

// Rings a point with overlapping round towers.
void wall_in(World& world, Vec3 centre, double radius) {
    for (std::size_t i = 0; i < tower_count; ++i) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(i) / tower_count;
        const std::array place{centre + Vec3{std::cos(angle), std::sin(angle)} * radius};
        // A tower that would stand wholly inside a wall of the town is not needed.
        static_cast<void>(world.add_obstacle({{place, radius / 6}}));
    }
}

} // namespace

Map siege_map() { return bake::bake(town(yards_across), {}).map; }

std::vector<double> siege_step_times(const Map& map, bool is_walled) {
    const Profile profile = map.profile();
    World world(map, {.max_agents = agent_count});
    for (const Crate& building : random_crates(profile, building_count))
        static_cast<void>(world.add_obstacle({{building}}));
    const Vec3 base = point_across(profile, 0.8);
    const std::array hut{point_across(profile, 0.03)};
    const double width = distance(base, hut[0]);
    if (is_walled) wall_in(world, base, width / 20);

    std::vector<AgentId> army;
    for (std::uint64_t seed = 0; army.size() < agent_count; ++seed) {
        const Vec3 start = profile.random_point(seed);
        if (distance(start, base) < width / 4) continue;
        if (const auto agent = world.add_agent({start})) army.push_back(*agent);
    }
    // Those that start in a yard with no gateway are not sent.
    const std::size_t sent = world.send(Everyone{}, base).value();

    std::vector<double> times;
    std::optional<ObstacleId> standing_hut;
    for (int step = 0; step < step_count; ++step) {
        const bake::Stopwatch stopwatch;
        if (is_walled && step % steps_between_huts == 0) {
            if (standing_hut)
                world.remove_obstacle(*std::exchange(standing_hut, std::nullopt));
            else
                standing_hut = world.add_obstacle({{hut, 1}}).value();
        }
        world.step(step_seconds);
        times.push_back(stopwatch.seconds() * 1e6);
    }
    const auto is_blocked = [&](AgentId agent) {
        return world.state_of(agent).value().activity == Activity::blocked;
    };
    if (is_walled && std::cmp_not_equal(std::ranges::count_if(army, is_blocked), sent))
        throw std::logic_error("the walled base was not refused to every agent");
    return times;
}

} // namespace taut::bench
