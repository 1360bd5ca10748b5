// A game loop: guards march to the throne, and the gate drops in their way.

#include <taut/world.hpp>

#include <cstdio>
#include <fstream>
#include <vector>

int main(int count, char** arguments) {
    std::ifstream file(count > 1 ? arguments[1] : "hall.taut", std::ios::binary);
    const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    const auto map = taut::Map::load(std::as_bytes(std::span(bytes)));
    if (!map) {
        std::fprintf(stderr, "%s\n", taut::describe(map.error()));
        return 1;
    }
    const taut::Marks marks = map->marks();
    const auto barracks = marks.find_node("barracks");
    const auto throne = marks.find_node("throne");
    const auto gate = marks.find_gate("gate");
    if (!barracks || !throne || !gate) {
        std::fprintf(stderr, "the level needs a barracks, a throne and a gate\n");
        return 1;
    }

    taut::World world(*map);
    const taut::Vec3 start = marks[*barracks].position;
    int marching = 0;
    for (int rank = 0; rank < 6; ++rank) {
        if (world.add_agent({.position = {start.x, start.y + 1.5 * rank}})) ++marching;
    }
    world.send(taut::Everyone{}, marks[*throne].position);

    for (int frame = 0; frame < 60 * 60 && marching > 0; ++frame) {
        if (frame == 90) world.set_open(*gate, false);
        for (const taut::Event& event : world.step(1.0 / 60)) {
            const taut::Vec3 at = world.state_of(event.agent)->position;
            std::printf("frame %d: guard %u %s at %.1f, %.1f\n", frame, event.agent.slot,
                        taut::name(event.kind), at.x, at.y);
            if (event.kind == taut::EventKind::arrived) --marching;
        }
    }
    return marching == 0 ? 0 : 1;
}
