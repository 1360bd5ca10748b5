#include "maps/tiled/tilesets.hpp"

#include "maps/parsing/files.hpp"
#include "maps/text/lines.hpp"

#include <numbers>

namespace taut::maps::tiled {
namespace {

constexpr std::uint32_t max_ids = without_flips(UINT32_MAX);

// The positions of the flip flags in a global id.
constexpr int horizontal_flip_bit = 31;
constexpr int vertical_flip_bit = 30;
constexpr int diagonal_flip_bit = 29;
// On a hexagonal map, these two turn a tile clockwise, after any flips.
constexpr int turn_60_degrees_bit = diagonal_flip_bit;
constexpr int turn_120_degrees_bit = 28;

// From the coordinates in which Tiled's collision editor saves shapes, to pixels of the tile's
// image. They differ only if the tileset has an isometric grid, whose cell stands at the image's
// bottom left.
Transform collision_editor_transform(const Json& tileset, const TilesetTile& tile) {
    const Json* const grid = member(tileset, "grid");
    if (grid == nullptr || lower_case(text_in(*grid, "orientation")) != "isometric")
        return Transform::Identity();
    const Vector2 cell(integer_in(*grid, "width", 1, max_ids),
                       integer_in(*grid, "height", 1, max_ids));
    return translation_by({cell.x() / 2, tile.size.y() - cell.y()}) * projection(true, cell);
}

struct TilesetReader {
    const Json& json;
    std::filesystem::path folder;
    DocumentCache& documents;
    Tileset tileset{{Vector2(number_in(json, "tilewidth"), number_in(json, "tileheight"))}};
    std::size_t vertex_count = 0;

    // Finds a tile's entry, or starts one from the set's default tile.
    TilesetTile& tile_numbered(std::string_view id) {
        const auto number = static_cast<std::uint32_t>(integer_for("a tile's id", id, 0, max_ids));
        return tileset.tiles.try_emplace(number, tileset.default_tile).first->second;
    }

    void read_tile(const std::string& id, const Json& entry) {
        TilesetTile& tile = tile_numbered(id);
        // In a collection of images, a tile is as large as its image, or as the part of the image
        // that it shows.
        const Vector2 image_size(number_in(entry, "width", number_in(entry, "imagewidth")),
                                 number_in(entry, "height", number_in(entry, "imageheight")));
        if (image_size.minCoeff() > 0) tile.size = image_size;
        if (!(tile.size.minCoeff() > 0)) throw InputError("tile {} has no size", id);
        tile.type = class_of(entry);
        tile.properties = properties_from(member(entry, "properties"));
        const Json* const group = member(entry, "objectgroup");
        if (group == nullptr) return;
        const Transform editor =
            translation_by({number_in(*group, "offsetx"), number_in(*group, "offsety")}) *
            collision_editor_transform(json, tile);
        for (const Json& given : list_in(*group, "objects")) {
            const Json object = documents.apply_template(given, folder).fields;
            Obstacle shape = outline_of(object, editor);
            // A point or a text marks something on the tile, such as a light, and is not a shape.
            if (is_text(object) || is_point(shape)) continue;
            vertex_count += vertices_in(shape);
            check_vertex_count(vertex_count);
            if (vertices_in(shape) > 0) tile.shapes.push_back(std::move(shape));
        }
    }

    Tileset read() {
        if (member(json, "tilewidth") == nullptr)
            throw InputError("this is not a tileset: it has no \"tilewidth\"");
        if (const Json* const offset = member(json, "tileoffset"))
            tileset.offset = {number_in(*offset, "x"), number_in(*offset, "y")};
        tileset.alignment = lower_case(text_in(json, "objectalignment"));
        tileset.scales_to_cell = lower_case(text_in(json, "tilerendersize")) == "grid";
        tileset.keeps_aspect_ratio = lower_case(text_in(json, "fillmode")) == "preserve-aspect-fit";
        // Before Tiled 1.2, "tiles" was an object keyed by id, and the properties were kept apart
        // in "tileproperties".
        if (const Json* const tiles = member(json, "tiles");
            tiles != nullptr && tiles->is_object()) {
            for (const auto& [id, entry] : tiles->items()) read_tile(id, entry);
        } else {
            for (const Json& entry : list_in(json, "tiles"))
                read_tile(fmt::to_string(integer_in(entry, "id", 0, max_ids)), entry);
        }
        if (const Json* const old_properties = member(json, "tileproperties")) {
            for (const auto& [id, saved] : old_properties->items())
                tile_numbered(id).properties = properties_from(&saved);
        }
        return std::move(tileset);
    }
};

} // namespace

Transform TileInstance::fit_to_box(const Vector2& size, bool is_hexagonal) const {
    Vector2 scale = size.cwiseQuotient(tile.size);
    if (tileset.keeps_aspect_ratio) scale = Vector2::Constant(scale.minCoeff());
    Eigen::Matrix2d linear = scale.asDiagonal();
    // The diagonal flip comes first, and swaps the axes. The swapped box still stands on the same
    // bottom left corner.
    const bool is_swapped = !is_hexagonal && (gid >> diagonal_flip_bit & 1) != 0;
    if (is_swapped) linear.row(0).swap(linear.row(1));
    if ((gid >> horizontal_flip_bit & 1) != 0) linear.row(0) *= -1;
    if ((gid >> vertical_flip_bit & 1) != 0) linear.row(1) *= -1;
    if (is_hexagonal) {
        const std::uint32_t sixths =
            (gid >> turn_60_degrees_bit & 1) + 2 * (gid >> turn_120_degrees_bit & 1);
        linear = Eigen::Rotation2Dd(sixths * std::numbers::pi / 3).toRotationMatrix() * linear;
    }
    const Vector2 box = is_swapped ? size.reverse() : size;
    return translation_by(tileset.offset.cwiseProduct(scale) + Vector2(box.x(), -box.y()) / 2) *
           Transform(linear) * translation_by(-tile.size / 2);
}

void Tilesets::add(const Json& entry, const std::filesystem::path& folder,
                   DocumentCache& documents) {
    const auto first = static_cast<std::uint32_t>(integer_in(entry, "firstgid", 1, max_ids));
    const std::string source = text_in(entry, "source");
    const std::filesystem::path file = resolve_path(source, folder);
    const Json& json = source.empty() ? entry : documents.document(file);
    by_first_id_.insert_or_assign(
        first,
        with_error_context(
            source.empty() ? "tileset " + quote(text_in(entry, "name")) : file.string(), [&] {
                return TilesetReader{json, source.empty() ? folder : file.parent_path(), documents}
                    .read();
            }));
}

TileInstance Tilesets::look_up(std::uint32_t gid) const {
    const auto next = by_first_id_.upper_bound(without_flips(gid));
    if (next == by_first_id_.begin())
        throw InputError("tile {} is in no tileset", without_flips(gid));
    const auto& [first, tileset] = *std::prev(next);
    const auto tile = tileset.tiles.find(without_flips(gid) - first);
    return {tileset, tile == tileset.tiles.end() ? tileset.default_tile : tile->second, gid};
}

} // namespace taut::maps::tiled
