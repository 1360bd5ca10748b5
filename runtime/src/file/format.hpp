#pragma once

// The .taut format, described once for both writing and reading; file/coding.hpp explains how. The
// order of the calls here is the order of the bytes, so any change to it changes the format.
//
// A file is a header and a run of sections, which are listed at the bottom. The functions are best
// read from there up. docs/file-format.md says how a section is added or changed.

#include "file/marks_format.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace taut::format {

constexpr std::string_view magic = "TAUT";
constexpr std::uint32_t version = 2;

// The header is four little-endian 32-bit words: the magic, the version, the file's size, and the
// checksum of all that follows the header. These are their offsets in bytes.
constexpr std::size_t version_at = 4;
constexpr std::size_t size_at = 8;
constexpr std::size_t checksum_at = 12;
constexpr std::size_t header_size = 16;

// The header is followed by a 32-bit count of sections. Each section starts with its tag of four
// letters, its version and its flags of 16 bits each, and the 32-bit length of its data.
constexpr std::size_t tag_size = 4;
// The flag of a section without which a map would give wrong answers. A reader that does not know
// such a section, or its version, must refuse the file. It skips any other that it does not know.
constexpr std::uint32_t needed_flag = 1;

// One kind of section.
struct Section {
    std::string_view tag;
    std::uint32_t version = 1; // The version that is written. Every earlier one can be read.
    bool is_needed = true;
    std::uint32_t first_format = 1; // The version of the whole format that brought it in.
};

// This section starts each profile. The profile's other sections follow it, in any order.
constexpr Section profile_header{"PROF"};

// Returns the CRC-32 of the bytes, as zlib computes it.
std::uint32_t checksum(std::span<const std::byte> bytes);

// Codes how many low bits are zero in every one of some coordinates, given their bitwise OR. A tile
// map's coordinates all end in many zero bits, which need not be stored.
template <class Coder> std::uint32_t code_shift(Coder& coder, std::int32_t all_bits) {
    // Bit 30 caps the shift when every coordinate is 0.
    auto shift = static_cast<std::uint32_t>(
        std::countr_zero(static_cast<std::uint32_t>(all_bits) | 1U << 30));
    coder.number(shift);
    return shift % 32; // In case the file is damaged.
}

// As `code_next_point`, but without the lowest `shift` bits.
template <class Coder>
void code_shifted_point(Coder& coder, std::uint32_t shift, Point& point, Point& last) {
    Point coarse{point.x >> shift, point.y >> shift};
    code_next_point(coder, coarse, last);
    point = {coarse.x << shift, coarse.y << shift};
}

// Codes an indexed triangle mesh on the grid.
template <class Coder>
void code_triangles(Coder& coder, std::span<const Point>& points, std::span<const Face>& faces) {
    std::int32_t all_bits = 0;
    for (const Point point : points) all_bits |= point.x | point.y;
    const std::uint32_t shift = code_shift(coder, all_bits);
    Point last;
    coder.list(points, [&](Point& point) { code_shifted_point(coder, shift, point, last); });
    std::uint32_t last_vertex = 0;
    coder.list(faces, [&](Face& face) {
        for (std::uint32_t& vertex : face) code_in_series(coder, vertex, last_vertex);
    });
}

template <class Coder> void code_detail_mesh(Coder& coder, StoredDetailMesh& detail_mesh) {
    for (double* const length :
         {&detail_mesh.headroom, &detail_mesh.climb, &detail_mesh.base, &detail_mesh.step})
        coder.real(*length);
    code_series(coder, detail_mesh.vertex_heights);
    code_triangles(coder, detail_mesh.points, detail_mesh.faces);
    code_series(coder, detail_mesh.point_heights);
    coder.list(detail_mesh.list_sizes, [&](std::uint32_t& size) { coder.number(size); });
    code_series(coder, detail_mesh.lists);
}

// Codes the network's edges.
template <class Coder> void code_edges(Coder& coder, StoredNetwork& network) {
    coder.list(network.edge_counts, [&](std::uint32_t& count) { coder.number(count); });
    // Plain edges mostly name higher ports and shortcuts name lower ones, so each kind has its own
    // series.
    std::array<std::uint32_t, 2> last_ports{};
    coder.list(network.edges, [&](StoredEdge& edge) {
        std::uint32_t first = edge.first + 1; // A plain edge's `none` wraps round to 0.
        coder.number(first);
        edge.first = first - 1;
        if (edge.is_shortcut()) coder.number(edge.second);
        code_in_series(coder, edge.port, last_ports[edge.is_shortcut() ? 1 : 0]);
    });
}

