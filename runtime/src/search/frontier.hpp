#pragma once

// The open list and the per-node records of the search. The searches from both ends share
// it, and it notices where they meet.
//
// It is a binary heap with one addition. The landmark heuristic is so tight that most candidates
// are never expanded, and pushing them would be wasted. So a candidate whose key is beyond a
// horizon is only appended to a deferred list, with no look at its node's record. When the heap has
// nothing left within the horizon, the horizon moves out and the list is scanned for candidates to
// promote.

#include "base/arena.hpp"
#include "base/indices.hpp"
#include "base/open_list.hpp"
#include "base/point.hpp"

#include <limits>
#include <span>

namespace taut {

// The two ends that the search grows from. A state is a node as reached from one end, and has the
// number 2 * node + end.
constexpr std::uint32_t from_start = 0;
constexpr std::uint32_t from_goal = 1;

// A path from one end of the query to a node. Costs are in grid units.
struct Candidate {
    double cost = 0;            // The cost so far: A*'s g.
    float key = 0;              // The cost plus a lower bound on the rest: A*'s f.
    std::uint32_t state = none; // 2 * node + end.
    // The previous node, or `none` if the path comes straight from the end.
    std::uint32_t parent = none;
    std::uint32_t edge = none; // The network's edge from the parent, if it came by one.
};

// Only the best candidate for each state is kept, whichever port it arrives by. That loses nothing,
// because a shortest path reaches each of its nodes by a shortest path.
class Frontier {
public:
    Frontier(std::size_t node_count, Arena& arena);

    // Starts a new search. The search from the goal does not go on from `first_core_node` or any
    // later node.
    void reset(std::uint32_t first_core_node);
    // Forgets the search from the goal, and starts another at `goal_node`. That and `other_nodes`
    // are new nodes, so any paths to them are forgotten too. Only a path that costs less than
    // `max_cost` counts.
    void forget_goal(std::uint32_t goal_node, IndexRange other_nodes, double max_cost);
    // Gives each waiting candidate from the start the key `key_of(candidate)`, and drops those from
    // the goal. Returns how many there were.
    template <class KeyOf> std::size_t rekey(KeyOf key_of) {
        std::size_t count = deferred_count_;
        open_.keep_only(
            [&](OpenList::Entry entry) { return entry.item % 2 == from_start && is_live(entry); });
        open_.rekey([&](OpenList::Entry entry) {
            ++count;
            Candidate& candidate = records_[entry.item].candidate;
            return std::optional(candidate.key = key_of(candidate));
        });
        for (Candidate candidate : deferred_.first(std::exchange(deferred_count_, 0))) {
            if (candidate.state % 2 == from_goal) continue;
            candidate.key = key_of(candidate);
            deferred_[deferred_count_++] = candidate;
        }
        horizon_ = 0;
        return count;
    }

    // Whether `cost` beats the best path to a state so far. The bitwise OR avoids a branch.
    [[nodiscard]] bool improves(std::uint32_t state, double cost) const {
        const StateRecord& record = records_[state];
        return (static_cast<int>(record.stamp != stamps_[state % 2]) |
                static_cast<int>(cost < record.candidate.cost * (1 - min_improvement))) != 0;
    }
    // Records each candidate that improves on its state, and queues it.
    void relax(std::span<const Candidate> candidates);
    // Records a candidate without queueing it, for a node that the caller expands itself.
    void set_label(const Candidate& candidate);

    // Offers the candidates `candidate_at(0)` to `candidate_at(count - 1)`. If the deferred list
    // fills up, all of it is promoted.
    template <class CandidateAt> void offer(std::uint32_t count, CandidateAt candidate_at) {
        for (std::uint32_t i = 0; i < count;) {
            if (deferred_count_ == deferred_.size())
                promote_deferred(std::numeric_limits<float>::infinity());
            const std::uint32_t last =
                i + std::min(count - i, count_of(deferred_) - deferred_count_);
            relax_or_defer(i, last, horizon_, candidate_at);
            i = last;
        }
    }

    // The lowest key of a waiting candidate. It is infinite if there is none, and need not be exact
    // once it is above `shortest`.
    float min_key();
    // Removes the candidate with that key. `min_key` must be called first.
    Candidate pop() {
        StateRecord& record = records_[open_.pop().item];
        record.queued = false;
        return record.candidate;
    }

    // The node at which the two searches meet on the shortest path so far, or `none`.
    [[nodiscard]] std::uint32_t meeting_node() const { return meeting_node_; }
    [[nodiscard]] double shortest() const { return shortest_; }
    [[nodiscard]] const Candidate& best_candidate(std::uint32_t node, std::uint32_t end) const {
        return records_[2 * node + end].candidate;
    }

private:
    // A path must be cheaper by this fraction to count as an improvement. Collinear corners, as
    // along a row of crates, give many paths that differ only by rounding, and each would reopen
    // the nodes.
    static constexpr double min_improvement = 1e-13;

    // The best candidate so far for one state.
    struct alignas(32) StateRecord {
        Candidate candidate;
        std::uint32_t stamp = 0; // The record is valid only if this equals its end's stamp.
        // Whether it is yet to be expanded. Heap entries with another key are stale.
        bool queued = false;
    };

    // Relaxes the candidates from `first` up to `last` that are within the horizon, and defers the
    // rest. Each is written to both lists and kept in one, which avoids an unpredictable branch.
    template <class CandidateAt>
    void relax_or_defer(std::uint32_t first, std::uint32_t last, float horizon,
                        CandidateAt candidate_at) {
        Candidate* near = near_.data();
        Candidate* far = deferred_.data() + deferred_count_;
        for (std::uint32_t i = first; i < last; ++i) {
            const Candidate candidate = candidate_at(i);
            const auto is_near = static_cast<std::size_t>(candidate.key <= horizon);
            // The copy is field by field, or GCC would make it through the stack.
            for (Candidate* const copy : {near, far}) {
                copy->cost = candidate.cost;
                copy->key = candidate.key;
                copy->state = candidate.state;
                copy->parent = candidate.parent;
                copy->edge = candidate.edge;
            }
            near += is_near;
            far += 1 - is_near;
        }
        deferred_count_ = static_cast<std::uint32_t>(far - deferred_.data());
        relax({near_.data(), near});
    }

    void promote_deferred(float horizon);
    void check_meeting(const Candidate& candidate);
    void advance_stamp(std::uint32_t end);
    [[nodiscard]] bool is_live(OpenList::Entry entry) const {
        return records_[entry.item].queued && records_[entry.item].candidate.key == entry.key;
    }

    std::uint32_t first_core_state_ = 0; // This state and all later ones are in the core.
    std::span<StateRecord> records_;
    OpenList open_;
    std::span<Candidate> deferred_;
    std::span<Candidate> near_; // Scratch for `relax_or_defer`.
    std::uint32_t deferred_count_ = 0;
    float horizon_ = 0;
    // Counts the searches from each end, so that the records need no clearing between them.
    std::array<std::uint32_t, 2> stamps_{};
    double shortest_ = 0; // The cost of the best path so far, or else the limit on it.
    std::uint32_t meeting_node_ = none;
};

} // namespace taut
