// Tests the loader on damaged files, by trying every truncation and a change to every byte. Such a
// file must be refused with the right error. If its checksum is repaired it may load, and the judge
// is then `fuzz::exercise`, which requires queries on it to finish with finite results.

#include "bake/encode/writer.hpp"
#include "runtime/internal/map.hpp"
#include "tests/fuzz/exercise.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/marks.hpp"
#include "tests/support/models.hpp"

namespace taut::test {
namespace {

// Unless the radius is 0, the thin wall gives this map a WALL section.
std::vector<std::byte> small_file(double radius) {
    return baked(room(12, 8, {block({3, 2}, {5, 6}), {{}, {{{8, -1}, {8, 5}}}}}), radius).file;
}

// A small map in version 1 of the format, which the fuzzer also starts from.
std::vector<std::byte> version_1_file(const std::string& name) {
    const std::string text =
        contents_of(TAUT_SOURCE_DIR "/tests/fuzz/seeds/map/" + name + "-1.taut");
    const auto bytes = std::as_bytes(std::span(text));
    EXPECT_EQ(format::little_endian(bytes.subspan(format::version_at, 4)), 1);
    return {bytes.begin(), bytes.end()};
}

// The parameter is the version of the format.
class DamagedVersion : public testing::TestWithParam<int> {
protected:
    std::vector<std::byte> file = GetParam() == 1 ? version_1_file("solid") : small_file(0.4);
};
INSTANTIATE_TEST_SUITE_P(DamagedFile, DamagedVersion, testing::Values(1, 2));

// This is the standard check value of CRC-32.
TEST(Checksum, IsCrc32) {
    EXPECT_EQ(format::checksum(std::as_bytes(std::span(std::string_view("123456789")))),
              0xCBF43926);
}

TEST_P(DamagedVersion, IsRefusedAtEveryTruncation) {
    for (std::size_t size = 0; size < file.size(); ++size) {
        std::vector truncated(file.begin(), file.begin() + static_cast<std::ptrdiff_t>(size));
        ASSERT_EQ(Map::load(truncated).error(), LoadError::cut_short) << size;
        // With the header repaired to match, the loader must notice from the contents that they are
        // incomplete.
        if (size < format::header_size) continue;
        bake::write_size_and_checksum(truncated);
        ASSERT_EQ(Map::load(truncated).error(), LoadError::malformed) << size;
    }
}

TEST_P(DamagedVersion, IsRefusedAfterAnyByteChanges) {
    for (std::byte& byte : file) {
        byte ^= std::byte{0x10};
        ASSERT_FALSE(Map::load(file));
        byte ^= std::byte{0x10};
    }
    EXPECT_TRUE(Map::load(file));
}

TEST(DamagedFile, SaysWhatIsWrong) {
    const auto error_after_changing = [](std::size_t at) {
        auto file = small_file(0);
        file[at] ^= std::byte{1};
        return Map::load(file).error();
    };
    EXPECT_EQ(error_after_changing(0), LoadError::not_a_map);
    EXPECT_EQ(error_after_changing(format::version_at), LoadError::newer_version);
    EXPECT_THAT(describe(LoadError::newer_version), testing::HasSubstr("newer version"));
    EXPECT_EQ(error_after_changing(99), LoadError::wrong_checksum);
}

// The parameters are a mask of the bits to flip, in each byte in turn, and whether to take the even
// bytes or the odd ones. Under sanitizers, one test of them all would take too long.
class FlippedBits : public testing::TestWithParam<std::tuple<int, std::size_t>> {};

TEST_P(FlippedBits, WithTheChecksumRepairedAreRefusedOrHarmless) {
    const auto [mask, parity] = GetParam();
    int refused = 0;
    int loaded = 0;
    const ModelMaker floors =
        ModelMaker().ramp({}, {4, 0, 3}).ramp({4, 0, 0}, {6, 1, 3}).ramp({0, 4, 0}, {4, 4, 3});
    for (const auto& file :
         {small_file(0), small_file(0.4), baked(floors).file, baked_with_every_mark().file,
          version_1_file("flat"), version_1_file("solid")}) {
        for (std::size_t at = format::header_size + parity; at < file.size(); at += 2) {
            auto damaged = file;
            damaged[at] ^= static_cast<std::byte>(mask);
            bake::write_size_and_checksum(damaged);
            const LoadResult map = Map::load(damaged);
            ++(map ? loaded : refused);
            ASSERT_TRUE(!map || fuzz::exercise(*map)) << at;
        }
    }
    // Both outcomes must be common, or the test would prove little.
    EXPECT_GT(refused, 500);
    EXPECT_GT(loaded, 500);
}
INSTANTIATE_TEST_SUITE_P(DamagedFile, FlippedBits,
                         testing::Combine(testing::Values(0x01, 0x02, 0x3C, 0x80),
                                          testing::Values(0U, 1U)));

} // namespace
} // namespace taut::test
