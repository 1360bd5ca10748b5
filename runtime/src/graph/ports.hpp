#pragma once

// The geometry of how a shortest path bends round a corner, that is, a reflex vertex of the mesh.
//
// A shortest path touches a corner only along tangents: lines that have both of the corner's walls
// on one side. The tangent directions form two opposite wedges, which are the corner's "ports".
// Wedge 0 lies beside the wall ahead, and wedge 1 beside the wall behind.
//
//                     :
//       not tangent   :    wedge 0
//                     :
//     . . . . . . . . +-------------> ahead
//                     |#############
//          wedge 1    |### solid ###
//                     v#############
//                   behind
//
// A path is "taut" at a corner if it bends round the solid, so that pulling on it would not shorten
// it. A taut path comes in through one port and goes out through the other. Edges are therefore
// listed by port, and a port, not a node, is a state of the search.

#include "mesh/mesh.hpp"

#include <cstdint>
#include <cstdlib>

namespace taut {

// Ports are numbered across the whole graph: node n has the ports 2n and 2n + 1. In names, a
// `port` is such a number, and a `wedge` is 0 or 1.
constexpr std::uint32_t port_of(std::uint32_t node, std::uint32_t wedge) {
    return 2 * node + wedge;
}
constexpr std::uint32_t node_of(std::uint32_t port) { return port / 2; }
// Returns the other port of the same node.
constexpr std::uint32_t opposite(std::uint32_t port) { return port ^ 1U; }

// Whether the line through a corner in this direction has both of the corner's walls on one side.
constexpr bool is_tangent(const Vertex& corner, Point direction) {
    const std::int64_t ahead = cross(corner.ahead, direction);
    const std::int64_t behind = cross(corner.behind, direction);
    // True if neither product is negative, or neither is positive. Bitwise ORs avoid branches.
    return (static_cast<int>((ahead | behind) >= 0) | static_cast<int>((-ahead | -behind) >= 0)) !=
           0;
}

// Returns which of the corner's wedges, 0 or 1, a tangent direction belongs to.
constexpr std::uint32_t wedge_of(const Vertex& corner, Point direction) {
    const std::int64_t side = cross(corner.ahead, direction) + cross(corner.behind, direction);
    return (side != 0 ? side : dot(corner.ahead, direction)) < 0 ? 1 : 0;
}

// A pseudo-angle measures how far a direction is from a corner's wall ahead, whichever way round is
// shorter. It grows with the true angle, but needs no trigonometry. It runs from 0 to `half_turn`,
// and opposite directions add up to `half_turn`.
using PseudoAngle = std::uint16_t;
constexpr std::uint32_t half_turn = 0xFFFF;

// The result is rounded down, which errs towards calling a bend taut. That can cost a search a
// little work, but never loses a path. A vertex with no sides gives a right angle for every
// direction, so any turn there is taut.
inline PseudoAngle pseudo_angle_of(const Vertex& corner, Point direction) {
    const auto along = static_cast<double>(dot(corner.ahead, direction));
    const auto across = static_cast<double>(std::abs(cross(corner.ahead, direction)));
    return static_cast<PseudoAngle>((1 - along / std::max(std::abs(along) + across, 1.0)) *
                                    (half_turn / 2.0));
}

// Whether two legs, one in each port of a corner, bend round it or go straight on. Both
// pseudo-angles are of directions that point away from the corner.
constexpr bool is_taut(PseudoAngle in, PseudoAngle out) {
    return std::uint32_t{in} + out <= half_turn;
}

} // namespace taut
