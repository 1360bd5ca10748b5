// Tests the warning for a level that lies on its side. Each level must get none as it was built,
// and must get one that names the right axis once it has been turned.

#include "bake/ground3d/diagnosis.hpp"
#include "tests/support/models.hpp"

namespace taut::test {
namespace {

// Moves each coordinate on to the next axis, so that z is up after one turn and x after two.
maps::Model with_axes_turned(maps::Model model) {
    for (maps::ModelFace& face : model.faces) {
        for (maps::Xyz& corner : face.corners) std::ranges::rotate(corner, corner.begin() + 2);
    }
    return model;
}

std::string orientation_of(const maps::Model& model, Up up) {
    return bake::orientation_warning(bake::survey_of(model, 1), up).value_or("none");
}

// It is all closed solids, so it has as much ceiling as floor.
ModelMaker room_of_boxes(double width, double depth, double height) {
    return ModelMaker()
        .box({0, -0.2, 0}, {width, 0, depth})
        .box({}, {width, height, 0.3})
        .box({0, 0, depth - 0.3}, {width, height, depth})
        .box({}, {0.3, height, depth})
        .box({width - 0.3, 0, 0}, {width, height, depth});
}

TEST(Diagnosis, NamesTheUpAxisOfALevelOnItsSide) {
    ModelMaker maze = room_of_boxes(20, 20, 4);
    for (int i = 2; i < 20; i += 2)
        maze.box({1.0 * i, 0, 2}, {i + 0.2, 4, 20}).box({2, 0, 1.0 * i}, {20, 4, i + 0.2});
    for (const maps::Model& model : {room_of_boxes(20, 20, 3).model, room_of_boxes(40, 12, 3).model,
                                     maze.model, sample_model(), junkyard(1).model}) {
        const maps::Model z_up = with_axes_turned(model);
        EXPECT_EQ(orientation_of(model, Up::y), "none");
        EXPECT_EQ(orientation_of(z_up, Up::z), "none");
        EXPECT_THAT(orientation_of(z_up, Up::y), testing::HasSubstr("--up z"));
        EXPECT_THAT(orientation_of(model, Up::z), testing::HasSubstr("--up y"));
        EXPECT_THAT(orientation_of(with_axes_turned(z_up), Up::y),
                    testing::HasSubstr("up axis is x"));
    }
}

TEST(Diagnosis, DoesNotWarnOfCorridorsTowersOrStairs) {
    for (const ModelMaker& built :
         {room_of_boxes(30, 2, 4), room_of_boxes(2, 30, 4), room_of_boxes(6, 6, 30), spiral(8),
          ModelMaker().stairs({}, 2, 20, 0.2, 0.3)})
        EXPECT_EQ(orientation_of(built.model, Up::y), "none");
}

} // namespace
} // namespace taut::test
