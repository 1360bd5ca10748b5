#include "bake/save.hpp"
#include "file/format.hpp"
#include "taut/world.hpp"
#include "tests/support/marks.hpp"
#include "tests/support/models.hpp"

namespace taut::test {
namespace {

std::vector<std::byte> small_file(double radius) {
    return baked(room(12, 8, {block({3, 2}, {5, 6}), {{}, {{{8, -1}, {8, 5}}}}}), radius).file;
}

bool is_a_place(Vec3 position) { return is_finite(position); }

// Its answers may be wrong, but it must give them, and they must be numbers.
void use(const Map& map) {
    const Profile& profile = map.profile();
    Pathfinder pathfinder(map);
    World world(map, {.max_agents = 4, .max_obstacles = 1});
    const Vec3 crate = profile.random_point(9);
    const bool has_crate = world.add_obstacle({{{&crate, 1}, profile.radius()}}).has_value();
    EXPECT_TRUE(has_crate || profile.radius() > 1);
    std::array<Vec3, 16> buffer{};
    for (std::uint64_t seed = 0; seed < 8; seed += 2) {
        const Vec3 from = profile.random_point(seed);
        const Vec3 to = profile.random_point(seed + 1);
        EXPECT_TRUE(
            std::ranges::all_of(pathfinder.find({from, to, true}, buffer).corners, is_a_place));
        EXPECT_TRUE(is_finite(profile.raycast(from, to).value().end));
        EXPECT_TRUE(is_finite(profile.move(from, to).value()));
        EXPECT_TRUE(
            std::ranges::all_of(world.find_path({from, to, true}, buffer).corners, is_a_place));
        world.send(world.add_agent({from}).value(), to);
    }
    world.step(0.1);
}

TEST(Checksum, IsCrc32) {
    EXPECT_EQ(format::checksum(std::as_bytes(std::span(std::string_view("123456789")))),
              0xCBF43926);
}

TEST(DamagedFile, IsRefusedAtEveryTruncation) {
    const auto file = small_file(0.4);
    for (std::size_t size = 0; size < file.size(); ++size) {
        std::vector cut(file.begin(), file.begin() + static_cast<std::ptrdiff_t>(size));
        ASSERT_EQ(Map::load(cut).error(), LoadError::cut_short) << size;
        if (size < format::header_size) continue;
        bake::seal(cut);
        ASSERT_EQ(Map::load(cut).error(), LoadError::malformed) << size;
    }
}

TEST(DamagedFile, IsRefusedAfterAnyByteChanges) {
    auto file = small_file(0.4);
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
        file[at] ^= std::byte{2};
        return Map::load(file).error();
    };
    EXPECT_EQ(error_after_changing(0), LoadError::not_a_map);
    EXPECT_EQ(error_after_changing(format::version_at), LoadError::other_version);
    EXPECT_EQ(error_after_changing(99), LoadError::wrong_checksum);
}

TEST(DamagedFile, WithItsChecksumRepairedIsRefusedOrHarmless) {
    int refused = 0;
    int loaded = 0;
    const Builder floors =
        Builder().ramp({}, {4, 0, 3}).ramp({4, 0, 0}, {6, 1, 3}).ramp({0, 4, 0}, {4, 4, 3});
    for (const auto& file :
         {small_file(0), small_file(0.4), baked(floors).file, with_every_mark().file}) {
        for (std::size_t at = format::header_size; at < file.size(); ++at) {
            for (const int flip : {0x01, 0x02, 0x3C, 0x80}) {
                auto damaged = file;
                damaged[at] ^= static_cast<std::byte>(flip);
                bake::seal(damaged);
                const LoadResult map = Map::load(damaged);
                ++(map ? loaded : refused);
                if (map) use(*map);
            }
        }
    }
    EXPECT_GT(refused, 1000);
    EXPECT_GT(loaded, 1000);
}

} // namespace
} // namespace taut::test
