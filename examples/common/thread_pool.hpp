#pragma once

// A small job system. An engine would pass `run` on to the parallel for loop that it already has.

#include <taut/jobs.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace example {

class ThreadPool final : public taut::JobSystem {
public:
    // The thread that calls `run` works too, beside this many others.
    explicit ThreadPool(int extra_threads) {
        for (int i = 0; i < extra_threads; ++i) threads_.emplace_back([this] { work(); });
    }

    ~ThreadPool() {
        {
            const std::lock_guard lock(mutex_);
            is_closing_ = true;
        }
        has_work_.notify_all();
        for (std::thread& thread : threads_) thread.join();
    }

    void run(std::uint32_t count, taut::Job job) override {
        std::unique_lock lock(mutex_);
        job_ = job;
        untaken_ = unfinished_ = count;
        has_work_.notify_all();
        take_pieces(lock);
        has_finished_.wait(lock, [this] { return unfinished_ == 0; });
    }

private:
    void work() {
        std::unique_lock lock(mutex_);
        while (!is_closing_) {
            take_pieces(lock);
            has_work_.wait(lock, [this] { return is_closing_ || untaken_ > 0; });
        }
    }

    // The job can be read without the lock, since it is not replaced until every piece has
    // finished.
    void take_pieces(std::unique_lock<std::mutex>& lock) {
        while (untaken_ > 0) {
            const std::uint32_t piece = --untaken_;
            lock.unlock();
            job_(piece);
            lock.lock();
            if (--unfinished_ == 0) has_finished_.notify_one();
        }
    }

    std::mutex mutex_;
    std::condition_variable has_work_;
    std::condition_variable has_finished_;
    taut::Job job_;
    std::uint32_t untaken_ = 0;
    std::uint32_t unfinished_ = 0;
    bool is_closing_ = false;
    std::vector<std::thread> threads_;
};

} // namespace example
