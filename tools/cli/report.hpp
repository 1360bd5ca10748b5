#pragma once

// Formats the sections of the report that `taut bake` prints, some of which `taut info` prints too.
// Each function returns whole, indented lines. Those that take `full` list only their first few
// items unless it is true.

#include "bake/pipeline/pipeline.hpp"

#include <string>

namespace taut::cli {

// The walkable area, and the counts of the mesh and the network.
std::string format_ground_report(const Profile& profile);
// What the level's reader chose, such as which layers block. The text is empty if there is nothing.
std::string format_notes_report(const std::vector<std::string>& notes);
// The number of each kind of mark. The text is empty if there are no marks.
std::string format_marks_report(const Marks& marks);
// The faults of a network made from a designer's own nodes: ground that sees no node, and nodes
// that are cut off from the rest. The text is empty if there are none.
std::string format_manual_network_report(const Profile& profile, bool full);
// The map's size on disk and in memory.
std::string format_size_report(const Map& map, std::size_t file_bytes);

// The islands, largest first, each with a point on it.
std::string format_island_report(const Profile& profile, bool full);
// The drops and jumps, how much ground links lead to, and the ground that they lead into and never
// out of. The text is empty if the baker made no links.
std::string format_leap_report(const Profile& profile, bool full);
// The gaps that the padding closed although they were nearly wide enough for the agent.
std::string format_gap_report(const std::vector<bake::Gap>& gaps, const Profile& profile,
                              bool full);
// The ground that the baker left out, for being sealed inside a solid or too small to stand on.
std::string format_drop_report(const std::vector<bake::DroppedIsland>& dropped,
                               const Profile& profile, bool full);

// The time that the bake took, in all and by stage.
std::string format_time_report(const std::vector<bake::StageTime>& times, double total_seconds);

} // namespace taut::cli
