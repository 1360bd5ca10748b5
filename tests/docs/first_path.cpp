#include <taut/pathfinder.hpp>

#include <array>
#include <cstdio>
#include <fstream>
#include <vector>

int main() {
    std::ifstream file("keep.taut", std::ios::binary);
    const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    const auto map = taut::Map::load(std::as_bytes(std::span(bytes)));
    if (!map) return std::puts(taut::describe(map.error()));

    taut::Pathfinder pathfinder(*map); // One per thread. Queries never allocate.
    std::array<taut::Vec3, 128> buffer;
    const taut::Path path = pathfinder.find({.from = {2, 2}, .to = {51, 25}}, buffer);
    if (path.status != taut::Status::found) return std::puts(taut::name(path.status));
    for (const taut::Vec3 corner : path.corners) std::printf("%g, %g\n", corner.x, corner.y);
}
