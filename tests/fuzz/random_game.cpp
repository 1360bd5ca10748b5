#include "tests/fuzz/random_game.hpp"

#include <algorithm>
#include <array>
#include <random>

namespace taut::fuzz {
namespace {

// The standard fixes this engine's numbers, but not those of its distributions.
struct Dice {
    std::mt19937_64 engine;

    std::size_t below(std::size_t count) { return static_cast<std::size_t>(engine() % count); }
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(below(1000)) / 1000;
    }
};

// Every call may be refused, as a game's may. Arguments are drawn in statements or braces, because
// compilers evaluate a call's arguments in different orders.
struct Player {
    World& world;
    const Map& map;
    Dice dice;
    std::vector<AgentState> agents{};

    Vec3 place() { return map.profile().random_point(dice.engine()); }
    Vec3 offset(double size) {
        const std::array parts{dice.between(-size, size), dice.between(-size, size)};
        return map.profile().up() == Up::y ? Vec3{parts[0], 0, parts[1]} : Vec3{parts[0], parts[1]};
    }
    AgentState agent() { return agents[dice.below(agents.size())]; }
    ObstacleId obstacle() {
        std::vector<ObstacleId> ids(world.obstacle_count());
        return world.obstacles(ids).empty() ? ObstacleId{} : ids[dice.below(ids.size())];
    }

    void add_agent() {
        const Profile profile = map.profiles()[dice.below(map.profiles().size())];
        const auto id = world.add_agent({.position = profile.random_point(dice.engine()),
                                         .speed = dice.between(2, 5),
                                         .radius = profile.radius() * dice.between(0.7, 1.3),
                                         .profile = profile,
                                         .waits_at_links = dice.below(8) == 0});
        if (id) world.send(*id, place());
    }

    void give_order() {
        const AgentId id = agent().id;
        const Vec3 goal = place();
        switch (dice.below(8)) {
        case 0: world.follow(id, agent().id, 2); break;
        case 1: world.approach(id, obstacle()); break;
        case 2:
            world.send(id, goal, {dice.between(0, 2), dice.below(2) == 0, dice.below(2) == 0});
            break;
        case 3: {
            std::array<AgentId, 6> group;
            world.send_group(world.nearest_agents(agent().position, group), goal);
            break;
        }
        case 4: {
            const std::array centre{agent().position};
            world.send(Shape{centre, 8}, goal);
            break;
        }
        case 5:
            world.send(id,
                       world.path_of(id).value_or(AgentPath{}).goal.value_or(goal) + offset(0.3));
            break;
        default: world.send(id, goal);
        }
    }

    void change_agent() {
        const AgentState state = agent();
        switch (dice.below(12)) {
        case 0: world.hold(state.id); break;
        case 1: world.pause(state.id); break;
        case 2: world.resume(Everyone{}); break;
        case 3: world.drive(state.id, offset(3)); break;
        case 4: world.change(Everyone{}, {.driven = false}); break;
        case 5:
            world.change(state.id, {.speed = dice.between(1, 6),
                                    .mass = dice.between(1, 3),
                                    .priority = static_cast<std::int32_t>(dice.below(3))});
            break;
        case 6: world.teleport(state.id, place()); break;
        case 7: world.face(state.id, offset(1)); break;
        case 8: world.remove(state.id); break;
        case 9: add_agent(); break;
        case 10: {
            const std::array costs{TerrainCost{
                TerrainId{static_cast<std::uint32_t>(dice.below(map.marks().terrains().size()))},
                dice.between(0.5, 4)}};
            world.set_costs(state.id, costs);
            break;
        }
        default: world.set_position(state.id, state.position + offset(0.2));
        }
    }

    void change_ground() {
        const std::array centre{place()};
        const Shape shape{centre, dice.between(0.3, 1.5)};
        const auto number = static_cast<std::uint32_t>(dice.below(8));
        switch (dice.below(6)) {
        case 0: world.remove_obstacle(obstacle()); break;
        case 1: world.move_obstacle(obstacle(), shape); break;
        case 2: world.set_open(GateId{number}, dice.below(2) == 0); break;
        case 3:
            world.set_link_rules(LinkId{number % 3}, {1 + number % 2, dice.between(0, 1)});
            break;
        default: static_cast<void>(world.add_obstacle({shape, static_cast<Pass>(number % 3)}));
        }
    }
};

} // namespace

void add_random_agents(World& world, const Map& map, std::uint64_t seed, std::size_t count) {
    Player player{world, map, {std::mt19937_64(seed)}};
    for (std::size_t i = 0; i < count; ++i) player.add_agent();
}

void give_random_commands(World& world, const Map& map, std::uint64_t seed) {
    Player player{
        world, map, {std::mt19937_64(seed)}, std::vector<AgentState>(world.agent_count())};
    if (world.states(player.agents).empty()) return player.add_agent();
    if (player.dice.below(3) == 0) player.give_order();
    if (player.dice.below(3) == 0) player.change_agent();
    if (player.dice.below(5) == 0) player.change_ground();
}

std::vector<std::byte> save_of(const World& world) {
    std::vector<std::byte> bytes(world.save({}).value_or(0));
    bytes.resize(world.save(bytes).value_or(0));
    return bytes;
}

} // namespace taut::fuzz
