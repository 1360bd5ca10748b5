#pragma once

// Shares a loop over the agents among the engine's threads. The agents are cut into batches of a
// fixed size, whatever the number of threads. Each batch writes only to its own agents and its own
// lists, and the lists are read afterwards in order. So the results never depend on the threads.

#include "base/arena.hpp"
#include "base/indices.hpp"
#include "taut/jobs.hpp"

namespace taut {

// A batch takes some microseconds. Smaller ones would cost more to hand out than they gain.
constexpr std::uint32_t batch_size = 128;

constexpr std::uint32_t batch_count_for(std::size_t items) {
    return static_cast<std::uint32_t>((items + batch_size - 1) / batch_size);
}

// Calls `work(batch, range)` for each batch of `count` items. `jobs` may be null.
template <class Work> void for_each_batch(JobSystem* jobs, std::uint32_t count, Work work) {
    auto run_batch = [&](std::uint32_t batch) {
        work(batch, IndexRange{batch * batch_size, std::min(count, (batch + 1) * batch_size)});
    };
    const std::uint32_t batch_count = batch_count_for(count);
    const Job job{[](void* context, std::uint32_t batch) {
                      (*static_cast<decltype(run_batch)*>(context))(batch);
                  },
                  &run_batch};
    if (jobs != nullptr && batch_count > 1) return jobs->run(batch_count, job);
    for (std::uint32_t batch = 0; batch < batch_count; ++batch) job(batch);
}

// A list for each batch, with room for so many items for each of its agents.
template <class Item> class BatchLists {
public:
    // One batch's list. It fills a cache line, so that threads do not share one.
    struct alignas(64) List {
        std::span<Item> storage;
        std::size_t count = 0; // This goes on counting when the storage is full.

        void add(const Item& item) {
            if (count < storage.size()) storage[count] = item;
            ++count;
        }
        [[nodiscard]] bool has_overflowed() const { return count > storage.size(); }
        [[nodiscard]] std::span<const Item> items() const { return storage.first(count); }
    };

    BatchLists(std::uint32_t max_agents, std::size_t items_per_agent, Arena& arena)
        : lists_(arena.allocate<List>(batch_count_for(max_agents))) {
        const std::size_t capacity = items_per_agent * std::min(max_agents, batch_size);
        const std::span<Item> pool = arena.allocate<Item>(lists_.size() * capacity);
        for (std::size_t i = 0; i < lists_.size() && !arena.failed(); ++i)
            lists_[i].storage = pool.subspan(i * capacity, capacity);
    }

    // Empties a batch's list, and returns it.
    List& begin(std::uint32_t batch) {
        lists_[batch].count = 0;
        return lists_[batch];
    }
    [[nodiscard]] std::span<const List> lists_for(std::size_t agent_count) const {
        return lists_.first(batch_count_for(agent_count));
    }

private:
    std::span<List> lists_;
};

} // namespace taut