template <class Coder> void code_tactics(Coder& coder, std::span<const StoredTacticsNode>& nodes) {
    coder.list(nodes, [&](StoredTacticsNode& node) {
        code_text(coder, node.name);
        code_text(coder, node.what);
        code_byte(coder, node.tactic);
        for (std::uint32_t* const number : {&node.yes, &node.no, &node.priority})
            coder.number(*number);
        coder.list(node.attributes, [&](StoredAttribute& attribute) {
            code_text(coder, attribute.name);
            coder.real(attribute.value);
        });
    });
}

template <class Coder> void code_snap_walls(Coder& coder, std::span<const SnapWall>& walls) {
    std::int32_t all_bits = 0;
    for (const SnapWall& wall : walls)
        all_bits |= wall.from.x | wall.from.y | wall.to.x | wall.to.y;
    const std::uint32_t shift = code_shift(coder, all_bits);
    Point last;
    std::int32_t last_height = 0;
    coder.list(walls, [&](SnapWall& wall) {
        code_shifted_point(coder, shift, wall.from, last);
        code_shifted_point(coder, shift, wall.to, last);
        code_in_series(coder, wall.from_height, last_height);
        code_in_series(coder, wall.to_height, last_height);
    });
}

template <class Coder> void code_props(Coder& coder, StoredProps& props) {
    coder.list(props.sizes, [&](std::uint32_t& size) { coder.number(size); });
    code_triangles(coder, props.points, props.cut_faces);
}

template <class Coder> void code_profile_header(Coder& coder, StoredProfile& profile) {
    code_reals(coder, profile.radius, profile.grid.origin.x, profile.grid.origin.y,
               profile.grid.step);
    bool is_y_up = profile.grid.up == Up::y;
    code_flag(coder, is_y_up);
    profile.grid.up = is_y_up ? Up::y : Up::z;
    code_text(coder, profile.name);
}

// These two call `visit(section, code)` for each kind of section, in the order of writing, which
// version 1 of the format also requires. `code(coder, part)` codes the section's data. A section
// that is left out leaves its part of the map as default construction made it.
template <class Visit> void for_each_profile_section(Visit visit) {
    visit(profile_header,
          [](auto& coder, StoredProfile& profile) { code_profile_header(coder, profile); });
    visit(Section{"MESH"}, [](auto& coder, StoredProfile& profile) {
        code_triangles(coder, profile.points, profile.faces);
    });
    visit(Section{.tag = "FLOR", .is_needed = false}, [](auto& coder, StoredProfile& profile) {
        code_triangles(coder, profile.floor.points, profile.floor.faces);
        code_series(coder, profile.floor.next_on_wall);
    });
    visit(Section{"RELF"}, [](auto& coder, StoredProfile& profile) {
        code_detail_mesh(coder, profile.detail_mesh);
    });
    visit(Section{"NODE"}, [](auto& coder, StoredProfile& profile) {
        code_series(coder, profile.network.node_vertices);
        coder.number(profile.network.first_core_node);
        code_flag(coder, profile.network.is_open_ground);
    });
    visit(Section{"LAND", 2}, [](auto& coder, StoredProfile& profile) {
        code_landmarks(coder, profile.network.landmark_step, profile.network.landmarks);
    });
    visit(Section{"EDGE"},
          [](auto& coder, StoredProfile& profile) { code_edges(coder, profile.network); });
    visit(Section{"ZONE"},
          [](auto& coder, StoredProfile& profile) { code_zones(coder, profile.overlay); });
    visit(Section{"DOOR", 2},
          [](auto& coder, StoredProfile& profile) { code_doors(coder, profile.overlay); });
    visit(Section{.tag = "XTRA", .first_format = 2},
          [](auto& coder, StoredProfile& profile) { code_network_marks(coder, profile); });
    visit(Section{"TACT"},
          [](auto& coder, StoredProfile& profile) { code_tactics(coder, profile.tactics); });
    visit(Section{.tag = "WALL", .is_needed = false, .first_format = 2},
          [](auto& coder, StoredProfile& profile) { code_snap_walls(coder, profile.snap_walls); });
    visit(Section{.tag = "PROP", .first_format = 2},
          [](auto& coder, StoredProfile& profile) { code_props(coder, profile.props); });
}

template <class Visit> void for_each_map_section(Visit visit) {
    visit(Section{.tag = "SETT", .is_needed = false},
          [](auto& coder, StoredMap& map) { code_text(coder, map.settings); });
    visit(Section{"MARK"}, [](auto& coder, StoredMap& map) { code_marks(coder, map.marks); });
    visit(Section{.tag = "LEAP", .first_format = 2},
          [](auto& coder, StoredMap& map) { code_leaps(coder, map.marks); });
}

} // namespace taut::format
