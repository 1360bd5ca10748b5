#pragma once

// What the example games share: loading a map, writing a trace, and reporting
// whether the game ended as it should.

#include <taut/world.hpp>

#include <cstdio>
#include <fstream>
#include <iterator>
#include <vector>

namespace example {

constexpr int frames_per_second = 60;
constexpr double frame_seconds = 1.0 / frames_per_second;

// If the map cannot be loaded, this also prints why.
inline taut::LoadResult load_map(const char* path) {
    std::ifstream file(path, std::ios::binary);
    const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    taut::LoadResult map = taut::Map::load(std::as_bytes(std::span(bytes)));
    if (!map) std::fprintf(stderr, "%s: %s\n", path, taut::describe(map.error()));
    return map;
}

// A game would keep one buffer, and fill it again at every frame.
inline std::vector<taut::AgentState> states_of(const taut::World& world) {
    std::vector<taut::AgentState> states(world.agent_count());
    states.resize(world.states(states).size());
    return states;
}

// Writes the agents' walks as CSV, which `taut render --trace` draws.
class Trace {
public:
    // With a null path, nothing is written.
    explicit Trace(const char* path) {
        if (path == nullptr) return;
        file_.open(path);
        if (!(file_ << "time,agent,x,y\n")) std::fprintf(stderr, "%s: cannot be written\n", path);
    }

    // Call this once before the first step, and once after each.
    void record(const taut::World& world) {
        if (!file_.is_open()) return;
        for (const taut::AgentState& state : states_of(world)) {
            file_ << frame_ * frame_seconds << ',' << state.id.slot << ',' << state.position.x
                  << ',' << state.position.y << '\n';
        }
        ++frame_;
    }

private:
    std::ofstream file_;
    int frame_ = 0;
};

// Prints each claim about the game's outcome, and remembers whether all were true.
class Outcome {
public:
    void check(bool is_true, const char* claim) {
        std::printf("%s: %s\n", is_true ? "ok" : "FAILED", claim);
        has_failed_ = has_failed_ || !is_true;
    }

    [[nodiscard]] int exit_code() const { return has_failed_ ? 1 : 0; }

private:
    bool has_failed_ = false;
};

} // namespace example
