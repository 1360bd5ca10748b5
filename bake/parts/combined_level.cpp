#include "bake/parts/combined_level.hpp"

#include "bake/common/position.hpp"
#include "bake/ground/from_navmesh.hpp"

namespace taut::bake {
namespace {

using maps::InputError;

// Returns the first part that has a level, which the others must be like.
const Part& leading_part(const Parts& parts, const Settings& settings) {
    const auto first =
        std::ranges::find_if(parts, [](const auto& part) { return part->level != nullptr; });
    if (first == parts.end()) throw InputError("nothing is walkable: no part has any ground");
    const Part& leader = **first;
    for (const auto& part : parts) {
        if (part->level == nullptr || part.get() == &leader) continue;
        if (part->level->index() != leader.level->index())
            throw InputError("{}: flat shapes and triangles cannot be in one level, and {} has the "
                             "other kind",
                             part->name, leader.name);
        if (std::holds_alternative<maps::Navmesh>(*part->level))
            throw InputError("{}: a Detour mesh must be a whole level", part->name);
        const auto* const model = std::get_if<maps::Model>(part->level.get());
        if (model != nullptr &&
            up_of(*model, settings) != up_of(std::get<maps::Model>(*leader.level), settings))
            throw InputError("{}: its up axis is not that of {}", part->name, leader.name);
    }
    return leader;
}

std::shared_ptr<const maps::AnyLevel> merged_flat_level(const Parts& parts, const Part& leader) {
    if (std::ranges::all_of(parts, [&](const auto& part) {
            return part->obstacles.empty() && (part->level == nullptr || part.get() == &leader);
        }))
        return leader.level;
    maps::Level merged;
    for (const auto& part : parts) {
        if (const auto* const level = std::get_if<maps::Level>(part->level.get())) {
            // A part that only adds shapes to a tile map has no tile size of its own.
            if (merged.tile_size == maps::Level().tile_size) merged.tile_size = level->tile_size;
            merged.is_y_down = merged.is_y_down || level->is_y_down;
            std::ranges::copy(level->floors, std::back_inserter(merged.floors));
            std::ranges::copy(level->obstacles, std::back_inserter(merged.obstacles));
            append(merged.marks, level->marks);
        }
        std::ranges::copy(part->obstacles, std::back_inserter(merged.obstacles));
    }
    if (merged.floors.empty()) throw InputError("nothing is walkable: no part has a floor");
    return std::make_shared<const maps::AnyLevel>(std::move(merged));
}

std::set<ChunkSquare> chunk_squares_of(const Parts& parts) {
    std::map<ChunkSquare, std::string_view> names;
    std::set<ChunkSquare> squares;
    for (const auto& part : parts) {
        if (!part->chunk) continue;
        const ChunkSquare square = part->chunk->square;
        if (!names.empty() && names.begin()->first.size != square.size)
            throw InputError("{}: the chunk's size is {}, but that of {} is {}", part->name,
                             square.size, names.begin()->second, names.begin()->first.size);
        if (const auto [other, is_new] = names.try_emplace(square, part->name); !is_new)
            throw InputError("{}: {} is chunk {},{} too", part->name, other->second, square.x,
                             square.y);
        squares.insert(square);
    }
    return squares;
}

// The chunks' marks come first, each once, in the order that they had before they were cut.
maps::Marks merged_marks(const Parts& parts) {
    std::vector<const ChunkMark*> chunk_marks;
    for (const auto& part : parts) {
        for (const ChunkMark& mark : part->chunk_marks) chunk_marks.push_back(&mark);
    }
    std::ranges::stable_sort(chunk_marks, {}, [](const ChunkMark* mark) {
        return std::tie(mark->order, mark->identity);
    });
    maps::Marks marks;
    std::set<std::string_view> seen;
    for (const ChunkMark* const mark : chunk_marks) {
        if (seen.insert(mark->identity).second) append(marks, mark->mark);
    }
    for (const auto& part : parts) append(marks, part->marks);
    return marks;
}

} // namespace

Vec2 CombinedLevel::from_above(const maps::Position& position) const {
    return to_z_up(position_in(position, flat() != nullptr), up).xy;
}

bool CombinedLevel::is_loaded_at(const maps::Position& position) const {
    const double size = chunks.begin()->size;
    constexpr std::array<Vec2, 4> diagonals{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
    return std::ranges::all_of(diagonals, [&](Vec2 diagonal) {
        return chunks.contains(ChunkSquare::at(
            from_above(position) + diagonal * (max_chunk_overhang * size), size, up));
    });
}

CombinedLevel combine_parts(const Parts& parts, const Settings& settings) {
    const Part& leader = leading_part(parts, settings);
    CombinedLevel level;
    level.marks = merged_marks(parts);
    level.chunks = chunk_squares_of(parts);
    const auto* const first_model = std::get_if<maps::Model>(leader.level.get());
    for (const auto& part : parts) {
        if (part->level == nullptr && part->obstacles.empty()) continue;
        level.ground_serials.push_back(part->serial);
        if (std::holds_alternative<maps::Navmesh>(*leader.level) && !part->obstacles.empty())
            throw InputError("{}: nothing can be added to a Detour mesh's ground", part->name);
        if (first_model == nullptr) continue;
        if (part->level != nullptr) level.levels.push_back(part->level);
        level.model_parts.push_back({part->serial, part->name,
                                     std::get_if<maps::Model>(part->level.get()), part->obstacles,
                                     part->chunk ? &*part->chunk : nullptr});
    }
    if (first_model != nullptr) {
        level.up = up_of(*first_model, settings);
    } else if (std::holds_alternative<maps::Level>(*leader.level)) {
        level.levels = {merged_flat_level(parts, leader)};
    } else {
        level.levels = {leader.level};
        level.up = Up::y;
    }
    return level;
}

Settings settings_for_level(const CombinedLevel& level, Settings settings) {
    if (const maps::Navmesh* const navmesh = level.navmesh()) {
        settings.radius.value = navmesh->radius;
        settings.height.value = headroom_of(*navmesh);
        settings.climb.value = navmesh->climb;
        settings.up.value = Settings().up.value;
    }
    if (level.flat() != nullptr && !settings.radius.is_given) {
        settings.radius.value *= level.flat()->tile_size;
        settings.radius.is_given = true; // A trial bake must not scale it again.
    }
    check_ranges(settings);
    return settings;
}

} // namespace taut::bake
