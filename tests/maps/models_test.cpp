// Tests the readers of 3D models: OBJ, glTF, GLB, FBX, Collada, STL and PLY. Each test writes a
// small file of its own, and many then bake it to see where the ground ended up.

#include "maps/models/flattened_objects.hpp"
#include "tests/support/model_files.hpp"

#include <Eigen/Geometry>

#include <numbers>

#ifdef TAUT_SANITIZE
#include <sanitizer/lsan_interface.h>
#endif

namespace taut::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST_F(Models, AnObjIsTheSameHoweverItWasSaved) {
    const auto clean =
        bake::bake(read("a.obj", "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4\n"), {}).file;
    for (const char* const text :
         {"\xEF\xBB\xBFv 0 0 0\r\nv 0 0 4\r\n\r\nv 4 0 4\r\nv 4 0 0\r\nf 1 2 3 4",
          "V\t0 0 0\rV 0 0 4 # a corner\r  V 4 0 4 1 1 1\rV +4 0 0\rF -4 -3 \\\r -2 -1\r",
          "mtllib gone.mtl\nv 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nusemtl a\nf 1/1 2//1 3/1/1 4\nl 1 "
          "2\n"})
        EXPECT_EQ(bake::bake(read("B.OBJ", text), {}).file, clean) << text;
}

TEST_F(Models, AnObjFarFromTheOriginKeepsItsDigits) {
    const auto model =
        read("a.obj", "v 6500000.01 0 0\nv 6500000.01 0 4\nv 6500004.02 0 4\nf 1 2 3\n");
    EXPECT_NEAR(model.faces.at(0).corners[2][0], 6500004.02, 1e-8);
}

TEST_F(Models, ADamagedObjIsRefusedByLine) {
    const std::string start = "v 0 0 0\nv 0 0 4\nv 4 0 4\n";
    EXPECT_THAT(error_from("a.obj", start + "f 1 2"),
                HasSubstr("a.obj: line 4: a face has from 3"));
    EXPECT_THAT(error_from("a.obj", start + "f 1 2 4"), HasSubstr("line 4: a face names vertex 4"));
    EXPECT_THAT(error_from("a.obj", start + "v 1 2\nf 1 2 3"),
                HasSubstr("line 4: a vertex needs three"));
    EXPECT_THAT(error_from("a.obj", start + "v 1,5 2 3\nf 1 2 3"),
                HasSubstr("line 4: a coordinate must be a number"));
    EXPECT_THAT(error_from("a.obj", start + "v nan 2 3\nf 1 2 3"), HasSubstr("line 4"));
    for (const char* const row :
         {"v 1 2 3x", "v 1 2 3 v 4 5 6", "v1 2 3", "f 1 2 3e0", "f 1 2 0", "f 1 2 -4",
          "f 1 2 3/1f 1 2 3", "f 1/1/1/2 2 3", "f 1 2 2.5", "1 2 3"})
        EXPECT_THAT(error_from("a.obj", start + row + "\nf 1 2 3"), HasSubstr("line 4")) << row;
    EXPECT_THAT(error_from("a.obj", start), HasSubstr("no faces"));
}

TEST_F(Models, GltfNodesAreMovedInstancedAndMirrored) {
    json gltf = gltf_of(square);
    gltf["nodes"] =
        json::parse(R"([{"translation": [100, 7, 0], "scale": [2, 2, 2], "children": [1, 2]},
        {"mesh": 0, "rotation": [0, 1, 0, 0]}, {"mesh": 0, "scale": [-1, 1, 1]}])");
    for (const maps::Model& model : {read("a.gltf", gltf.dump()), read("a.glb", glb_of(gltf)),
                                     read("b.gltf", "\xEF\xBB\xBF" + gltf.dump())})
        EXPECT_NEAR(path_on(map_of(model), {{96, 7, -7}, {96, 7, 7}}).length, 14, 1e-6);
}

TEST_F(Models, AGltfSaysWhichBuffersItRead) {
    folder.write("a.gltf", gltf_of(square).dump());
    maps::Files also_read;
    maps::read_level(folder / "a.gltf", &also_read);
    EXPECT_THAT(also_read, testing::ElementsAre(folder / "data.bin"));
}

