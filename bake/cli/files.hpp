#pragma once

#include "bake/cli/commands.hpp"
#include "taut/world.hpp"

#include <vector>

namespace taut::cli {

struct MapFile {
    Map map;
    std::size_t bytes = 0;
};

MapFile read_map(const FileName& file);

std::vector<Query> read_queries(const Profile& profile, const TripOptions& options);

// Finds the paths that a command is asked for, among any obstacles that it is given.
class Paths {
public:
    Paths(const Profile& profile, const TripOptions& options);

    // The corners last until the next call.
    Path find(const Query& query);
    // The same path, with points enough to keep to the ground. They last until the next call.
    std::span<const Vec3> on_the_ground(const Path& path);
    [[nodiscard]] const World& world() const { return world_; }

private:
    Profile profile_;
    World world_;
    std::vector<Vec3> corners_;
    std::vector<Vec3> draped_;
};

// Throws if writing `output` would destroy one of a command's other files.
void protect(std::initializer_list<FileName> others, const FileName& output);

} // namespace taut::cli
