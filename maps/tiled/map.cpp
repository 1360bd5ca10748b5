#include "maps/tiled/map.hpp"

#include "maps/text/lines.hpp"
#include "maps/tiled/collision_rule.hpp"
#include "maps/tiled/coverage.hpp"
#include "maps/tiled/level_draft.hpp"

namespace taut::maps::tiled {
namespace {

// Whether `name`, from the `collision` setting, refers to this layer.
bool names_layer(std::string_view name, std::string_view layer) {
    return lower_case(trimmed(name)) == lower_case(layer);
}

// Quotes layers' names for a message.
std::string layer_list(const std::vector<std::string>& names) {
    constexpr std::size_t max_listed_names = 100;
    std::vector<std::string> quoted(std::min(names.size(), max_listed_names));
    std::transform(names.begin(), names.begin() + std::ssize(quoted), quoted.begin(), quote);
    if (quoted.size() < names.size()) quoted.emplace_back("and more");
    return fmt::to_string(fmt::join(quoted, ", "));
}

// Visits the tree of layers and groups, and adds each layer to the draft.
struct LayerVisitor {
    LevelDraft& draft;
    const std::vector<std::string>& collision;
    std::vector<std::string> names{};          // Of the layers and groups visited so far.
    std::vector<std::string> blocking_names{}; // Of the layers that have added an obstacle.

    // A layer inherits its group's offset. It inherits the rest unless it says otherwise.
    [[nodiscard]] LayerContext context_of(const Json& json, const LayerContext& group) const {
        const std::string name = text_in(json, "name");
        // A layer's "type" says what sort of layer it is, so only "class" can hold its class.
        const std::string type = lower_case(text_in(json, "class"));
        const Json properties = draft.classes.with_defaults(
            properties_from(member(json, "properties")), type, ClassDefaults::Use::layer);
        const bool is_named = std::ranges::any_of(
            collision, [&](const std::string& given) { return names_layer(given, name); });
        const bool blocks =
            draft.uses_default_rule
                ? blocks_by_property_or_class(properties, draft.kinds.translated(type))
                      .value_or(blocks_by_name(name).value_or(group.blocks))
                : is_named || group.blocks;
        // A "terrain" of true only says that this is the layer of terrain tiles.
        const Json* const terrain = member(properties, "terrain");
        const bool names_terrain = terrain != nullptr && !as_flag(*terrain);
        return {"layer " + quote(name),
                group.offset + Vector2(number_in(json, "offsetx"), number_in(json, "offsety")),
                blocks, names_terrain ? terrain_in(properties, group.terrain) : group.terrain};
    }

    // Adds the layers of `holder`, which is the map or a group.
    void add(const Json& holder, const LayerContext& group) {
        for (const Json& json : list_in(holder, "layers")) {
            const std::string type = lower_case(text_in(json, "type"));
            if (type == "imagelayer") continue;
            const std::string name = names.emplace_back(text_in(json, "name"));
            const std::size_t obstacles_before = draft.level.obstacles.size();
            with_error_context("layer " + quote(name), [&] {
                const LayerContext layer = context_of(json, group);
                if (type == "group") return add(json, layer);
                if (type == "objectgroup") return add_objects(draft, layer, json);
                if (type == "tilelayer") return add_tiles(draft, layer, json);
                throw InputError("{}", unknown_name_message(
                                           "type of layer", type,
                                           {"tilelayer", "objectgroup", "imagelayer", "group"}));
            });
            if (type != "group" && draft.level.obstacles.size() > obstacles_before)
                blocking_names.push_back(name);
        }
    }