TEST_F(Models, TheBackOfATwoSidedFaceIsAFloor) {
    json gltf = gltf_of(ModelMaker().quad({}, {4, 0, 0}, {4, 0, 4}, {0, 0, 4}).model);
    EXPECT_THAT(complaint_of([&] { map_of(read("a.gltf", gltf.dump())); }), HasSubstr("winding"));
    gltf["materials"][0]["doubleSided"] = true;
    EXPECT_EQ(map_of(read("a.gltf", gltf.dump())).profile().height_at({2, 0, 2}), 0);
}

TEST_F(Models, AMirroredTwoSidedBoxIsSolidWhicheverWayItsFacesPoint) {
    maps::Model box = ModelMaker().box({}, {4, 4, 4}).model;
    for (int turn = 0; turn < 2; ++turn) {
        json gltf = gltf_of(box);
        gltf["materials"][0]["doubleSided"] = true;
        gltf["nodes"][0]["scale"] = {-1, 1, 1};
        const Map map = map_of(read("a.gltf", gltf.dump()));
        EXPECT_EQ(map.profile().height_at({-2, 4, 2}), 4);
        EXPECT_EQ(map.profile().height_at({-2, 0, 2}), std::nullopt);
        for (maps::ModelFace& face : box.faces) std::swap(face.corners[0], face.corners[1]);
    }
}

TEST_F(Models, AnUnknownGltfExtensionIsRefusedOnlyIfItMayChangeShapes) {
    json gltf = gltf_of(square);
    gltf["extensionsRequired"] = {"EXT_texture_webp", "ACME_bent_space"};
    EXPECT_THAT(error_from("a.glb", glb_of(gltf)), HasSubstr("ACME_bent_space"));
    gltf["materials"][0]["extensions"]["ACME_bent_space"] = json::object();
    EXPECT_EQ(read("a.gltf", gltf.dump()).faces.size(), 2);
    gltf["nodes"][0]["extensions"]["ACME_bent_space"] = json::object();
    EXPECT_THAT(error_from("a.gltf", gltf.dump()), HasSubstr("ACME_bent_space"));
}

TEST_F(Models, ADamagedGltfIsRefused) {
    json gltf = gltf_of(square);
    const std::string glb = glb_of(gltf);
    for (std::size_t size = 12; size < glb.size(); size += 7)
        ASSERT_THAT(error_from("a.glb", glb.substr(0, size)), HasSubstr("cut short"));
    std::string data = folder.read("data.bin");
    folder.write("data.bin", data.substr(0, 50));
    EXPECT_THAT(error_from("a.gltf", gltf.dump()), HasSubstr("cut short"));
    data[data.size() - 4] = 99;
    folder.write("data.bin", data);
    EXPECT_THAT(error_from("a.gltf", gltf.dump()), HasSubstr("vertices that are not there"));
    gltf = gltf_of(square);
    gltf["nodes"][0]["children"] = {0};
    EXPECT_THAT(error_from("a.gltf", gltf.dump()), HasSubstr("loop"));
}

TEST_F(Models, ARefusedGltfLeavesNoFileOpen) {
    const auto open_files = [] {
        return std::ranges::distance(std::filesystem::directory_iterator("/dev/fd"));
    };
    const json gltf = gltf_of(square);
    folder.write("data.bin", "too short");
    const auto before = open_files();
    EXPECT_THAT(error_from("a.gltf", gltf.dump()), HasSubstr("cut short"));
    EXPECT_EQ(open_files(), before);
}

std::string with_text_replaced(std::string text, std::string_view old, std::string_view with) {
    return text.replace(text.find(old), old.size(), with);
}

