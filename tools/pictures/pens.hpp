#pragma once

// The colour scheme that pictures and the viewer share. The runtime's painting functions label each
// shape with an `Ink`, which says what the shape stands for, and this file says how each ink looks.

#include "taut/painter.hpp"

namespace taut::tools {

struct Pen {
    std::uint32_t colour = 0; // 0xRRGGBB.
    double opacity = 1;
    double size = 1; // A line's width or a dot's radius, in pixels at the default picture size.
    bool thins_when_dense = false; // Whether the size shrinks on a level with many vertices.
};

constexpr bool is_link(Ink ink) { return ink == Ink::link || ink == Ink::drop || ink == Ink::jump; }

constexpr Pen pen_for(Ink ink) {
    switch (ink) {
    case Ink::padding: return {0xE3D9C3};
    case Ink::ground: return {0xFCFAF4};
    case Ink::mesh: return {0xCBC6B8, 0.8, 0.7, true};
    case Ink::wall: return {0x1B2230, 1, 2.5, true};
    case Ink::edge: return {0x2C7FB8, 0.4, 0.9, true};
    case Ink::node: return {0x1F5F8B, 1, 2, true};
    case Ink::blind: return {0xE0457B, 0.45};
    case Ink::unjoined: return {0xE0457B, 1, 11};
    case Ink::region: return {0x6B7F2A, 0.9, 1.5};
    case Ink::border: return {0x9A6A12, 1, 2.5, true};
    case Ink::door: return {0xC8781E, 1, 2.5};
    case Ink::link: return {0x0FA3B1, 1, 3};
    case Ink::drop: return {0x8A3FD1, 1, 2.5, true};
    case Ink::jump: return {0x0A8FE0, 1, 2.5, true};
    case Ink::place: return {0x5B3FA8, 1, 6};
    case Ink::obstacle: return {0x7A4A1E, 1, 3};
    case Ink::trail: return {0x15945A, 0.85, 2};
    case Ink::path: return {0xE4502A, 1, 3.5};
    case Ink::start: return {0xF2A230, 1, 7};
    case Ink::goal: return {0xB3221C, 1, 7};
    case Ink::whisker: return {0x8E5BB5, 0.8, 1};
    case Ink::agent: return {0x15945A, 0.7, 4};
    }
    return {};
}

} // namespace taut::tools