    // Throws if the setting names a layer that is not there. Also throws if the default rule found
    // no obstacle and no floor, since the map must then mark collisions in some other way.
    void check_collision_layers() const {
        for (const std::string& given : collision) {
            if (std::ranges::none_of(
                    names, [&](const std::string& name) { return names_layer(given, name); }))
                throw InputError("collision: {}", unknown_name_message("layer", given, names));
        }
        if (!draft.uses_default_rule || !draft.level.obstacles.empty() ||
            !draft.level.floors.empty())
            return;
        throw InputError(
            "nothing blocks. Give tiles collision shapes or a true \"collides\" property, or name "
            "the layers that block with --collision. The layers are: {}",
            layer_list(names));
    }
};

// All the map's cells, or an infinite map's occupied ones.
std::vector<Polygon> whole_map(const Json& map, LevelDraft& draft) {
    if (draft.is_infinite) return std::move(draft.occupied_cells);
    const Vector2 cells(integer_in(map, "width", 1, limits::grid_side),
                        integer_in(map, "height", 1, limits::grid_side));
    return transformed({{draft.grid.outline_of_cells({0, 0}, cells)}}, Transform::Identity())
        .polygons;
}

// Unless floors were drawn, the floor is the whole map. So one object of a game's own class "floor"
// takes all the rest away, which deserves a warning.
void settle_floors(Level& level, std::vector<Polygon> whole, Remarks& remarks) {
    if (level.floors.empty()) {
        if (whole.empty())
            throw InputError("the map is infinite and has no tiles, so it has no floor");
        level.floors = std::move(whole);
    } else if (const double share = share_covered(whole, level.floors); share < 0.5) {
        remarks.warnings.push_back(fmt::format(
            "the objects that are floors cover about {:.0f}% of the map, and the rest is left out. "
            "If \"floor\" is the game's own class, give --kinds floor=ignore",
            100 * share));
    }
}

void warn_of_misfits(const LevelDraft& draft, Remarks& remarks) {
    for (const auto& [type, misfits] : draft.misfits) {
        const std::string others =
            misfits.count > 1 ? fmt::format(", as are {} more of its class", misfits.count - 1)
                              : "";
        remarks.warnings.push_back(
            fmt::format("{}, so it is read as an ordinary object{}. If {} is the game's own class, "
                        "give --kinds {}=ignore",
                        misfits.first_cause, others, quote(type), type));
    }
}

// Tiled itself reads a map of any version, so a later one is not refused.
void warn_of_version(const Json& map, Remarks& remarks) {
    const Json* const value = member(map, "version");
    if (value == nullptr || value->is_structured()) return;
    const std::string version = value->is_string() ? text_for("", value) : value->dump();
    if (as_number(version.substr(0, version.find('.'))).value_or(0) > 1)
        remarks.warnings.push_back(
            fmt::format("the map is in version {} of Tiled's format, and is read as version 1",
                        quote(version)));
}

} // namespace

bool is_map(const Json& root) {
    return root.is_object() && member(root, "tilewidth") != nullptr &&
           member(root, "features") == nullptr;
}

Level level_of(const Json& map, const std::filesystem::path& folder, const ReadText& read,
               const ClassDefaults& classes, const ReadOptions& options, Remarks& remarks) {
    LevelDraft draft{.folder = folder,
                     .documents = DocumentCache(read),
                     .classes = classes,
                     .kinds = KindAliases(options.kinds),
                     .grid = CellGrid(map),
                     .is_infinite = is_true(member(map, "infinite")),
                     .uses_default_rule = options.collision.empty()};
    warn_of_version(map, remarks);
    for (const Json& entry : list_in(map, "tilesets"))
        draft.tilesets.add(entry, folder, draft.documents);
    LayerVisitor visitor{draft, options.collision};
    visitor.add(map, {});
    visitor.check_collision_layers();
    remarks.notes.push_back(visitor.blocking_names.empty()
                                ? "no layer blocks"
                                : "layers that block: " + layer_list(visitor.blocking_names));
    warn_of_misfits(draft, remarks);

    Level& level = draft.level;
    level.is_y_down = true;
    level.tile_size = draft.grid.passage_width();
    settle_floors(level, whole_map(map, draft), remarks);
    return std::move(level);
}

} // namespace taut::maps::tiled