// A floor 8 m by 4 m, at a height of 3 m, with z up.
const std::string fbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
    FBXHeaderVersion: 1003
    FBXVersion: 7400
}
GlobalSettings: {
    Version: 1000
    Properties70: {
        P: "UpAxis", "int", "Integer", "",2
        P: "UpAxisSign", "int", "Integer", "",1
        P: "UnitScaleFactor", "double", "Number", "",1
    }
}
Objects: {
    Geometry: 1, "Geometry::floor", "Mesh" {
        Vertices: *12 {
            a: 0,0,0,800,0,0,800,400,0,0,400,0
        }
        PolygonVertexIndex: *4 {
            a: 0,1,2,-4
        }
    }
    Model: 2, "Model::floor", "Mesh" {
        Version: 232
        Properties70: {
            P: "Lcl Translation", "Lcl Translation", "", "A",0,0,300
        }
    }
}
Connections: {
    C: "OO",1,2
    C: "OO",2,0
}
)";

TEST_F(Models, AnFbxIsInMetresWithItsOwnUpAxis) {
    const Map map = map_of(read("a.fbx", fbx));
    EXPECT_EQ(map.profile().up(), Up::z);
    EXPECT_THAT(map.profile().nearest_point({20, 20, 0}).value(), is_near({7.5, 3.5, 3}, 0.03));
#ifdef TAUT_SANITIZE
    // Assimp's parser does not free the part of an FBX that it had read before it fails.
    const __lsan::ScopedDisabler assimp_leaks;
#endif
    for (std::size_t size = 1; size + 2 < fbx.size(); ++size)
        ASSERT_NE(error_from("a.fbx", fbx.substr(0, size)), "no complaint") << size;
}

TEST_F(Models, AnFbxBlendShapeHasItsDefaultWeight) {
    for (const double percent : {0, 25, 100}) {
        const std::string objects = R"(Objects: {
    Geometry: 3, "Geometry::raise", "Shape" {
        Indexes: *4 {
            a: 0,1,2,3
        }
        Vertices: *12 {
            a: 0,0,400,0,0,400,0,0,400,0,0,400
        }
        Normals: *12 {
            a: 0,0,0,0,0,0,0,0,0,0,0,0
        }
    }
    Deformer: 4, "Deformer::keys", "BlendShape" {
        Version: 100
    }
    Deformer: 5, "SubDeformer::raise", "BlendShapeChannel" {
        DeformPercent: )" + fmt::to_string(percent) +
                                    "\n    }";
        const std::string text =
            with_text_replaced(with_text_replaced(fbx, "Objects: {", objects), "Connections: {",
                               "Connections: {\nC: \"OO\",3,5\nC: \"OO\",5,4\nC: \"OO\",4,1");
        const double height = 3 + 4 * percent / 100;
        EXPECT_THAT(read("a.fbx", text), has_bounds({0, 0, height}, {8, 4, height})) << percent;
    }
}

TEST_F(Models, AnFbxNodeWithAScaleOfZeroKeepsItsPlace) {
    const std::string flattened = with_text_replaced(
        fbx, "P: \"Lcl Tr", "P: \"Lcl Scaling\", \"Lcl Scaling\", \"\", \"A\",2,1,0\nP: \"Lcl Tr");
    EXPECT_THAT(read("a.fbx", flattened), has_bounds({0, 0, 3}, {16, 4, 3}));
}

// The judge is Eigen's own conversion to a quaternion, which a column of zeros misleads in the same
// way as it does Blender's.
TEST(FlattenedObjects, AFloorIsLevelAgainHoweverItWasTurned) {
    const Eigen::Matrix3d scale = Eigen::Vector3d(20, 10, 0).asDiagonal();
    const Eigen::AngleAxisd to_y_up(-std::numbers::pi / 2, Eigen::Vector3d::UnitX());
    for (int degrees = 0; degrees < 360; degrees += 5) {
        const Eigen::Matrix3d rotation =
            (to_y_up *
             Eigen::AngleAxisd(degrees * std::numbers::pi / 180, Eigen::Vector3d::UnitZ()))
                .toRotationMatrix();
        Eigen::Matrix3d flattened = rotation;
        flattened.col(2).setZero();
        const Eigen::Matrix3d saved =
            Eigen::Quaterniond(flattened).normalized().toRotationMatrix() * scale;
        EXPECT_TRUE(maps::with_rotation_restored(saved).isApprox(rotation * scale, 1e-6))
            << degrees;
        EXPECT_TRUE(maps::with_rotation_restored(rotation * scale).isApprox(rotation * scale))
            << degrees;
    }
    const Eigen::Matrix3d ramp = Eigen::AngleAxisd(-1, Eigen::Vector3d::UnitX()) * scale;
    EXPECT_EQ(maps::with_rotation_restored(ramp), ramp);
}

