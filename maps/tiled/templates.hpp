#pragma once

#include "maps/tiled/document.hpp"

#include <map>

namespace taut::maps::tiled {

// The files that a map names, each read once. Its calls throw InputError.
class Sources {
public:
    explicit Sources(ReadText read) : read_(std::move(read)) {}

    const Json& document(const std::filesystem::path& file);

    // An object with what its template gives filled in, and its properties as one JSON object.
    struct Object {
        Json fields;
        // If its `gid` is the template's, the entry for the tileset that it counts in.
        const Json* tileset = nullptr;
        std::filesystem::path folder{}; // Which that entry's `source` is from.
    };
    Object filled(const Json& object, const std::filesystem::path& folder);

private:
    ReadText read_;
    std::map<std::filesystem::path, Json> documents_;
};

} // namespace taut::maps::tiled
