#include "maps/geojson/mark_features.hpp"

#include "maps/parsing/files.hpp"
#include "maps/text/lines.hpp"

#include <cassert>
#include <ranges>

namespace taut::maps {
namespace {

// Accepts a number too, since GIS attribute tables export a name such as 12 as one.
std::string name_for(std::string_view what, const Json* value) {
    if (value == nullptr) return "";
    return checked_name(value->is_number() ? value->dump() : text_for(what, value));
}

bool flag_in(const Json& feature, std::string_view name, bool fallback) {
    const Json* const value = property(feature, name);
    if (value == nullptr) return fallback;
    if (const auto flag = as_flag(*value)) return *flag;
    throw InputError("{} must be true or false, not {}", quote(name),
                     quote(value->is_string() ? text_for(name, value) : value->dump()));
}

// The "profiles" property is a list of names, or one text with commas between the names.
std::vector<std::string> profiles_in(const Json& feature) {
    const Json* const value = property(feature, "profiles");
    std::vector<std::string> names;
    if (value != nullptr && value->is_array()) {
        for (const Json& name : *value) names.push_back(name_for("a profile", &name));
    } else if (value != nullptr) {
        const std::string list = text_for("\"profiles\"", value);
        for (const auto name : std::views::split(list, ','))
            names.push_back(checked_name(std::string(trimmed({name.begin(), name.end()}))));
    }
    return names;
}

void add_links(Marks& marks, const Json& feature, const Obstacle& shapes,
               const std::string& source_location, const std::string& name) {
    std::optional<double> cost;
    if (const Json* const given = property(feature, "cost")) cost = number_for("\"cost\"", given);
    if (cost && (*cost < 0 || *cost > limits::coordinate))
        throw InputError("\"cost\" must be from 0 to {:g}, not {}", limits::coordinate, *cost);
    if (!shapes.polygons.empty() ||
        std::ranges::any_of(shapes.lines, [](const Line& line) { return line.size() != 2; }))
        throw InputError("a link must be a line of two points");
    for (const Line& line : shapes.lines) {
        marks.links.push_back(
            {source_location, name, line[0], line[1], cost,
             flag_in(feature, "one_way",
                     flag_in(feature, "oneway", flag_in(feature, "one-way", false))),
             flag_in(feature, "open", true), profiles_in(feature)});
    }
}

// A floor's "terrain" property gives the whole floor that terrain.
void add_paint(Marks& marks, const Json& feature, const std::vector<Polygon>& floor) {
    const std::string terrain = name_for("\"terrain\"", property(feature, "terrain"));
    if (!terrain.empty()) marks.paints.push_back({terrain, floor});
}

} // namespace

void add_feature(Level& level, FeatureKind kind, const Json& feature, Obstacle shapes,
                 const std::string& source_location) {
    if (kind == FeatureKind::floor) {
        if (!shapes.lines.empty())
            throw InputError("a floor must be polygons, not points or lines");
        if (shapes.thickness != 0) throw InputError("a floor cannot have a \"radius\"");
        add_paint(level.marks, feature, shapes.polygons);
        std::ranges::move(shapes.polygons, std::back_inserter(level.floors));
    } else if (kind != FeatureKind::obstacle) {
        add_mark(level.marks, kind, feature, std::move(shapes), source_location);
    } else if (!shapes.polygons.empty() || !shapes.lines.empty()) {
        level.obstacles.push_back(std::move(shapes));
    }
}

void add_mark(Marks& marks, FeatureKind kind, const Json& feature, Obstacle shapes,
              const std::string& source_location) {
    assert(kind != FeatureKind::floor && kind != FeatureKind::obstacle);
    const std::string name = name_for("\"name\"", property(feature, "name"));
    if (shapes.polygons.empty() && shapes.lines.empty()) return;
    if (kind == FeatureKind::link) return add_links(marks, feature, shapes, source_location, name);
    if (kind == FeatureKind::door) {
        if (std::ranges::any_of(shapes.polygons,
                                [](const Polygon& polygon) { return polygon.size() > 1; }))
            throw InputError("a door cannot have holes");
        marks.doors.push_back(
            {source_location, name, std::move(shapes), flag_in(feature, "open", true)});
    } else if (kind == FeatureKind::region) {
        if (!shapes.lines.empty() || shapes.thickness != 0)
            throw InputError("a region must be polygons, with no \"radius\"");
        marks.regions.push_back({source_location, name,
                                 name_for("\"terrain\"", property(feature, "terrain")),
                                 std::move(shapes.polygons)});
    } else {
        if (!shapes.polygons.empty() ||
            std::ranges::any_of(shapes.lines, [](const Line& line) { return line.size() != 1; }))
            throw InputError("a node must be a point");
        for (const Line& point : shapes.lines)
            marks.nodes.push_back({source_location, name, point[0],
                                   flag_in(feature, "required", false), profiles_in(feature)});
    }
}

} // namespace taut::maps
