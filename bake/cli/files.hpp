#pragma once

#include "bake/cli/commands.hpp"
#include "taut/pathfinder.hpp"

#include <vector>

namespace taut::cli {

struct MapFile {
    Map map;
    std::size_t bytes = 0;
};

MapFile read_map(const FileName& file);

std::vector<Query> read_queries(const TripOptions& options);

// Throws if writing `output` would destroy one of a command's other files.
void protect(std::initializer_list<FileName> others, const FileName& output);

} // namespace taut::cli
