#include "taut/bake.hpp"

#include "bake/bake.hpp"
#include "maps/vetting.hpp"

namespace taut {
namespace {

BakedMap bake_any(const maps::AnyLevel& level, std::string_view settings,
                  const maps::Marks& marks) {
    const auto profiles =
        maps::at_place("the settings", [&] { return bake::profiles_from_toml(settings); });
    bake::Baked baked = bake::bake(level, maps::vetted(marks), profiles);
    return {std::move(baked.file), std::move(baked.warnings)};
}

} // namespace

BakedMap bake_level(const maps::Level& level, std::string_view settings) {
    return bake_any(maps::vetted(level), settings, {});
}

BakedMap bake_model(const maps::Model& model, std::string_view settings, const maps::Marks& marks) {
    return bake_any(maps::vetted(model), settings, marks);
}

BakedMap bake_file(const std::filesystem::path& level, std::string_view settings,
                   const maps::Marks& marks) {
    const maps::AnyLevel read = maps::read_level(level);
    return maps::at_place(level.string(), [&] { return bake_any(read, settings, marks); });
}

} // namespace taut
