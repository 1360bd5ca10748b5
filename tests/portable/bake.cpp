// Usage: taut-bake-parts SETTINGS LEVEL.obj OUTPUT.taut
//
// Bakes an OBJ file through the builder's C API, so that scripts/check-bindings can compare the
// bytes on other platforms and in other languages. With - for the level, it bakes a flat one that
// has every kind of part.

#include <taut/builder.h>

#include <array>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace {

taut_error put_obj(taut_builder* builder, const char* name) {
    std::vector<float> vertices;
    std::vector<std::uint32_t> indices;
    std::ifstream file(name);
    for (std::string line; std::getline(file, line);) {
        std::istringstream words(line);
        std::string kind;
        words >> kind;
        for (double number = 0; kind == "v" && words >> number;)
            vertices.push_back(static_cast<float>(number));
        std::vector<std::uint32_t> face;
        for (std::string corner; kind == "f" && words >> corner;)
            face.push_back(static_cast<std::uint32_t>(std::stoi(corner) - 1));
        for (std::size_t i = 2; i < face.size(); ++i)
            indices.insert(indices.end(), {face[0], face[i - 1], face[i]});
    }
    const taut_triangle_mesh mesh{
        vertices.data(), vertices.size() / 3, indices.data(), indices.size() / 3, nullptr, 0, {}};
    return taut_builder_put_triangles(builder, 0, &mesh, nullptr);
}

taut_error put_flat_parts(taut_builder* builder) {
    const std::array<taut_vec3, 4> outline{{{0, 0, 0}, {31, 1, 0}, {30, 20, 0}, {-1, 19, 0}}};
    const std::array<taut_vec3, 3> bog{{{3, 3, 0}, {12, 5, 0}, {6, 17, 0}}};
    const std::array<taut_vec3, 2> wall{{{15, -1, 0}, {16, 14, 0}}};
    const std::array<taut_vec3, 2> doorway{{{16, 14, 0}, {16, 21, 0}}};
    const taut_vec3 tower{23, 9, 0};
    const std::array<taut_line, 4> lines{
        {{outline.data(), 4}, {bog.data(), 3}, {wall.data(), 2}, {doorway.data(), 2}}};
    const std::array<taut_polygon, 2> polygons{{{lines.data(), 1}, {&lines[1], 1}}};
    const taut_shapes walls{nullptr, 0, &lines[2], 1, 0.2};
    const taut_flat_level level{polygons.data(), 1, &walls, 1, {}};
    const taut_region_mark region{"marécage", "mud", &polygons[1], 1, {}};
    const taut_door_mark door{"gate", {nullptr, 0, &lines[3], 1, 0}, 1, {}};
    const taut_link_mark link{"rope", {13, 2, 0}, {18, 2, 0}, 1, 9, 1, 0, nullptr, 0, {}};
    const taut_node_mark node{"camp", {2, 17, 0}, 1, nullptr, 0, {}};
    const taut_marks marks{&region, 1, &door, 1, &link, 1, &node, 1, {}};
    const taut_shape obstacle{&tower, 1, 2};
    taut_error error = taut_builder_put_flat_level(builder, 0, &level);
    if (error == TAUT_OK) error = taut_builder_put_marks(builder, 1, &marks);
    return error == TAUT_OK ? taut_builder_put_obstacle(builder, 2, &obstacle) : error;
}

} // namespace

int main(int count, char** arguments) {
    if (count != 4) return 2;
    taut_builder* builder = nullptr;
    taut_build* build = nullptr;
    taut_built* built = nullptr;
    taut_built_info info{};
    taut_error error = taut_builder_new(arguments[1], &builder);
    if (error == TAUT_OK)
        error = arguments[2] == std::string("-") ? put_flat_parts(builder)
                                                 : put_obj(builder, arguments[2]);
    if (error == TAUT_OK) error = taut_builder_begin(builder, &build);
    if (error == TAUT_OK) error = taut_build_run(build, nullptr, &built);
    if (error == TAUT_OK) error = taut_built_get_info(built, &info);
    if (error != TAUT_OK) std::fprintf(stderr, "%s: %s\n", arguments[2], taut_builder_message());
    const bool is_written = error == TAUT_OK && std::ofstream(arguments[3], std::ios::binary)
                                                    .write(static_cast<const char*>(info.bytes),
                                                           static_cast<std::streamsize>(info.size))
                                                    .flush();
    taut_built_free(built);
    taut_build_free(build);
    taut_builder_free(builder);
    return is_written ? 0 : 1;
}
