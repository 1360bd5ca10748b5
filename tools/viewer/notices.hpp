#pragma once

// Turns a bake's warnings and findings into the list that the viewer shows under "Warnings". An
// entry may carry a position, so that clicking it can move the camera there.

#include "bake/pipeline/pipeline.hpp"

#include <optional>

namespace taut::view {

// A message from a bake, with the position in the level that it concerns, if any.
struct Notice {
    std::string text;
    std::optional<Vec3> position{};
};

// Makes a notice from a warning or an error. The position is parsed from the message's last "at (x,
// y)" or "at (x, y, z)".
Notice parse_notice(std::string message);

// Lists the bake's warnings and, for one profile: the faults of a manual network, the gaps that
// were nearly wide enough, the ground that was dropped, and every island but the largest.
std::vector<Notice> collect_notices(const bake::Baked& baked, std::size_t profile_index);

} // namespace taut::view