// An L of area 12, in half metres with z up. Its camera and its animation are both faulty.
const std::string collada = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
<library_animations><animation><channel source="#gone" target="n/gone"/></animation></library_animations>
<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="a" count="18">8 4 0 4 4 0 4 8 0 0 8 0 0 0 0 8 0 0</float_array>
<technique_common><accessor source="#a" count="6" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
</accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<polylist count="1"><input semantic="VERTEX" source="#v" offset="0"/><vcount>6</vcount><p>0 1 2 3 4 5</p></polylist>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s">
<node id="n" name="Hall floor"><translate>0 0 6</translate><instance_camera url="#gone"/><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>)";

TEST_F(Models, AColladaFileIsInMetresWithItsOwnUpAxisAndNames) {
    const maps::Model model = read("a.dae", collada, {.only = {"hall floor"}});
    EXPECT_TRUE(model.is_z_up);
    EXPECT_THAT(model, has_bounds({0, 0, 3}, {4, 4, 3}));
    EXPECT_EQ(map_of(model).profile().height_at({1, 3, 3}), 3);
    EXPECT_EQ(map_of(model).profile().height_at({2.6, 2.6, 3}), std::nullopt);
    EXPECT_THAT(error_from("a.dae", with_text_replaced(collada, "</node>",
                                                       "<instance_node url=\"#n\"/></node>")),
                HasSubstr("loop"));
}

TEST_F(Models, ADamagedColladaFileIsRefused) {
    for (const auto& [good, bad] : {std::pair{"<p>0 1 2", "<p>0 ; 2"},
                                    {"<p>0 1 2", "<p>0 7 2"},
                                    {"<p>0 1 2", "<p>0 1"},
                                    {"count=\"18\"", "count=\"4000000000\""},
                                    {"stride=\"3\"", "stride=\"30\""},
                                    {"</COLLADA>", ""}})
        EXPECT_NE(error_from("a.dae", with_text_replaced(collada, good, bad)), "no complaint")
            << bad;
}

const std::string text_stl =
    "solid floor\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 0 0 "
    "4\nvertex 4 0 0\nendloop\nendfacet\nendsolid floor\n";

std::string ply_header(std::string_view format) {
    return fmt::format(
        "ply\nformat {} 1.0\ncomment An L.\nelement vertex 6\nproperty float x\nproperty float y\n"
        "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n",
        format);
}

TEST_F(Models, StlAndPlyAreReadAsTextOrBinaryAndRefusedIfCutShort) {
    const std::string binary_stl = std::string(80, ' ') + bytes_of(std::vector{1}) +
                                   bytes_of<float>({0, 1, 0, 0, 0, 0, 0, 0, 4, 4, 0, 0}) +
                                   std::string(2, '\0');
    const std::string text_ply =
        ply_header("ascii") + "4 0 2\r\n4 0 0\r\n\r\n0 0 0\n0 0 4\n2 0 4\n2 0 2\n6 0 1 2 3 4 5";
    const std::string binary_ply =
        ply_header("binary_little_endian") +
        bytes_of<float>({4, 0, 2, 4, 0, 0, 0, 0, 0, 0, 0, 4, 2, 0, 4, 2, 0, 2}) + "\6" +
        bytes_of(std::vector{0, 1, 2, 3, 4, 5});
    for (const auto& [name, bytes, area] : {std::tuple{"a.stl", text_stl, 8},
                                            {"a.stl", binary_stl, 8},
                                            {"a.ply", text_ply, 12},
                                            {"a.ply", binary_ply, 12}}) {
        const maps::Model model = read(name, bytes);
        EXPECT_EQ(area_facing_up(model), area) << name;
        EXPECT_FALSE(model.faces.at(0).is_two_sided);
        for (std::size_t size = 0; size < std::min(bytes.size(), bytes.find("endsolid")); ++size)
            ASSERT_NE(error_from(name, bytes.substr(0, size)), "no complaint") << name << size;
    }
    // The first byte of the body is a line feed, which adds a very little to the first number.
    std::string after_line_feed = binary_ply;
    after_line_feed[ply_header("binary_little_endian").size()] = '\n';
    EXPECT_NEAR(area_facing_up(read("a.ply", after_line_feed)), 12, 1e-4);
    EXPECT_THAT(error_from("a.ply", with_text_replaced(text_ply, "4 5", "4 6")),
                HasSubstr("not there"));
}

