#include "bake/chunks/chunk_file.hpp"

#include "bake/chunks/check_tile.hpp"
#include "bake/chunks/chunk_format.hpp"
#include "bake/encode/byte_writer.hpp"
#include "bake/encode/writer.hpp"
#include "bake/ground3d/from_model.hpp"
#include "maps/level/validate.hpp"

namespace taut::bake {
namespace {

using chunk_format::StoredChunk;
using maps::InputError;

void store_model(StoredChunk& stored, const maps::Model& model) {
    stored.is_z_up = model.is_z_up;
    stored.labels = model.labels;
    // Vertices are matched by their bits, so that even the sign of a zero comes back as it was.
    std::map<std::array<std::uint64_t, 3>, std::uint32_t> numbers;
    for (const maps::ModelFace& face : model.faces) {
        Face vertices;
        std::ranges::transform(face.corners, vertices.begin(), [&](const maps::Xyz& corner) {
            const auto [entry, is_new] = numbers.try_emplace(
                std::bit_cast<std::array<std::uint64_t, 3>>(corner), count_of(stored.vertices));
            if (is_new) stored.vertices.push_back(corner);
            return entry->second;
        });
        stored.faces.push_back({vertices, face.label, face.is_two_sided});
    }
}

void check_chunk_header(std::span<const std::byte> file) {
    const LoadError error = check_header(file, chunk_format::magic, chunk_format::version);
    if (error == LoadError::not_a_map) throw InputError("it is not a chunk file");
    if (error != LoadError::no_error) throw InputError("{}", describe(error));
}

InputError malformed_chunk() { return InputError("{}", describe(LoadError::malformed)); }

maps::Model load_model(StoredChunk& stored) {
    maps::Model model{{}, stored.is_z_up, std::move(stored.labels)};
    if (model.labels.empty()) throw malformed_chunk();
    model.faces.reserve(stored.faces.size());
    for (const auto& [vertices, label, is_two_sided] : stored.faces) {
        if (std::ranges::max(vertices) >= stored.vertices.size()) throw malformed_chunk();
        const auto& [a, b, c] = vertices;
        model.faces.push_back(
            {{stored.vertices[a], stored.vertices[b], stored.vertices[c]}, is_two_sided, label});
    }
    return maps::validated_part(std::move(model));
}

BuiltTiles load_tiles(StoredChunk& stored, const Settings& settings) {
    const AgentSize size = AgentSize::of(settings);
    const auto set = std::ranges::find(stored.tile_sets, size, &chunk_format::StoredTileSet::agent);
    if (set == stored.tile_sets.end())
        throw InputError(
            "the chunk was not baked for a radius of {}, a height of {}, a climb of {} "
            "and a slope of {}",
            size.radius, size.height, size.climb, size.slope);
    const ModelGround ground(settings, Up::z);
    BuiltTiles tiles;
    for (auto& [id, tile] : set->tiles) {
        if (!is_sound_tile(tile.mesh, ground.agent())) throw malformed_chunk();
        tiles[id] = std::make_shared<const BuiltTile>(std::move(tile));
    }
    return tiles;
}

ChunkMark load_mark(ChunkMark stored, const std::string& part_name) {
    ByteWriter writer{chunk_format::version};
    chunk_format::code_marks(writer, stored.mark);
    stored.identity.assign(reinterpret_cast<const char*>(writer.bytes.data()), writer.bytes.size());
    stored.mark = maps::validated(std::move(stored.mark));
    maps::for_each_mark(stored.mark, [&](auto& mark) { mark.place = part_name; });
    return stored;
}

} // namespace

std::vector<std::byte> encode_chunk(const Part& chunk) {
    StoredChunk stored;
    stored.square = chunk.chunk.value().square;
    stored.obstacles = chunk.obstacles;
    stored.marks = chunk.chunk_marks;
    stored.is_flat = std::holds_alternative<maps::Level>(*chunk.level);
    if (stored.is_flat)
        stored.level = std::get<maps::Level>(*chunk.level);
    else
        store_model(stored, std::get<maps::Model>(*chunk.level));
    for (const auto& [agent, tiles] : chunk.chunk.value().tiles) {
        auto& set = stored.tile_sets.emplace_back(chunk_format::StoredTileSet{agent, {}});
        for (const auto& [id, tile] : tiles) set.tiles.push_back({id, *tile});
    }
    ByteWriter file = start_file(chunk_format::magic, chunk_format::version);
    chunk_format::code_chunk(file, stored);
    write_size_and_checksum(file.bytes);
    return std::move(file.bytes);
}

Part decode_chunk(std::span<const std::byte> file, std::span<const Settings> profiles,
                  const std::string& name) {
    check_chunk_header(file);
    Arena unused;
    format::Reader reader(file.subspan(format::header_size), chunk_format::version, unused);
    StoredChunk stored;
    chunk_format::code_chunk(reader, stored);
    if (!reader.succeeded()) throw malformed_chunk();
    check_square(stored.square);

    ChunkData data{stored.square};
    Part part{.name = name};
    if (stored.is_flat) {
        part.level =
            std::make_shared<const maps::AnyLevel>(maps::validated_part(std::move(stored.level)));
    } else {
        maps::Model model = load_model(stored);
        if ((up_of(model, profiles[0]) == Up::z) != model.is_z_up)
            throw InputError("the chunk was baked with another up axis");
        part.level = std::make_shared<const maps::AnyLevel>(std::move(model));
        part.obstacles = maps::validated_part({{}, std::move(stored.obstacles)}).obstacles;
        for (const Settings& settings : profiles) {
            if (!data.tiles.contains(AgentSize::of(settings)))
                data.tiles[AgentSize::of(settings)] = load_tiles(stored, settings);
        }
    }
    part.chunk = std::move(data);
    for (ChunkMark& mark : stored.marks)
        part.chunk_marks.push_back(load_mark(std::move(mark), name));
    return part;
}

} // namespace taut::bake
