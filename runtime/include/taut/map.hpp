#pragma once

#include "taut/allocator.hpp"
#include "taut/owned.hpp"
#include "taut/profile.hpp"
#include "taut/result.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace taut {

struct MapData;
class Map;

enum class LoadError : std::uint8_t {
    no_error,
    not_a_map,
    newer_version,
    cut_short,
    wrong_checksum,
    malformed,
    out_of_memory,
};

using LoadResult = Result<Map, LoadError>;

// A phrase for a log, such as "the file is cut short".
TAUT_API const char* describe(LoadError error);

// A baked level. It never changes, so any number of threads may share one.
// It must outlive its profiles, pathfinders and worlds; moving it leaves them valid.
class TAUT_API Map {
public:
    // Checks the whole file. The bytes are not needed afterwards.
    [[nodiscard]] static LoadResult load(std::span<const std::byte> bytes,
                                         Allocator allocator = default_allocator());

    // The level as each baked agent size sees it. There is at least one.
    [[nodiscard]] std::span<const Profile> profiles() const;
    [[nodiscard]] const Profile& profile() const { return profiles().front(); }
    [[nodiscard]] std::optional<Profile> find_profile(std::string_view name) const;

    [[nodiscard]] Marks marks() const { return profile().marks(); }

    // The settings that it was baked with, as TOML. Like every name, it is followed by a zero.
    [[nodiscard]] std::string_view settings() const;
    [[nodiscard]] std::size_t memory_bytes() const;

private:
    explicit Map(Owned<MapData> data) : data_(std::move(data)) {}

    Owned<MapData> data_;
};

} // namespace taut
