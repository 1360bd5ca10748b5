#pragma once

// Makes seeded doors, links, regions of costly terrain and crates, for a level that has none of its
// own. features.hpp times queries among them.

#include "taut/level.hpp"
#include "taut/pathfinder.hpp"

#include <map>
#include <string>
#include <vector>

namespace taut::bench {

// Makes up to `count` doors. Each stands across the narrowest place on the path of one of these
// queries, where it is sure to matter. Every other door starts closed.
maps::Marks random_doors(const Profile& profile, const std::vector<Query>& queries,
                         std::size_t count);

// Makes up to `count` short links, as jumps and ladders are. Each joins two places that do not see
// each other, and costs its length. Every other one is one-way.
maps::Marks random_links(const Profile& profile, std::size_t count);

// The corners of a run-time obstacle.
using Crate = std::array<Vec3, 4>;
// Scatters square crates at random places and angles, clear of the links' ends. Each is a hundredth
// of the level wide. More than 200 are made smaller, so as to cover as much ground as 200 do.
std::vector<Crate> random_crates(const Profile& profile, std::size_t count,
                                 const std::vector<maps::LinkMark>& links = {});

// Makes `count` hexagons at random places, each a tenth of the level wide. They take the terrains
// of `region_rates` in turn.
maps::Marks random_regions(const Profile& profile, std::size_t count);
// The rate of each terrain that those regions use, by name.
std::map<std::string, double> region_rates();

} // namespace taut::bench
