#pragma once

#include "taut/world.hpp"
#include "tests/support/levels.hpp"

namespace taut::test {

inline std::array<Vec3, 4> box(Vec3 low, Vec3 high) {
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

// A world, for a radius of 0.5 unless it is given a map, and all that has happened in it.
struct Playground {
    explicit Playground(const maps::Level& level, WorldOptions options = {})
        : map(baked(level, 0.5).map), world(map, options) {}

    explicit Playground(Map baked_map) : map(std::move(baked_map)), world(map) {}

    AgentId walker(Vec3 from, Vec3 to) {
        const AgentId agent = world.add_agent({from}).value();
        EXPECT_EQ(world.send(agent, to), 1);
        return agent;
    }

    void run(double seconds, int rate = 60) {
        for (int step = 0; step < seconds * rate; ++step) {
            for (const Event& event : world.step(1.0 / rate)) events.push_back(event);
        }
    }

    [[nodiscard]] std::vector<Event> heard(AgentId agent, EventKind kind) const {
        std::vector<Event> found = events;
        std::erase_if(
            found, [&](const Event& event) { return event.agent != agent || event.kind != kind; });
        return found;
    }

    [[nodiscard]] std::size_t count(AgentId agent, EventKind kind) const {
        return heard(agent, kind).size();
    }
    [[nodiscard]] AgentState operator[](AgentId agent) const {
        return world.state_of(agent).value();
    }

    Map map;
    World world;
    std::vector<Event> events;
};

} // namespace taut::test
