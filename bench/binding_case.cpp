#include "bench/binding_case.hpp"

#include "bake/ground3d/from_model.hpp"
#include "bench/compare_crowds.hpp"
#include "tools/common/output_file.hpp"

#include <nlohmann/json.hpp>

namespace taut::bench {
namespace {

// The crowd is that of a small battle. Its agents have the default proportions.
constexpr std::size_t crowd_size = 100;
constexpr double crowd_seconds = 5;
constexpr double speed_in_radii = 8.75;
constexpr double acceleration_in_radii = 20;

maps::Scene crowd_scene(std::span<const Query> queries, const Profile& profile) {
    const auto position_of = [&](Vec3 at) {
        return profile.is_flat() ? maps::Position{at.x, at.y} : maps::Position{at.x, at.y, at.z};
    };
    maps::Scene scene{.duration = crowd_seconds, .agents = {}};
    for (const Query& query : queries.first(std::min(crowd_size, queries.size())))
        scene.agents.push_back({position_of(query.from), position_of(query.to),
                                speed_in_radii * profile.radius(),
                                acceleration_in_radii * profile.radius()});
    return scene;
}

// Three floats for each corner of each triangle, with y up.
std::string triangle_bytes(const maps::Model& model, Up up) {
    std::vector<float> numbers;
    for (const maps::ModelFace& face : with_y_up(model, up).faces) {
        for (const maps::Xyz& corner : face.corners) {
            for (const double number : corner) numbers.push_back(static_cast<float>(number));
        }
    }
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)};
}

} // namespace

void write_binding_case(const std::filesystem::path& folder, const BindingCase& measured,
                        int rounds) {
    const auto& [row, level, settings, baked, detour, queries] = measured;
    const Profile& profile = baked.map.profile();
    tools::make_folder(folder);
    const std::string stem = std::filesystem::path(row.level).filename().string();
    const auto write = [&](std::string_view ending, std::string_view bytes) {
        tools::write_file(folder / (stem + std::string(ending)), bytes);
    };
    const auto write_for_detour = [&, trips = queries](std::string_view ending,
                                                       const DetourLevel& mesh) {
        write(ending, mesh.file);
        nlohmann::json ends = nlohmann::json::array();
        for (const Query& query : trips)
            ends.push_back({mesh.frame.to_detour(query.from), mesh.frame.to_detour(query.to)});
        return nlohmann::json{{"snap_box", mesh.snap_box}, {"queries", ends}};
    };
    write(".taut", {reinterpret_cast<const char*>(baked.file.data()), baked.file.size()});
    if (const auto* const model = std::get_if<maps::Model>(&level))
        write(".triangles", triangle_bytes(*model, bake::up_of(*model, settings)));

    const maps::Scene scene = crowd_scene(queries, profile);
    const CrowdComparison crowds = compare_crowds(baked.map, scene, rounds);
    const auto& detour_figures = row.comparison.detour;
    nlohmann::json json{
        {"agent",
         {{"radius", profile.radius()},
          {"height", settings.height.value},
          {"climb", settings.climb.value},
          {"slope", settings.slope.value}}},
        {"crowd",
         {{"size", scene.agents.size()},
          {"steps", scene.step_count()},
          {"speed", scene.agents.at(0).speed.value()},
          {"acceleration", scene.agents.at(0).acceleration.value()}}},
        {"tile_cells", row.bakes ? row.bakes->tile_cells : 0},
        {"query_mesh", write_for_detour(".query.bin", detour)},
        {"crowd_mesh", write_for_detour(".crowd.bin", export_for_detour(profile))},
        {"native",
         {{"query_us", row.comparison.taut.query_us},
          {"query_lead",
           detour_figures ? detour_figures->query_us / row.comparison.taut.query_us : 0},
          {"step_lead", crowds.detour.empty() ? 0
                                              : best_of(crowds.detour).step_us.figures.step_us /
                                                    crowds.taut.step_us}}}};
    for (const Query& query : queries)
        json["queries"].push_back(
            {{query.from.x, query.from.y, query.from.z}, {query.to.x, query.to.y, query.to.z}});
    write(".json", json.dump());
}

} // namespace taut::bench
