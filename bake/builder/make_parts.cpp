#include "bake/builder/make_parts.hpp"

#include "maps/level/part_filter.hpp"
#include "maps/level/validate.hpp"

namespace taut::bake {
namespace {

// A transform that mirrors would turn every face inside out, so it reverses their corners too.
void apply_transform(maps::Model& model, const Transform& transform) {
    if (transform.rows == Transform().rows) return;
    const auto& [a, b, c] = transform.rows;
    const double determinant = a[0] * (b[1] * c[2] - b[2] * c[1]) -
                               a[1] * (b[0] * c[2] - b[2] * c[0]) +
                               a[2] * (b[0] * c[1] - b[1] * c[0]);
    for (maps::ModelFace& face : model.faces) {
        for (maps::Xyz& corner : face.corners) {
            std::ranges::transform(
                transform.rows, corner.begin(), [given = corner](const auto& row) {
                    return row[0] * given[0] + row[1] * given[1] + row[2] * given[2] + row[3];
                });
        }
        if (determinant < 0) std::swap(face.corners[1], face.corners[2]);
    }
}

// Errors start with a mark's place, so that is made to name the part. A world carries a gate's
// state to the next map by name, so one with no name gets one that other parts cannot disturb.
void claim_marks(maps::Marks& marks, const std::string& part_name) {
    maps::for_each_mark(marks, [&](auto& mark) { mark.place = part_name + ": " + mark.place; });
    const auto name_gates = [&](auto& gates, std::string_view kind) {
        for (std::size_t i = 0; i < gates.size(); ++i) {
            if (gates[i].name.empty())
                gates[i].name = fmt::format("{} #{} of {}", kind, i + 1, part_name);
        }
    };
    name_gates(marks.doors, "door");
    name_gates(marks.links, "link");
}

} // namespace

maps::Model model_of(const TriangleMesh& mesh, const Settings& settings) {
    if (mesh.vertices.size() % 3 != 0 || mesh.indices.size() % 3 != 0)
        throw maps::InputError("its vertices and its indices must each come in threes");
    maps::check_triangle_count(mesh.indices.size() / 3);
    maps::Model model{.is_z_up = settings.up.value == "z"};
    if (!mesh.label.empty()) model.labels.push_back({maps::checked_name(std::string(mesh.label))});
    model.faces.resize(mesh.indices.size() / 3,
                       {{}, mesh.is_two_sided, count_of(model.labels) - 1});
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        if (mesh.indices[i] >= mesh.vertices.size() / 3)
            throw maps::InputError("triangle {} has the index {}, but there are only {} vertices",
                                   i / 3, mesh.indices[i], mesh.vertices.size() / 3);
        std::ranges::copy(mesh.vertices.subspan(std::size_t{3} * mesh.indices[i], 3),
                          model.faces[i / 3].corners[i % 3].begin());
    }
    return model;
}

Part triangles_part(const std::string& name, maps::Model model, const Transform& transform,
                    const Settings& settings) {
    apply_transform(model, transform);
    model = maps::validated_part(std::move(model));
    // A mesh with no names was put there on purpose, though `only` could not match it.
    if (model.labels.size() > 1) maps::drop_filtered_faces(model, settings.read_options().parts);
    return {.name = name, .level = std::make_shared<const maps::AnyLevel>(std::move(model))};
}

Part flat_level_part(const std::string& name, maps::Level level) {
    level = maps::validated_part(std::move(level));
    claim_marks(level.marks, name);
    return {.name = name, .level = std::make_shared<const maps::AnyLevel>(std::move(level))};
}

Part marks_part(const std::string& name, maps::Marks marks) {
    marks = maps::validated(std::move(marks));
    claim_marks(marks, name);
    return {.name = name, .marks = std::move(marks)};
}

Part obstacle_part(const std::string& name, Shape shape) {
    maps::Line points;
    for (const Vec3 point : shape.points) points.push_back({point.x, point.y, point.z});
    maps::Obstacle obstacle{.thickness = shape.radius};
    if (points.size() < 3)
        obstacle.lines = {std::move(points)};
    else
        obstacle.polygons = {{std::move(points)}};
    return {.name = name, .obstacles = maps::validated_part({{}, {std::move(obstacle)}}).obstacles};
}

} // namespace taut::bake
