// Runs the commands on a 3D sample level, where positions have three numbers and floors overlap.

#include "maps/models/model.hpp"
#include "tests/support/folder.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace taut::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

double area_from_above(const maps::Model& model) {
    double area = 0;
    for (const maps::ModelFace& face : model.faces) {
        const auto& [a, b, c] = face.corners;
        area += ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
    }
    return area;
}

class ModelCommands : public CommandTest {
protected:
    void SetUp() override {
        folder.write("yard.obj", contents_of(TAUT_SOURCE_DIR "/maps/samples/yard.obj"));
        report = output_of("taut bake yard.obj");
    }

    [[nodiscard]] json json_of(std::string_view command) const {
        return json::parse(output_of(command));
    }

    std::string report;
};

TEST_F(ModelCommands, BakeReportsWhatItDropped) {
    EXPECT_THAT(report, AllOf(HasSubstr("a height of 1.8"),
                              HasSubstr("4 sealed inside solids, 2 too small")));
}

TEST_F(ModelCommands, CheckLeavesOutWhatTheBakeLeftOut) {
    // The curtain hangs across the floor, so a check that saw it would find the mesh too near.
    folder.write("a.obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n"
                          "o Curtain\nv 4 0 0\nv 4 0 9\nv 4 3 9\nv 4 3 0\nf 5 6 7 8\n");
    EXPECT_EQ(outcome_of("taut bake a.obj --exclude 'curt*' --exclude-flags 0x10", 0).errors, "");
    EXPECT_EQ(json_of("taut info a.taut --json")["islands"], 1);
    EXPECT_THAT(output_of("taut check a.taut --level a.obj"), testing::Not(HasSubstr("FAIL")));
}

TEST_F(ModelCommands, PositionsHaveThreeNumbers) {
    const std::string path = "taut path yard.taut --json --from=2.5,0,19 --to=2.5,3,2";
    EXPECT_EQ(json_of(path)["points"], json::parse("[[2.5, 0, 19], [2.5, 3, 2]]"));
    EXPECT_EQ(json_of(path + " --follow-ground")["points"].size(), 4);
    folder.write("trips.csv", "from x,from y,from z,to x,to y,to z\r\n2.5,0,19,2.5,3,2\r\n");
    EXPECT_EQ(json_of("taut path yard.taut --json --queries trips.csv"), json_of(path));
    EXPECT_THAT(outcome_of("taut path yard.taut --from=2,19 --to=2,2", 1).errors,
                HasSubstr("third number"));
}

TEST_F(ModelCommands, ASceneIsWalkedTracedAndDrawn) {
    folder.write("scene.json",
                 R"({"duration": 20, "agents": [{"from": [10, 0, 4], "to": [10, 3, 4]}],
        "events": [{"at": 0, "add": {"type": "Point", "coordinates": [10, 0, 9]}}]})");
    EXPECT_THAT(output_of("taut simulate yard.taut scene.json --trace walk.csv"),
                HasSubstr("1 of 1"));
    EXPECT_THAT(folder.read("walk.csv"), testing::StartsWith("time,agent,x,y,z\n0,0,10,0,4\n"));
    EXPECT_THAT(output_of("taut render yard.taut --trace walk.csv -o yard.svg"),
                HasSubstr("yard.svg"));
}

TEST_F(ModelCommands, CheckMeasuresAgainstTheLevel) {
    EXPECT_THAT(output_of("taut check yard.taut --level yard.obj"), HasSubstr("100.000%"));
    folder.write("other.obj",
                 folder.read("yard.obj") + "v 0 0 19.7\nv 30 0 19.7\nv 30 9 19.7\nf -1 -2 -3\n");
    EXPECT_THAT(outcome_of("taut check yard.taut --level other.obj", 1).errors,
                HasSubstr("boundary"));
}

TEST_F(ModelCommands, LeapsAreReportedCheckedAndGoOutToDetour) {
    EXPECT_THAT(output_of("taut bake yard.obj --drop 4 --jump 2"), HasSubstr(" drops, "));
    EXPECT_THAT(output_of("taut check yard.taut --level yard.obj"),
                HasSubstr("drops and jumps keep"));
    const json path = json_of("taut path yard.taut --json --from=10,3,4 --to=10,0,9");
    EXPECT_EQ(path["links"][0]["name"], "drop");
    EXPECT_NEAR(path["length_along_ground"], path["length"], 0.01);
    const json imported =
        json_of("taut export yard.taut -o a.bin >/dev/null && taut bake a.bin -q && "
                "taut path a.taut --json --from=10,3,4 --to=10,0,9");
    EXPECT_EQ(imported["links"].size(), 1);
    EXPECT_THAT(outcome_of("taut bake yard.obj --jump 99", 1).errors, HasSubstr("limit"));
}

TEST_F(ModelCommands, EachExportHasTheSameGround) {
    const double area = json_of("taut info yard.taut --json")["area"];
    const auto area_after = [&](std::string_view commands) {
        return json_of(std::string(commands) +
                       " -o again.taut >/dev/null && taut info again.taut --json")["area"]
            .get<double>();
    };
    EXPECT_NEAR(
        area_after("taut export yard.taut -o a.bin --tile-size 5 >/dev/null && taut bake a.bin"),
        area, 0.01);
    EXPECT_THAT(output_of("taut export yard.taut -o a.obj"), HasSubstr("a.obj"));
    EXPECT_NEAR(area_from_above(maps::read_model(folder / "a.obj")), area, 0.01);
    EXPECT_THAT(output_of("taut export yard.taut -o a.glb"), HasSubstr("a.glb"));
    EXPECT_NEAR(area_from_above(maps::read_model(folder / "a.glb")), area, 0.01);
    EXPECT_THAT(outcome_of("taut export yard.taut -o a.geojson && taut bake a.geojson", 1).errors,
                HasSubstr("3D level"));
    folder.write("keep.geojson", contents_of(TAUT_SOURCE_DIR "/maps/samples/keep.geojson"));
    const double flat_area = area_after("taut bake keep.geojson");
    EXPECT_NEAR(
        area_after(
            "taut export again.taut -o a.geojson >/dev/null && taut bake a.geojson --radius 0"),
        flat_area, 1e-3);
    EXPECT_EQ(json_of("taut export yard.taut -o a.geojson >/dev/null && cat a.geojson")
                  ["features"][0]["geometry"]["coordinates"][0][0][0]
                      .size(),
              3);
    EXPECT_THAT(outcome_of("taut export yard.taut -o a.txt", 2).errors, HasSubstr(".bin"));
}

TEST_F(ModelCommands, BenchComparesTautWithStockRecast) {
    // The level has no risers. Rounding moves them a little, so a sample beside one may be a step
    // out.
    folder.write("ramp.obj", "v 0 0 0\nv 0 0 8\nv 8 0 8\nv 8 0 0\nv 14 3 8\nv 14 3 0\n"
                             "f 1 2 3 4\nf 4 3 5 6\n");
    const json row = json_of("taut-bench ramp.obj --queries 20 --rounds 1 --threads 1 --json");
    EXPECT_EQ(row["threads"], 1);
    EXPECT_EQ(row["taut"]["bake"]["true_share"], 1);
    EXPECT_LT(row["detour"]["bake"]["true_share"], 1);
    EXPECT_GT(row["queries"], 10);
    EXPECT_GT(
        json_of("taut-bench ramp.obj --steep 20 --costs steep=3 --queries 20 --rounds 1 --json")
            ["queries"],
        10);
}

} // namespace
} // namespace taut::test
