#include "maps/level/validate.hpp"

#include "maps/level/limits.hpp"

namespace taut::maps {
namespace {

void check_non_negative(std::string_view what, double value) {
    if (!(value >= 0 && value <= limits::coordinate))
        throw InputError("{} must be from 0 to {:g}, not {}", what, limits::coordinate, value);
}

// Checks each part of a level, and counts the vertices of all the parts against one limit.
struct LevelValidator {
    std::size_t vertex_count = 0;

    void check(const Position& position) {
        check_vertex_count(++vertex_count);
        for (const double value : {position.x, position.y, position.z.value_or(0)})
            checked_coordinate(value);
    }

    void check(const Line& line, std::size_t min_positions) {
        if (line.size() < min_positions)
            throw InputError("a ring needs at least 3 positions, and a line 1");
        for (const Position& position : line) check(position);
    }

    void check(const Polygon& polygon) {
        if (polygon.empty()) throw InputError("a polygon needs an outline");
        for (const Ring& ring : polygon) check(ring, 3);
    }

    void check(const Obstacle& obstacle) {
        for (const Polygon& polygon : obstacle.polygons) check(polygon);
        for (const Line& line : obstacle.lines) check(line, 1);
        check_non_negative("the thickness", obstacle.thickness);
    }

    void check(const RegionMark& region) {
        checked_name(region.terrain);
        if (region.polygons.empty()) throw InputError("a region needs a polygon");
        for (const Polygon& polygon : region.polygons) check(polygon);
    }

    void check(const DoorMark& door) {
        check(door.shapes);
        for (const Polygon& polygon : door.shapes.polygons) {
            if (polygon.size() > 1) throw InputError("a door cannot have holes");
        }
    }

    void check(const LinkMark& link) {
        check({link.from, link.to}, 2);
        check_non_negative("the cost", link.cost.value_or(0));
        check_non_negative("the reach", link.reach.value_or(0));
    }

    void check(const NodeMark& node) { check(node.at); }

    void check(const Paint& paint) {
        if (checked_name(paint.terrain).empty()) throw InputError("paint needs a terrain");
        for (const Polygon& polygon : paint.polygons) check(polygon);
    }

    // Checks a list, naming the item in any error. Items that have a `place` are marks, which also
    // have a name to check.
    template <class Item> void check_each(std::string_view kind, std::vector<Item>& items) {
        for (std::size_t i = 0; i < items.size(); ++i) {
            std::string source_location = fmt::format("{} {}", kind, i);
            if constexpr (requires { items[i].place; }) {
                if (items[i].place.empty()) items[i].place = source_location;
                source_location = items[i].place;
                with_error_context(source_location, [&] { checked_name(items[i].name); });
            }
            with_error_context(source_location, [&] { check(items[i]); });
        }
    }
};

} // namespace

Marks validated(Marks marks) {
    LevelValidator validator;
    validator.check_each("region", marks.regions);
    validator.check_each("door", marks.doors);
    validator.check_each("link", marks.links);
    validator.check_each("node", marks.nodes);
    validator.check_each("paint", marks.paints);
    return marks;
}

Level validated(Level level) {
    if (level.floors.empty()) throw InputError("the level has no floor");
    return validated_part(std::move(level));
}

Level validated_part(Level level) {
    check_non_negative("the tile size", level.tile_size);
    LevelValidator validator;
    validator.check_each("floor", level.floors);
    validator.check_each("obstacle", level.obstacles);
    level.marks = validated(std::move(level.marks));
    return level;
}

Model validated(Model model) {
    if (model.faces.empty() || model.faces.size() > limits::triangles)
        throw InputError("a model has from 1 to {} triangles, not {}", limits::triangles,
                         model.faces.size());
    return validated_part(std::move(model));
}

Model validated_part(Model model) {
    check_triangle_count(model.faces.size());
    if (model.labels.empty()) model.labels.emplace_back();
    for (const ModelFace& face : model.faces) {
        for (const auto& [x, y, z] : face.corners) {
            for (const double value : {x, y, z}) checked_coordinate(value);
        }
        if (face.label >= model.labels.size())
            throw InputError("a face has a label that is not there");
    }
    for (std::size_t i = 1; i < model.labels.size(); ++i) {
        if (model.labels[i].within >= i)
            throw InputError("label {} is not within an earlier one", i);
    }
    return model;
}

} // namespace taut::maps
