#pragma once

// Short ways to use a `Builder` in tests, which fail the test if a call does not succeed.

#include "taut/builder.hpp"
#include "tests/support/marks.hpp"
#include "tests/support/models.hpp"

namespace taut {

inline std::ostream& operator<<(std::ostream& out, const BuildStatus& status) {
    return out << status.message;
}

} // namespace taut

namespace taut::test {

constexpr std::string_view half_metre_agent = "radius = 0.5\nheight = 2\n";

inline void expect_ok(const BuildStatus& status) { EXPECT_TRUE(status) << status; }

inline void expect_refusal(const BuildStatus& status, const std::string& words) {
    EXPECT_EQ(status.error, BuildError::bad_input);
    EXPECT_THAT(status.message, testing::HasSubstr(words));
}

inline BuiltMap built(const Builder& builder, JobSystem* jobs = nullptr) {
    BuiltMap result = builder.build(jobs);
    if (!result.status) throw std::runtime_error(result.status.message);
    return result;
}

inline maps::Model floor_model(double width, double depth) {
    return ModelMaker().ramp({0, 0, 0}, {width, 0, depth}).model;
}

inline maps::Model box_model(Vec3 low, Vec3 high) { return ModelMaker().box(low, high).model; }

} // namespace taut::test
