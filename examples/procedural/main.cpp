// Makes a level as the game runs, and bakes it with no file in between.

#include <taut/bake.hpp>
#include <taut/pathfinder.hpp>

#include <cstdio>
#include <random>

namespace {

taut::maps::Level forest(unsigned seed) {
    taut::maps::Level level{.floors = {taut::maps::rectangle({0, 0}, {100, 100})}};
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> coordinate(5, 95);
    for (int tree = 0; tree < 200; ++tree) {
        const taut::maps::Position trunk{coordinate(random), coordinate(random)};
        level.obstacles.push_back({.lines = {{trunk}}, .thickness = 0.8});
    }
    return level;
}

} // namespace

int main() try {
    const taut::BakedMap baked = taut::bake_level(forest(7), "radius = 0.5");
    for (const std::string& warning : baked.warnings) std::printf("%s\n", warning.c_str());

    const taut::Map map = taut::Map::load(baked.file).value();
    const taut::Distance way = taut::Pathfinder(map).distance({.from = {1, 1}, .to = {99, 99}});
    std::printf("%s, length %g\n", taut::name(way.status), way.length);
    return way.status == taut::Status::found ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
