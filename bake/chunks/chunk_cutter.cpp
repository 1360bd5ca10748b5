#include "bake/chunks/chunk_cutter.hpp"

#include "bake/chunks/chunk_file.hpp"
#include "bake/common/position.hpp"
#include "bake/marks/resolved_marks.hpp"

namespace taut::bake {
namespace {

// More than this many would take days to bake, and most likely means a wrong size.
constexpr double max_chunks = 1'000'000;

// The shapes by which a mark is given to the chunks that it is near. A link is near its ends alone.
std::vector<maps::Obstacle> shapes_of(const maps::RegionMark& region) {
    return {{region.polygons}};
}
std::vector<maps::Obstacle> shapes_of(const maps::DoorMark& door) { return {door.shapes}; }
std::vector<maps::Obstacle> shapes_of(const maps::NodeMark& node) { return {{{}, {{node.at}}}}; }
std::vector<maps::Obstacle> shapes_of(const maps::Paint& paint) { return {{paint.polygons}}; }
std::vector<maps::Obstacle> shapes_of(const maps::LinkMark& link) {
    return {{{}, {{link.from}}}, {{}, {{link.to}}}};
}

// A whole bake numbers the gates that have no name. Chunks that are baked apart could not agree on
// numbers, so there such a gate is named after its first and last positions.
void name_gates_by_position(auto& gates, std::string_view kind) {
    std::map<std::string, int> counts;
    for (auto& gate : gates) {
        std::vector<std::string> positions;
        for (const maps::Obstacle& shapes : shapes_of(gate)) {
            maps::for_each_position(shapes, [&](const maps::Position& at) {
                positions.push_back(at.z ? fmt::format("{:.8g} {:.8g} {:.8g}", at.x, at.y, *at.z)
                                         : fmt::format("{:.8g} {:.8g}", at.x, at.y));
            });
        }
        if (!gate.name.empty() || positions.empty()) continue;
        gate.name = fmt::format("{} from {} to {}", kind, positions.front(), positions.back());
        if (const int count = ++counts[gate.name]; count > 1)
            gate.name += fmt::format(" #{}", count);
    }
}

// Clips each ring by itself. Where a concave ring leaves the square and comes back, it is joined up
// along the square's side, which covers no area.
void add_clipped(std::vector<maps::Polygon>& clipped, const maps::Polygon& polygon,
                 const Cuboid& column) {
    maps::Polygon rings;
    for (const maps::Ring& ring : polygon) {
        ConvexPolygon places;
        for (const maps::Position& position : ring) places.push_back({to_vec(position)});
        maps::Ring part;
        for (const Place place : clip_to_cuboid(std::move(places), column))
            part.push_back(to_position(place.xy));
        if (part.size() >= 3) rings.push_back(std::move(part));
        if (rings.empty()) return;
    }
    clipped.push_back(std::move(rings));
}

// Copies the labels that a chunk's faces use, with all that those are within.
class LabelCopier {
public:
    explicit LabelCopier(std::vector<maps::Label>& copies) : copies_(copies) {}

