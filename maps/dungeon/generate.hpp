#pragma once

#include "maps/dungeon/recipe.hpp"
#include "taut/level.hpp"

namespace taut::maps::dungeon {

// Where a key place or a door went.
struct Whereabouts {
    std::string step;
    std::string kind;
    std::string name;
    std::string section; // Empty if it is in none. A door's is the one that it leads into.
    std::string room;
    Position at;
};

struct Dungeon {
    Level level;
    std::vector<Whereabouts> trace;
    std::size_t rooms = 0; // One within another is not counted.
};

// The same recipe and seed give the same dungeon. Throws InputError, naming the step at fault.
Dungeon generate(const Recipe& recipe, std::uint64_t seed);

} // namespace taut::maps::dungeon
