// Implements the public `Map`. Loading has two stages: file/read.hpp decodes the bytes into scratch
// memory, and the builders in map/ check that data and derive the rest, in the arena that the map
// then owns. The bytes are not needed afterwards.

#include "taut/map.hpp"

#include "file/format.hpp"
#include "file/read.hpp"
#include "map/profile_data.hpp"

namespace taut {

// What a `Map` owns. It lives in the map's arena, with all that it points to.
struct MapData {
    std::span<const Profile> profiles;
    std::string_view settings;
};

const char* describe(LoadError error) {
    switch (error) {
    case LoadError::no_error: return "there was no error";
    case LoadError::not_a_map: return "it is not a baked Taut map";
    case LoadError::newer_version:
        return "it was baked by a newer version of Taut; upgrade, or bake it again";
    case LoadError::cut_short: return "the file is cut short";
    case LoadError::wrong_checksum: return "the file is damaged: its checksum is wrong";
    case LoadError::malformed: return "the file is damaged: its parts do not agree";
    case LoadError::out_of_memory: return "there is not enough memory to load it";
    }
    return "unknown error";
}

LoadResult Map::load(std::span<const std::byte> bytes, Allocator allocator) {
    Arena arena(allocator);
    Arena scratch(allocator);
    // A builder gives nothing both for bad data and for lack of memory. The arenas tell which.
    const auto failure = [&] {
        const bool is_out_of_memory = arena.failed() || scratch.failed();
        return LoadResult(is_out_of_memory ? LoadError::out_of_memory : LoadError::malformed);
    };
    const auto [error, contents, version] = read_stored_map(bytes, scratch);
    if (error != LoadError::no_error) return LoadResult(error);

    const auto data = arena.allocate<ProfileData>(contents.profiles.size());
    const auto profiles = arena.allocate<Profile>(contents.profiles.size());
    if (profiles.empty()) return failure();
    const auto marks = build_mark_table(contents.marks, contents.profiles[0].grid.up, arena);
    // The profiles point to the mark table, so it is copied into the arena.
    const auto owned_marks = arena.allocate(marks ? 1 : 0, marks.value_or(MarkTable{}));
    if (owned_marks.empty()) return failure();
    for (std::size_t i = 0; i < profiles.size(); ++i) {
        const auto built = build_profile(contents.profiles[i], owned_marks[0], arena, scratch);
        if (!built) return failure();
        data[i] = *built;
        data[i].fingerprint =
            format::little_endian(bytes.subspan(format::checksum_at, 4)) << 32U | i;
        profiles[i] = Profile(data[i]);
    }
    const MapData map{profiles, copy_text(contents.settings, arena)};
    Owned<MapData> owned = std::move(arena).into_owned(map);
    return owned ? LoadResult(Map(std::move(owned))) : LoadResult(LoadError::out_of_memory);
}

std::span<const Profile> Map::profiles() const { return data_->profiles; }

std::optional<Profile> Map::find_profile(std::string_view name) const {
    const auto found = std::ranges::find_if(
        profiles(), [&](const Profile& profile) { return is_same_name(profile.name(), name); });
    return found == profiles().end() ? std::nullopt : std::optional(*found);
}

std::string_view Map::settings() const { return data_->settings; }

std::size_t Map::memory_bytes() const { return bytes_held(data_); }

} // namespace taut
