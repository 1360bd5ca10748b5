#include "search/frontier.hpp"

#include <algorithm>

namespace taut {
namespace {

// The most candidates that can be deferred. A longer list overflows less often, but each move of
// the horizon scans all of it.
constexpr std::size_t max_deferred = 4096;
// The horizon moves to this multiple of the lowest key. A larger step means fewer scans of the
// deferred list, but more candidates pushed that are never expanded.
constexpr float horizon_growth = 1.02F;

} // namespace

// The heap has room for a live entry per state and some more. Stale entries are cleared out when it
// fills.
Frontier::Frontier(std::size_t node_count, Arena& arena)
    : records_(arena.allocate<StateRecord>(2 * node_count)),
      open_(arena.allocate<std::uint64_t>(3 * node_count + 1)),
      deferred_(arena.allocate<Candidate>(std::min(max_deferred, node_count + 1))),
      near_(arena.allocate<Candidate>(deferred_.size())) {}

void Frontier::advance_stamp(std::uint32_t end) {
    if (++stamps_[end] != 0) return;
    for (std::size_t state = end; state < records_.size(); state += 2) records_[state] = {};
    stamps_[end] = 1;
}

void Frontier::reset(std::uint32_t first_core_node) {
    advance_stamp(from_start);
    first_core_state_ = 2 * first_core_node;
    open_.clear();
    deferred_count_ = 0;
    horizon_ = 0;
}

void Frontier::forget_goal(std::uint32_t goal_node, IndexRange other_nodes, double max_cost) {
    advance_stamp(from_goal);
    shortest_ = max_cost;
    meeting_node_ = none;
    records_[2 * goal_node + from_start] = {};
    for (std::uint32_t node = other_nodes.first; node < other_nodes.end; ++node)
        records_[2 * node + from_start] = {};
    set_label({0, 0, 2 * goal_node + from_goal});
}

// Checks whether a candidate meets the search from the other end, on a path that is the best yet.
void Frontier::check_meeting(const Candidate& candidate) {
    const StateRecord& other = records_[candidate.state ^ 1U];
    if (other.stamp == stamps_[(candidate.state ^ 1U) % 2] &&
        candidate.cost + other.candidate.cost < shortest_) {
        shortest_ = candidate.cost + other.candidate.cost;
        meeting_node_ = candidate.state / 2;
    }
}

void Frontier::set_label(const Candidate& candidate) {
    records_[candidate.state] = {candidate, stamps_[candidate.state % 2], false};
    check_meeting(candidate);
}

void Frontier::relax(std::span<const Candidate> candidates) {
    for (const Candidate& candidate : candidates) {
        if (!improves(candidate.state, candidate.cost)) continue;
        StateRecord& record = records_[candidate.state];
        const std::uint32_t stamp = stamps_[candidate.state % 2];
        const bool has_entry = record.stamp == stamp && is_live({candidate.key, candidate.state});
        record = {candidate, stamp, true};
        check_meeting(candidate);
        // The core is searched from the start alone, so the goal's candidates stop there.
        if (has_entry || (candidate.state >= first_core_state_ && candidate.state % 2 == from_goal))
            continue;
        if (open_.full()) open_.keep_only([&](OpenList::Entry entry) { return is_live(entry); });
        open_.push({candidate.key, candidate.state});
    }
}

// Relaxes the deferred candidates that are within `horizon`, and closes up the rest in place.
void Frontier::promote_deferred(float horizon) {
    const Candidate* const deferred = deferred_.data();
    relax_or_defer(0, std::exchange(deferred_count_, 0), horizon,
                   [deferred](std::uint32_t i) { return deferred[i]; });
}

float Frontier::min_key() {
    while (true) {
        // Move the horizon out if a deferred candidate might come before the top of the heap.
        if (deferred_count_ > 0 && shortest_ > horizon_ &&
            (open_.empty() || open_.top().key > horizon_)) {
            float lowest = open_.empty() ? deferred_[0].key : open_.top().key;
            for (const Candidate& candidate : deferred_.first(deferred_count_))
                lowest = std::min(lowest, candidate.key);
            horizon_ = lowest * horizon_growth;
            promote_deferred(horizon_);
            continue;
        }
        if (open_.empty()) return std::numeric_limits<float>::infinity();
        if (is_live(open_.top())) return open_.top().key;
        open_.pop();
    }
}

} // namespace taut
