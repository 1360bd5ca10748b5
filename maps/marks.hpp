#pragma once

// What designers add to a level. Each has its `place` in its file, for messages.

#include "maps/shapes.hpp"

#include <string>

namespace taut::maps {

struct RegionMark {
    std::string place;
    std::string name;
    std::string terrain; // Empty if it inherits one.
    std::vector<Polygon> polygons;
};

struct DoorMark {
    std::string place;
    std::string name;
    Obstacle shapes;
    bool open = true;
};

struct LinkMark {
    std::string place;
    std::string name;
    Position from;
    Position to;
    std::optional<double> cost{};
    bool one_way = false;
    bool open = true;
    std::vector<std::string> profiles{}; // Those that it is for. All, if there are none.
    // One of Detour's reaches this far for the ground, and is left out if it finds none.
    std::optional<double> reach{};
};

struct NodeMark {
    std::string place;
    std::string name;
    Position at;
    bool required = false;
    std::vector<std::string> profiles{}; // Those that it is required of.
};

// Terrain that the ground itself has, where no region gives it one.
struct Paint {
    std::string terrain;
    std::vector<Polygon> polygons;
};

struct Marks {
    std::vector<RegionMark> regions;
    std::vector<DoorMark> doors;
    std::vector<LinkMark> links;
    std::vector<NodeMark> nodes;
    std::vector<Paint> paints;
};

void append(Marks& marks, const Marks& more);

// A terrain's rate, or infinity for the word "impassable". Throws InputError.
double rate_from(std::string_view text);

// Throws InputError if it is too long, or has a control character.
std::string checked_name(std::string name);

} // namespace taut::maps
