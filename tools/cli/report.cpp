#include "tools/cli/report.hpp"

#include "bake/common/position.hpp"
#include "bake/marks/manual_coverage.hpp"
#include "tools/ground/island_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace taut::cli {
namespace {

std::string format_bytes(std::size_t bytes) {
    const auto size = static_cast<double>(bytes);
    return size < 1e6 ? fmt::format("{:.1f} kB", size / 1e3) : fmt::format("{:.1f} MB", size / 1e6);
}

// Formats a position with enough decimals to resolve about a tenth of `scale`, which is in level
// units.
std::string format_position(const Profile& profile, Vec3 position, double scale) {
    const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(scale))), 0, 15);
    return fmt::format("({:.{}f})", fmt::join(numbers_of(profile, position), ", "), decimals);
}

// Returns the scale at which to print a point on a piece of ground, so that rounding is unlikely to
// move the point off it.
double scale_for_area(double area) {
    constexpr int width_divisor = 10;
    constexpr double min_scale = 1e-15; // Keeps the logarithm finite if the area is 0.
    return std::sqrt(area) / width_divisor + min_scale;
}

// Formats `line_for(i)` for each of `count` items. Unless `full` is true, a long list is cut short.
std::string format_list(std::size_t count, bool full, auto line_for) {
    constexpr std::size_t max_brief_rows = 8;
    const std::size_t shown = full ? count : std::min(count, max_brief_rows);
    std::string text;
    for (std::size_t i = 0; i < shown; ++i) text += fmt::format("            {}\n", line_for(i));
    if (shown < count)
        text += fmt::format("            and {} more, which --full-report lists\n", count - shown);
    return text;
}

} // namespace

std::string format_ground_report(const Profile& profile) {
    const ProfileCounts counts = profile.counts();
    return fmt::format("  ground    area {:.6g}, {} triangles, {} vertices{}\n"
                       "  network   {} nodes, {} edges, {} shortcuts\n",
                       profile.area(), counts.triangles, counts.vertices,
                       counts.props > 0 ? fmt::format(", {} props", counts.props) : "",
                       counts.nodes, counts.edges, counts.shortcuts);
}

std::string format_size_report(const Map& map, std::size_t file_bytes) {
    return fmt::format("  size      {} on disk, {} loaded\n", format_bytes(file_bytes),
                       format_bytes(map.memory_bytes()));
}

std::string format_notes_report(const std::vector<std::string>& notes) {
    if (notes.empty()) return "";
    return fmt::format("  level     {}\n", fmt::join(notes, "\n            "));
}

std::string format_marks_report(const Marks& marks) {
    // Every map has the world region and the default terrain, which are not counted.
    const std::array counts{marks.regions().size() - 1, marks.terrains().size() - 1,
                            marks.gates().size(), marks.links().size(), marks.nodes().size()};
    if (std::ranges::max(counts) == 0) return "";
    return fmt::format("  marks     {} regions, {} terrains, {} gates, {} links, {} nodes\n",
                       counts[0], counts[1], counts[2], counts[3], counts[4]);
}

std::string format_manual_network_report(const Profile& profile, bool full) {
    const auto patches = bake::blind_patches(profile.data());
    const auto unjoined = bake::unjoined_nodes(profile.data());
    std::string text;
    if (!patches.empty()) {
        text += fmt::format("  blind     {} patches of ground see no node\n", patches.size()) +
                format_list(patches.size(), full, [&](std::size_t i) {
                    return fmt::format("area {:.4g}, at {}", patches[i].area,
                                       format_position(profile, patches[i].position,
                                                       scale_for_area(patches[i].area)));
                });
    }
    if (unjoined.empty()) return text;
    return text + fmt::format("  unjoined  {} nodes are cut off from the rest\n", unjoined.size()) +
           format_list(unjoined.size(), full, [&](std::size_t i) {
               const NamedNode& node = profile.marks()[unjoined[i]];
               return fmt::format("{} at {}", maps::quote(node.name),
                                  text_of(profile, node.position));
           });
}

std::string format_island_report(const Profile& profile, bool full) {
    std::vector<Island> islands(profile.counts().islands);
    if (islands.size() == 1) return "  islands   1\n";
    for (std::uint32_t i = 0; i < islands.size(); ++i) islands[i] = Island{i};
    std::ranges::stable_sort(islands, std::greater<>(),
                             [&](Island island) { return profile.area(island); });
    return fmt::format("  islands   {}, which do not reach each other on foot\n", islands.size()) +
           format_list(islands.size(), full, [&](std::size_t i) {
               const double area = profile.area(islands[i]);
               const Vec3 inside = profile.random_point(0, islands[i]).value_or(Vec3{});
               return fmt::format("area {:.6g}, at {}", area,
                                  format_position(profile, inside, scale_for_area(area)));
           });
}

std::string format_leap_report(const Profile& profile, bool full) {
    const tools::IslandGraph graph(profile);
    const std::size_t drops = graph.link_count(LinkKind::drop);
    const std::size_t jumps = graph.link_count(LinkKind::jump);
    if (drops + jumps == 0) return "";
    std::string text =
        fmt::format("  leaps     {} drops, {} jumps; the largest island is {:.1f}% of the ground, "
                    "and leads to {:.1f}%\n",
                    drops, jumps, 100 * graph.largest_share(), 100 * graph.reached_share());
    const std::vector<tools::Trap> traps = graph.traps();
    if (traps.empty()) return text;
    return text +
           fmt::format("  traps     {} that can be dropped into, and never left\n", traps.size()) +
           format_list(traps.size(), full, [&](std::size_t i) {
               const auto [island, area] = traps[i];
               return fmt::format("area {:.6g}, at {}", area,
                                  format_position(profile,
                                                  profile.random_point(0, island).value_or(Vec3{}),
                                                  scale_for_area(profile.area(island))));
           });
}

std::string format_gap_report(const std::vector<bake::Gap>& gaps, const Profile& profile,
                              bool full) {
    if (gaps.empty()) return "  gaps      no near misses\n";
    return fmt::format(
               "  gaps      {} closed that were nearly wide enough; {:.4g} is sure to be open\n",
               gaps.size(), bake::guaranteed_gap(profile.is_flat()) * profile.radius()) +
           format_list(gaps.size(), full, [&](std::size_t i) {
               return fmt::format("width {:.4g}, at {}", gaps[i].width,
                                  format_position(profile, gaps[i].centre, profile.radius()));
           });
}

std::string format_drop_report(const std::vector<bake::DroppedIsland>& dropped,
                               const Profile& profile, bool full) {
    if (dropped.empty()) return "";
    using Reason = bake::DroppedIsland::Reason;
    return fmt::format("  dropped   {} sealed inside solids, {} too small to stand on\n",
                       std::ranges::count(dropped, Reason::sealed, &bake::DroppedIsland::reason),
                       std::ranges::count(dropped, Reason::speck, &bake::DroppedIsland::reason)) +
           format_list(dropped.size(), full, [&](std::size_t i) {
               return fmt::format("{}, area {:.4g}, at {}",
                                  dropped[i].reason == Reason::sealed ? "sealed" : "small",
                                  dropped[i].area,
                                  format_position(profile, dropped[i].position, profile.radius()));
           });
}

std::string format_time_report(const std::vector<bake::StageTime>& times, double total_seconds) {
    std::vector<std::string> stages;
    stages.reserve(times.size());
    for (const auto& [stage, seconds] : times)
        stages.push_back(fmt::format("{} {:.2f}", stage, seconds));
    return fmt::format("  time      {:.2f} s: {}\n", total_seconds, fmt::join(stages, ", "));
}

} // namespace taut::cli