TEST_F(Models, AFileOfAnotherFormatOrVersionIsNamedAsSuch) {
    const std::string glb = glb_of(gltf_of(square));
    const std::string lfs = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n";
    const std::vector<std::array<std::string, 3>> cases{
        {"a.obj", glb, "end in .glb"},
        {"a.bin", glb, "end in .glb"},
        {"a.glb", fbx, "end in .fbx"},
        {"a.obj", text_stl, "end in .stl"},
        {"a.stl", collada, "end in .dae"},
        {"a.fbx", "# A floor.\nv 0 0 0\n", "end in .obj"},
        {"a.fbx", with_text_replaced(fbx, "7400", "6100"), "FBX version 6.1"},
        {"a.gltf", R"({"asset": {"version": "1.0"}, "nodes": {"a": {}}})", "version \"1.0\""},
        {"a.glb", "glTF\1" + glb.substr(5), "version \"1.0\""},
        {"a.gltf", "[1]", "not glTF"},
        {"a.bin", "TEST" + glb, "tile cache"},
        {"a.bin", "MSET" + glb, "big-endian"},
        {"a.bin", folder.read("data.bin"), "give the .gltf file"},
        {"a.fbx", "BLENDER-v304", "Blender project"},
        {"a.obj", lfs, "git lfs pull"},
        {"a.glb", lfs, "git lfs pull"},
        {"a.ply", lfs, "git lfs pull"}};
    for (const auto& [name, bytes, message] : cases)
        EXPECT_THAT(error_from(name, bytes), HasSubstr(message)) << name;
    const json gltf = gltf_of(square);
    folder.write("data.bin", lfs);
    EXPECT_THAT(error_from("a.gltf", gltf.dump()),
                HasSubstr("data.bin\": this is a Git LFS pointer"));
}

TEST_F(Models, PatternsChooseObjectsGroupsAndMaterials) {
    // The faces' areas are 1, 2, 4 and 8, so their sum tells which were kept.
    const std::string obj = "v 0 0 0\nv 0 0 2\nv 1 0 0\nv 2 0 0\nv 4 0 0\nv 8 0 0\n"
                            "o Hall\nusemtl Stone\nf 1 2 3\ng props Tree[1]\nf 1 2 4\n"
                            "usemtl Blätter\nf 1 2 5\no Sky\ng\nusemtl Stone\nf 1 2 6\n";
    const auto area_of = [&](const maps::PartFilter& parts) {
        return area_facing_up(read("a.obj", obj, parts));
    };
    EXPECT_EQ(area_of({}), 15);
    EXPECT_EQ(area_of({.exclude = {"SKY"}}), 7);
    EXPECT_EQ(area_of({.exclude = {"tree[1]"}}), 9);
    EXPECT_EQ(area_of({.exclude = {"props tree[1]"}}), 9);
    EXPECT_EQ(area_of({.exclude = {"bl?tter", "s*y"}}), 3);
    EXPECT_EQ(area_of({.exclude = {"ston", "all"}}), 15);
    EXPECT_EQ(area_of({.only = {"*t*ne"}}), 11);
    EXPECT_EQ(area_of({.exclude = {"stone"}, .only = {"hall"}}), 4);
    EXPECT_THAT(complaint_of([&] { area_of({.only = {"cellar"}}); }),
                testing::AllOf(HasSubstr("no faces are left"), HasSubstr("\"Hall\"")));
}

} // namespace
} // namespace taut::test
