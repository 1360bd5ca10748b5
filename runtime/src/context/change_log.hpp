#pragma once

// What has changed on one profile, and where. The world writes the net effect of the game's calls
// here before it plans, so an obstacle that was added and removed in between leaves no trace. Each
// agent keeps its place in the log, and plans again only for a change that could affect it.

#include "context/gates.hpp"
#include "context/query_filter.hpp"
#include "obstacles/obstacles.hpp"

namespace taut {

struct Change {
    Circle place;
    std::uint32_t slot = none; // The obstacle's, or `none` for a door or a link.
    bool is_opening = false;   // Whether it may have opened a way. If not, it may have cut one.
    bool is_pushable = false;  // If so, it matters only to agents who go round such obstacles.
};

inline bool matters_to(const QueryFilter& filter, const Change& change) {
    return !change.is_pushable || filter.goes_around(Pass::push);
}

class ChangeLog {
public:
    // Only agents read the log, so without them it keeps next to nothing.
    ChangeLog(const Gates& gates, bool has_readers, Arena& arena);

    // Logs how the obstacles and the gates differ from the last call.
    void commit(const ProfileData& profile, Obstacles& obstacles, const Gates& gates);

    // The number of changes so far, which serves as a place in the log.
    [[nodiscard]] std::uint32_t end() const { return end_; }

    // Whether `matters(change)` holds for any change from `place` on. The log keeps only the latest
    // changes, and any that it has lost is taken to matter.
    template <class Matters>
    [[nodiscard]] bool any_since(std::uint32_t place, Matters matters) const {
        if (end_ - place > changes_.size()) return true;
        for (; place != end_; ++place) {
            if (matters(changes_[place % changes_.size()])) return true;
        }
        return false;
    }

private:
    template <class Coder> friend struct GroundFormat;

    void add(const Change& change) { changes_[end_++ % changes_.size()] = change; }
    void commit_gates(const ProfileData& profile, const Gates& gates);

    std::span<Change> changes_; // A ring buffer.
    std::uint32_t end_ = 0;
    BitSet closed_gates_; // As of the last commit.
    std::uint32_t gates_revision_;
};

} // namespace taut
