#include "maps/formats.hpp"
#include "maps/input.hpp"
#include "maps/json.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace taut::maps {
namespace {

// Gathers the shapes of one feature.
struct GeometryReader {
    std::size_t& vertex_count;
    Obstacle shapes{};

    Position position(const Json& value) {
        check_vertex_count(++vertex_count);
        return position_for("each vertex", &value);
    }

    Line line(const Json& value) {
        Line positions;
        for (const Json& each : array_for("a line or ring", &value))
            positions.push_back(position(each));
        return positions;
    }

    void add_part(std::string_view type, const Json& coordinates) {
        if (array_for("\"coordinates\"", &coordinates).empty()) return;
        if (type == "point") {
            shapes.lines.push_back({position(coordinates)});
        } else if (type == "linestring") {
            shapes.lines.push_back(line(coordinates));
        } else {
            Polygon& polygon = shapes.polygons.emplace_back();
            for (const Json& ring : coordinates) {
                polygon.push_back(line(ring));
                if (polygon.back().size() < 3)
                    throw InputError("a ring needs at least 3 positions");
            }
        }
    }

    void add(const Json& geometry) {
        const std::string given = text_for("the geometry's \"type\"", member(geometry, "type"));
        const std::string type = lower_case(given);
        if (type == "geometrycollection") {
            for (const Json& part : array_for("\"geometries\"", member(geometry, "geometries")))
                add(part);
            return;
        }
        const bool many = type.starts_with("multi");
        const std::string part_type = many ? type.substr(5) : type;
        if (part_type != "point" && part_type != "linestring" && part_type != "polygon") {
            throw InputError("{} is not a GeoJSON geometry type", quote(given));
        }
        const Json* const coordinates = member(geometry, "coordinates");
        const auto& parts = array_for("\"coordinates\"", coordinates);
        if (!many) return add_part(part_type, *coordinates);
        for (const Json& part : parts) add_part(part_type, part);
    }
};

// Tables of attributes export an empty cell as null or as empty text.
const Json* property(const Json& feature, std::string_view name) {
    const Json* const properties = member(feature, "properties");
    const Json* const value = properties != nullptr ? member(*properties, name) : nullptr;
    const bool blank = value != nullptr && value->is_string() && text_for(name, value).empty();
    return blank ? nullptr : value;
}

// A mark changes no path.
enum class Kind : std::uint8_t { floor, obstacle, mark };

Kind kind_of(const Json& feature) {
    const Json* const value = property(feature, "kind");
    const std::string given = value != nullptr ? text_for("\"kind\"", value) : "obstacle";
    const std::string kind = lower_case(given);
    if (kind == "floor") return Kind::floor;
    if (kind == "obstacle") return Kind::obstacle;
    if (kind == "door" || kind == "link") throw InputError("this version cannot bake a {}", kind);
    if (kind != "region" && kind != "node") {
        throw InputError("{} is not a kind; the kinds are floor, obstacle, region and node",
                         quote(given));
    }
    if (const Json* const required = property(feature, "required");
        required != nullptr && *required != false) {
        throw InputError("this version cannot check a required {}", kind);
    }
    return Kind::mark;
}

void add_feature(Level& level, const Json& feature, std::size_t& vertex_count) {
    const Kind kind = kind_of(feature);
    if (kind == Kind::mark) return;
    GeometryReader reader{vertex_count};
    if (const Json* const geometry = member(feature, "geometry")) {
        reader.add(*geometry);
    } else if (member(feature, "coordinates") != nullptr ||
               member(feature, "geometries") != nullptr) {
        reader.add(feature);
    } else if (!feature.contains("geometry")) { // GeoJSON allows null, for a feature with no place.
        throw InputError("\"geometry\" is missing");
    }
    Obstacle& shapes = reader.shapes;
    if (const Json* const radius = property(feature, "radius")) {
        shapes.thickness = number_for("\"radius\"", radius);
        if (shapes.thickness < 0 || shapes.thickness > limits::coordinate) {
            throw InputError("\"radius\" must be from 0 to {:g}, not {}", limits::coordinate,
                             shapes.thickness);
        }
    }
    if (kind == Kind::floor) {
        if (!shapes.lines.empty())
            throw InputError("a floor must be polygons, not points or lines");
        if (shapes.thickness != 0) throw InputError("only an obstacle can have a \"radius\"");
        std::ranges::move(shapes.polygons, std::back_inserter(level.floors));
    } else if (!shapes.polygons.empty() || !shapes.lines.empty()) {
        level.obstacles.push_back(std::move(shapes));
    }
}

// A place on Earth is a speck far from (0, 0), which no level in its own units is.
void refuse_degrees(const Extent& extent) {
    const double x = std::max(std::abs(extent.low.x), std::abs(extent.high.x));
    const double y = std::max(std::abs(extent.low.y), std::abs(extent.high.y));
    const double size = extent.longer_side();
    if (x <= 180 && y <= 90 && size > 0 && size < 1 && std::max(x, y) > 10 * size) {
        throw InputError("the coordinates near ({:g}, {:g}) look like degrees of longitude and "
                         "latitude. Project them to metres; or, if they are not degrees, move the "
                         "level to the origin",
                         extent.low.x, extent.low.y);
    }
}

} // namespace

Level parse_geojson(std::string_view text) {
    const Json root = parse_json(text);
    const std::string type = lower_case(text_for("GeoJSON's \"type\"", member(root, "type")));
    Level level;
    std::size_t vertex_count = 0;
    if (type == "featurecollection") {
        std::size_t number = 0;
        for (const Json& feature : array_for("\"features\"", member(root, "features"))) {
            at_place(fmt::format("feature {}", ++number),
                     [&] { add_feature(level, feature, vertex_count); });
        }
    } else {
        add_feature(level, root, vertex_count);
    }
    if (vertex_count == 0) throw InputError("the level is empty: it has no floor and no obstacle");

    const Extent extent = extent_of(level);
    refuse_degrees(extent);
    if (level.floors.empty()) {
        const double margin = extent.longer_side() / 10;
        level.floors.push_back(rectangle({extent.low.x - margin, extent.low.y - margin},
                                         {extent.high.x + margin, extent.high.y + margin}));
    }
    return level;
}

} // namespace taut::maps
