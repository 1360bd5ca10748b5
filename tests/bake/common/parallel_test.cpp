// Tests the baker's parallel loop, on one thread and on several.

#include "tests/support/threads.hpp"

#include <gtest/gtest.h>

namespace taut::test {
namespace {

TEST(ParallelFor, CallsEachIndexOnceEvenWhenNested) {
    for (const int threads : {1, 4}) {
        for (const std::size_t count : {0U, 1U, 2U, 257U, 1000U}) {
            std::vector<std::atomic<int>> calls(3 * count);
            on_threads(threads, [&] {
                bake::parallel_for(count, [&](std::size_t i) {
                    bake::parallel_for(3U, [&](std::size_t j) { ++calls[3 * i + j]; });
                });
            });
            EXPECT_EQ(std::count(calls.begin(), calls.end(), 1), calls.size());
        }
    }
}

TEST(ParallelFor, ThrowsTheErrorOfTheLowestIndex) {
    const auto fail_from_500 = [](std::size_t i) {
        if (i >= 500) throw std::runtime_error(std::to_string(i));
    };
    for (const int threads : {1, 4}) {
        try {
            on_threads(threads, [&] { bake::parallel_for(2000U, fail_from_500); });
            ADD_FAILURE() << "nothing was thrown";
        } catch (const std::runtime_error& error) {
            EXPECT_STREQ(error.what(), "500");
        }
    }
}

TEST(ParallelFor, NeverGivesOneScratchToTwoThreads) {
    bake::ScratchPool<std::size_t> sums(0U);
    on_threads(
        4, [&] { sums.parallel_for(10'000U, [](std::size_t i, std::size_t& sum) { sum += i; }); });
    std::size_t total = 0;
    for (const std::size_t sum : sums.all()) total += sum;
    EXPECT_EQ(total, 10'000U * 9'999U / 2);
    EXPECT_LE(sums.all().size(), 4);
}

} // namespace
} // namespace taut::test
