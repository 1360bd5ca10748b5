#pragma once

// Which of a profile's islands lead to which, by its links. Every gate counts as open.

#include "taut/profile.hpp"

#include <vector>

namespace taut::tools {

// Ground that can be entered by a link, and never left. It may be several islands.
struct Trap {
    Island largest_island{};
    double area = 0;
};

class IslandGraph {
public:
    explicit IslandGraph(const Profile& profile);

    // How many links of a kind the profile has.
    [[nodiscard]] std::size_t link_count(LinkKind kind) const {
        return link_counts_[static_cast<std::size_t>(kind)];
    }

    // The largest island's share of the ground, from 0 to 1, and that of all that it leads to.
    [[nodiscard]] double largest_share() const;
    [[nodiscard]] double reached_share() const;

    // The largest comes first.
    [[nodiscard]] std::vector<Trap> traps() const;

private:
    std::vector<double> areas_;                     // Per island.
    std::vector<std::vector<std::uint32_t>> exits_; // Per island: those that a link leads to.
    std::array<std::size_t, 3> link_counts_{};
};

} // namespace taut::tools
