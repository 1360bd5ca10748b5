#include "tools/cli/map_file.hpp"

#include "bake/chunks/chunk_format.hpp"
#include "bake/common/names.hpp"
#include "bake/settings/read_settings.hpp"
#include "maps/parsing/files.hpp"

namespace taut::cli {

void refuse_map(LoadError error) {
    throw maps::InputError("{}{}", describe(error),
                           error == LoadError::not_a_map ? "; `taut bake` makes one from a level"
                                                         : "");
}

MapFile read_map(const FileName& file) {
    return maps::with_error_context(file.string(), [&] {
        const std::string bytes = maps::read_bytes(file, maps::limits::map_bytes);
        if (bytes.starts_with(bake::chunk_format::magic))
            throw maps::InputError("it is a chunk, which only a builder can load; bake without "
                                   "--chunk-size for a map");
        LoadResult map = Map::load(std::as_bytes(std::span(bytes)));
        if (!map) refuse_map(map.error());
        return MapFile{std::move(*map), bytes.size()};
    });
}

bake::Settings read_baked_settings(const Map& map, const Profile& profile) {
    const auto profiles = maps::with_error_context(
        "its settings", [&] { return bake::profiles_from_toml(map.settings()); });
    const auto found = std::ranges::find(profiles, profile.name(), &bake::Settings::name);
    return found == profiles.end() ? profiles[0] : *found;
}

Profile select_profile(const MapFile& file, const FileName& file_name,
                       std::string_view profile_name) {
    return maps::with_error_context(file_name.string(),
                                    [&] { return bake::profile_named(file.map, profile_name); });
}

} // namespace taut::cli
