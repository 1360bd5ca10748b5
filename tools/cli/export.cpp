// `taut export` writes one profile's walkable ground as a Detour navmesh, a glTF or OBJ model, or
// GeoJSON. The formats themselves are in tools/export.

#include "bake/common/position.hpp"
#include "tools/cli/map_file.hpp"
#include "tools/common/output_file.hpp"
#include "tools/export/detour.hpp"
#include "tools/export/geojson.hpp"
#include "tools/export/glb.hpp"
#include "tools/export/obj.hpp"

namespace taut::cli {
namespace {

// Detour stores floats, which have 24 bits of precision. A level that is far from the origin for
// its size would spend those bits on the offset, so this refuses it and suggests an --origin.
void check_precision(const Profile& profile, Vec3 origin) {
    constexpr double max_widths_away = 100; // In diagonals of the level's bounding box.
    const auto [low, high] = profile.bounds();
    const Vec3 centre = (low + high) / 2;
    if (distance(centre, origin) <= max_widths_away * distance(low, high)) return;
    throw maps::InputError(
        "it is too far from the origin for Detour's floats; give --origin={:.0f}, and "
        "take that off the positions that you give Detour",
        fmt::join(numbers_of(profile, centre), ","));
}

std::string encode_export(const ExportCommand& command, const Profile& profile) {
    if (command.format == ExportFormat::glb) return tools::export_glb(profile);
    if (command.format == ExportFormat::obj) return tools::export_obj(profile);
    if (command.format == ExportFormat::geojson) return tools::export_geojson(profile);
    const Vec3 origin = command.origin ? position_on(profile, *command.origin) : Vec3{};
    check_precision(profile, origin);
    return tools::export_detour_navmesh(profile, tools::DetourFrame(profile, origin),
                                        command.tile_size);
}

} // namespace

void run(const ExportCommand& command) {
    tools::refuse_to_overwrite({command.map}, command.output);
    tools::OutputFile output(command.output);
    const MapFile file = read_map(command.map);
    const Profile profile = select_profile(file, command.map, command.profile);
    const std::string bytes = maps::with_error_context(
        command.map.string(), [&] { return encode_export(command, profile); });
    output.write(bytes);
    output.commit();
    fmt::print("Exported {} to {}\n", command.map.string(), command.output.string());
}

} // namespace taut::cli
