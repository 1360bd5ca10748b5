// Tests reading bake settings from TOML: round trips, defaults and error messages.

#include "tests/support/levels.hpp"

#include "bake/settings/read_settings.hpp"
#include "bake/settings/write_toml.hpp"

namespace taut::test {
namespace {

using testing::HasSubstr;

// Returns the message of the error that reading this text throws.
std::string error_from_reading(std::string_view toml) {
    return complaint_of([&] { bake::profiles_from_toml(toml); });
}

TEST(Settings, SurviveSavingAndLoading) {
    for (const double radius : {0.0, 0.1 + 0.2, 3.0, 1e-7, 1e9}) {
        bake::Settings settings;
        settings.radius.value = radius;
        settings.effort.value = 7;
        const bake::Settings loaded = bake::profiles_from_toml(bake::to_toml({&settings, 1}))[0];
        EXPECT_EQ(loaded.radius.value, radius);
        EXPECT_EQ(loaded.effort.value, 7);
    }
}

TEST(Settings, TakeMinusZeroAsZero) {
    EXPECT_EQ(bake::to_toml(bake::profiles_from_toml("climb = -0.0")),
              bake::to_toml(bake::profiles_from_toml("climb = 0")));
}

TEST(Settings, KeepTheirDefaultsAndMatchKeysInAnyCase) {
    const bake::Settings loaded = bake::profiles_from_toml("# Ogres\r\nRadius = 2\r\n")[0];
    EXPECT_EQ(loaded.radius.value, 2);
    EXPECT_EQ(loaded.effort.value, 100);
}

TEST(Settings, AreRefusedByLineAndName) {
    EXPECT_THAT(error_from_reading("\nradious = 1"),
                HasSubstr("line 2: there is no setting \"radious\""));
    EXPECT_THAT(error_from_reading("radius = \"1\""), HasSubstr("radius must be a number"));
    EXPECT_THAT(error_from_reading("radius = true"), HasSubstr("radius must be a number"));
    EXPECT_THAT(error_from_reading("effort = 1.5"), HasSubstr("effort must be a whole number"));
    EXPECT_THAT(error_from_reading("up = 'x'"), HasSubstr("up must be one of auto, y, z"));
    EXPECT_THAT(error_from_reading("radius = -1"), HasSubstr("radius must be from 0"));
    EXPECT_THAT(error_from_reading("radius = nan"), HasSubstr("radius must be from 0"));
    EXPECT_THAT(error_from_reading("radius = 0,5"), HasSubstr("line 1: bad TOML"));
    EXPECT_THAT(error_from_reading("radius = 1\nRADIUS = 2"), HasSubstr("twice"));
    EXPECT_THAT(error_from_reading(std::string(300'000, '#')), HasSubstr("limit"));
    EXPECT_THAT(error_from_reading(std::string(9'000, '.')), HasSubstr("limit"));
    EXPECT_THAT(error_from_reading("effort = 1e92"), HasSubstr("effort must be from 0"));
}

TEST(Settings, NameTheLineOfTomlThatTheParserDoesNotExpect) {
    for (const std::string line :
         {"[", "[=]", "[[.]]", "radius = [}", "radius = {a = }", "boué = 1", "radius = 1 ж"})
        EXPECT_THAT(error_from_reading("height = 2\n" + line + "\n"), HasSubstr("line 2: bad TOML"))
            << line;
}

TEST(Settings, AreCheckedByTheBaker) {
    EXPECT_THAT(complaint_of([] { baked(room(4, 4), 0.5, -1); }),
                HasSubstr("effort must be from 0"));
}

} // namespace
} // namespace taut::test
