#include "bake/encode/landmark_code.hpp"

#include <limits>

namespace taut::bake {
namespace {

using format::GroupKind;
using format::LandmarkSet;

// Appends bits, lowest first.
struct BitWriter {
    std::vector<std::byte>& bytes;
    std::uint64_t pending = 0; // The bits that do not yet fill a byte.
    unsigned pending_count = 0;

    void flag(bool bit) { number(bit ? 1 : 0, 1); }

    // `value` must fit in `width` bits, which may be at most 32.
    void number(std::uint32_t value, unsigned width) {
        pending |= std::uint64_t{value} << pending_count;
        for (pending_count += width; pending_count >= 8; pending_count -= 8, pending >>= 8)
            bytes.push_back(static_cast<std::byte>(pending));
    }

    // Fills the last byte with zeros.
    void finish() { number(0, 7); }

    // Writes a bit for each landmark of `among`, which says whether it is in `set`.
    void subset(LandmarkSet set, LandmarkSet among) {
        for (; among != 0; among = format::without_lowest(among))
            flag((set & format::only_lowest(among)) != 0);
    }
};

// Returns how a node's distances differ from those of the node `back` before it, modulo 2^16.
LandmarkSteps differences_from(std::span<const LandmarkSteps> nodes, std::size_t node,
                               std::size_t back) {
    LandmarkSteps differences = nodes[node];
    if (back > node) return differences;
    for (std::size_t i = 0; i < landmark_count; ++i)
        differences[i] = static_cast<std::int16_t>(differences[i] - nodes[node - back][i]);
    return differences;
}

// Returns how far back the nearest of the recent nodes is. The largest difference between two
// nodes' distances is about the distance between them.
std::uint32_t nearest_reference(std::span<const LandmarkSteps> nodes, std::size_t node) {
    std::uint32_t best = 1;
    int least = std::numeric_limits<int>::max();
    for (std::uint32_t back = 1; back <= 1U << format::reference_bits; ++back) {
        // The extremes are found in 16 bits, where compilers can work on eight at once.
        std::int16_t lowest = 0;
        std::int16_t highest = 0;
        for (const std::int16_t difference : differences_from(nodes, node, back)) {
            lowest = std::min(lowest, difference);
            highest = std::max(highest, difference);
        }
        const int largest = std::max<int>(highest, -lowest);
        if (largest < least) best = back;
        least = std::min(least, largest);
    }
    return best;
}

// Landmarks whose differences are all `difference`, or one more.
struct LandmarkGroup {
    LandmarkSet members = 0;
    LandmarkSet one_more = 0;
    int difference = 0;

    [[nodiscard]] std::uint32_t zigzag() const {
        return format::to_zigzag(static_cast<std::uint32_t>(difference));
    }
};

// Groups the lowest landmark of `left` with those that equal it, and with those that are either one
// more or one less, whichever are more numerous.
LandmarkGroup next_group(const LandmarkSteps& differences, LandmarkSet left) {
    const auto equal_to = [&](int difference) {
        LandmarkSet set = 0;
        for (std::size_t i = 0; i < landmark_count; ++i)
            set |= static_cast<LandmarkSet>(differences[i] == difference) << i;
        return set & left;
    };
    const int lowest = differences[format::lowest_landmark(left)];
    const LandmarkSet below = equal_to(lowest - 1);
    const LandmarkSet same = equal_to(lowest);
    const LandmarkSet above = equal_to(lowest + 1);
    if (std::popcount(below) > std::popcount(above)) return {below | same, same, lowest - 1};
    return {same | above, above, lowest};
}

void write_members(BitWriter& writer, LandmarkSet members, LandmarkSet left,
                   const format::LastGroups& last_groups) {
    for (const GroupKind kind : {GroupKind::as_before, GroupKind::the_rest, GroupKind::alone}) {
        const bool fits = format::group_of(kind, left, last_groups) == members;
        writer.flag(!fits);
        if (fits) return;
    }
    writer.subset(members, format::without_lowest(left));
}

void write_differences(BitWriter& writer, const LandmarkSteps& differences,
                       format::LastGroups& last_groups) {
    std::array<LandmarkGroup, landmark_count> groups;
    std::size_t count = 0;
    std::uint32_t largest = 1;
    for (LandmarkSet left = format::all_landmarks; left != 0; left ^= groups[count++].members) {
        groups[count] = next_group(differences, left);
        largest = std::max(largest, groups[count].zigzag());
    }
    const auto width = static_cast<unsigned>(std::bit_width(largest));
    writer.number(width - 1, format::width_bits);

    LandmarkSet left = format::all_landmarks;
    for (const LandmarkGroup& group : std::span(groups).first(count)) {
        write_members(writer, group.members, left, last_groups);
        writer.number(group.zigzag(), width);
        if (!std::has_single_bit(group.members)) writer.flag(group.one_more != 0);
        if (group.one_more != 0) writer.subset(group.one_more, group.members);
        for (LandmarkSet rest = group.members; rest != 0; rest = format::without_lowest(rest))
            last_groups[format::lowest_landmark(rest)] = group.members;
        left ^= group.members;
    }
}

} // namespace

void write_landmark_code(std::span<const LandmarkSteps> nodes, std::vector<std::byte>& bytes) {
    BitWriter writer{bytes};
    format::LastGroups last_groups{};
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        const std::uint32_t back = nearest_reference(nodes, node);
        writer.number(back - 1, format::reference_bits);
        write_differences(writer, differences_from(nodes, node, back), last_groups);
    }
    writer.finish();
}

} // namespace taut::bake