    std::uint32_t copy_of(const maps::Model& model, std::uint32_t label) {
        std::vector<std::uint32_t> missing;
        for (; label != 0 && !numbers_.contains({&model, label});
             label = model.labels[label].within)
            missing.push_back(label);
        std::uint32_t copy = label == 0 ? 0 : numbers_[{&model, label}];
        for (; !missing.empty(); missing.pop_back()) {
            copies_.push_back({model.labels[missing.back()].name, copy});
            copy = numbers_[{&model, missing.back()}] = count_of(copies_) - 1;
        }
        return copy;
    }

private:
    std::vector<maps::Label>& copies_;
    std::map<std::pair<const maps::Model*, std::uint32_t>, std::uint32_t> numbers_;
};

// The tiles of a chunk file, or none if it is of no use.
std::map<AgentSize, BuiltTiles> tiles_in(std::span<const std::byte> file,
                                         std::span<const Settings> profiles) {
    try {
        return decode_chunk(file, profiles, "").chunk.value().tiles;
    } catch (const maps::InputError&) {
        return {};
    }
}

} // namespace

ChunkCutter::ChunkCutter(Parts parts, std::vector<Settings> profiles, double size)
    : parts_(std::move(parts)), level_(combine_parts(parts_, profiles.at(0))),
      profiles_(std::move(profiles)), size_(size) {
    check_profiles(profiles_);
    check_square({size});
    if (level_.navmesh() != nullptr)
        throw maps::InputError("a Detour mesh cannot be cut into chunks");
    if (!level_.chunks.empty()) throw maps::InputError("chunks cannot be cut from other chunks");
    for (Settings& settings : profiles_) {
        settings = settings_for_level(level_, settings);
        if (level_.flat() != nullptr) continue;
        const ModelGround ground(settings, level_.up);
        if (size < ground.tile_width())
            throw maps::InputError("for a radius of {}, a chunk's size must be at least {}",
                                   settings.radius.value, ground.tile_width());
        margin_ = std::max(margin_, ground.chunk_margin());
    }
    // A game would meet these errors only on loading the chunks that hold them.
    warnings_ = resolve_marks(level_.levels, level_.marks, profiles_, true).warnings;
    if (level_.flat() != nullptr) marks_ = level_.flat()->marks;
    append(marks_, level_.marks);
    name_gates_by_position(marks_.doors, "door");
    name_gates_by_position(marks_.links, "link");
    index_items();
}

Cuboid ChunkCutter::bounds_of(const maps::Obstacle& shapes) const {
    Cuboid bounds;
    maps::for_each_position(shapes, [&](const maps::Position& position) {
        bounds.add(Place{level_.from_above(position)});
    });
    return bounds.grown(shapes.thickness, 0, 0);
}

void ChunkCutter::index_items() {
    if (const maps::Level* const flat = level_.flat()) {
        for (std::uint32_t i = 0; i < flat->floors.size(); ++i)
            items_.push_back({0, i, bounds_of({{flat->floors[i]}}), true});
        for (std::uint32_t i = 0; i < flat->obstacles.size(); ++i)
            items_.push_back({0, i, bounds_of(flat->obstacles[i]), false});
        std::erase_if(items_, [](const Item& item) { return item.bounds.is_empty(); });
    }
    for (std::uint32_t number = 0; number < level_.levels.size(); ++number) {
        const auto* const model = std::get_if<maps::Model>(level_.levels[number].get());
        for (std::uint32_t i = 0; model != nullptr && i < model->faces.size(); ++i) {
            ConvexPolygon corners;
            for (const auto& [x, y, z] : model->faces[i].corners)
                corners.push_back(to_z_up({x, y, z}, level_.up));
            items_.push_back({number, i, bounding_cuboid(corners),
                              model->faces[i].is_two_sided || area_of(corners) > 0});
        }
    }
    std::vector<Cuboid> boxes(items_.size());
    std::ranges::transform(items_, boxes.begin(), &Item::bounds);
    bvh_ = Bvh(boxes);
}

std::vector<ChunkSquare> ChunkCutter::squares() const {
    std::set<ChunkSquare> squares;
    for (const Item& item : items_) {
        if (!item.may_be_ground) continue;
        const Cuboid bounds = item.bounds.grown(margin_, 0, 0);
        const ChunkSquare low = ChunkSquare::at(bounds.low.xy, size_, level_.up);
        const ChunkSquare high = ChunkSquare::at(bounds.high.xy, size_, level_.up);
        const auto [first_y, last_y] = std::minmax(low.y, high.y);
        const double count =
            static_cast<double>(high.x - low.x + 1) * static_cast<double>(last_y - first_y + 1);
        if (std::max(count, static_cast<double>(squares.size())) > max_chunks)
            throw maps::InputError("the level has more than the limit of {} chunks of size {}",
                                   max_chunks, size_);
        for (std::int64_t x = low.x; x <= high.x; ++x) {
            for (std::int64_t y = first_y; y <= last_y; ++y) squares.insert({size_, x, y});
        }
    }
    return {squares.begin(), squares.end()};
}

std::vector<ChunkCutter::Item> ChunkCutter::items_near(std::span<const Cuboid> windows) const {
    std::vector<std::uint32_t> numbers;
    for (const Cuboid& window : windows) {
        bvh_.for_each_overlapping(window, [&](std::uint32_t number) {
            if (overlap(items_[number].bounds, window)) numbers.push_back(number);
        });
    }
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    std::vector<Item> near(numbers.size());
    std::ranges::transform(numbers, near.begin(),
                           [&](std::uint32_t number) { return items_[number]; });
    return near;
}

maps::Model ChunkCutter::cut_models(std::span<const Cuboid> windows) const {
    maps::Model cut{.is_z_up = level_.up == Up::z};
    LabelCopier labels(cut.labels);
    for (const Item& item : items_near(windows)) {
        const auto& model = std::get<maps::Model>(*level_.levels[item.level]);
        maps::ModelFace& face = cut.faces.emplace_back(model.faces[item.index]);
        face.label = labels.copy_of(model, face.label);
    }
    return cut;
}

// Floors and paints are clipped to the square. Obstacles are kept whole, since where one is in two
// chunks, their union is the same.
maps::Level ChunkCutter::cut_flat_level(const Cuboid& column) const {
    const maps::Level& flat = *level_.flat();
    maps::Level cut{.tile_size = flat.tile_size};
    for (const Item& item : items_near({&column, 1})) {
        if (item.may_be_ground)
            add_clipped(cut.floors, flat.floors[item.index], column);
        else
            cut.obstacles.push_back(flat.obstacles[item.index]);
    }
    for (const maps::Paint& paint : marks_.paints) {
        maps::Paint part{paint.terrain};
        for (const maps::Polygon& polygon : paint.polygons)
            add_clipped(part.polygons, polygon, column);
        if (!part.polygons.empty()) cut.marks.paints.push_back(std::move(part));
    }
    return cut;
}

std::vector<ChunkMark> ChunkCutter::marks_near(const Cuboid& window) const {
    std::vector<ChunkMark> near;
    const auto add = [&](auto list) {
        for (std::uint32_t order = 0; order < (marks_.*list).size(); ++order) {
            const auto& mark = (marks_.*list)[order];
            if (std::ranges::none_of(shapes_of(mark), [&](const maps::Obstacle& shapes) {
                    return overlap(bounds_of(shapes), window);
                }))
                continue;
            (near.emplace_back(ChunkMark{order, {}, {}}).mark.*list).push_back(mark);
        }
    };
    add(&maps::Marks::regions);
    add(&maps::Marks::doors);
    add(&maps::Marks::links);
    add(&maps::Marks::nodes);
    if (level_.flat() == nullptr) add(&maps::Marks::paints);
    return near;
}

ChunkCutter::CutChunk ChunkCutter::cut(std::int64_t x, std::int64_t y,
                                       std::span<const std::byte> earlier_file) const {
    const ChunkSquare square{size_, x, y};
    check_square(square);
    const Cuboid column = square.column(level_.up);
    Part part{.chunk_marks = marks_near(column.grown(max_chunk_overhang * size_, 0, 0))};
    ChunkData& data = part.chunk.emplace(ChunkData{square});
    CutChunk result;
    if (level_.flat() != nullptr) {
        maps::Level flat = cut_flat_level(column);
        result.has_ground = !flat.floors.empty();
        part.level = std::make_shared<const maps::AnyLevel>(std::move(flat));
    } else {
        // The chunk takes all the ground that its obstacles stand on, even outside its square.
        std::vector windows{column.grown(margin_, 0, 0)};
        for (const ModelPart& source : level_.model_parts) {
            for (const maps::Obstacle& shapes : source.obstacles) {
                // A round shape's corners stand a little outside its thickness.
                const Cuboid bounds =
                    bounds_of(shapes).grown(shapes.thickness, Cuboid::far, Cuboid::far);
                if (!overlap(bounds, windows[0])) continue;
                part.obstacles.push_back(shapes);
                windows.push_back(bounds);
            }
        }
        part.level = std::make_shared<const maps::AnyLevel>(cut_models(windows));
        const ChunkData earlier{square, tiles_in(earlier_file, profiles_)};
        const ModelPart source{part.serial, "", &std::get<maps::Model>(*part.level), part.obstacles,
                               &earlier};
        for (const Settings& settings : profiles_) {
            const auto [tiles, is_new] = data.tiles.try_emplace(AgentSize::of(settings));
            if (!is_new) continue;
            ModelGround ground(settings, level_.up);
            tiles->second = ground.build_tiles(source);
            result.tiles_built += ground.built_tile_count();
            result.has_ground = result.has_ground || !tiles->second.empty();
        }
    }
    result.file = encode_chunk(part);
    // It is loaded back as a game would, so that a fault shows here and not there.
    static_cast<void>(decode_chunk(result.file, profiles_, ""));
    return result;
}

} // namespace taut::bake
