#include "bake/settings.hpp"
#include "tests/support/folder.hpp"

#include <gmock/gmock.h>

namespace taut::test {
namespace {

TEST(Docs, HoldTheSettingsPageAsDeclared) {
    EXPECT_EQ(contents_of(TAUT_SOURCE_DIR "/docs/settings.md"), bake::settings_reference())
        << "Run: build/bin/taut settings > docs/settings.md";
}

TEST(Docs, ShowAFirstPathThatRuns) {
    const std::string program = contents_of(TAUT_SOURCE_DIR "/tests/docs/first_path.cpp");
    EXPECT_THAT(contents_of(TAUT_SOURCE_DIR "/docs/runtime.md"), testing::HasSubstr(program));
    const Outcome outcome =
        Folder().run("taut bake '" TAUT_SOURCE_DIR
                     "/maps/samples/keep.geojson' -o keep.taut >report && taut-first-path");
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.out,
                testing::AllOf(testing::StartsWith("2, 2\n"), testing::EndsWith("\n51, 25\n")));
}

} // namespace
} // namespace taut::test
