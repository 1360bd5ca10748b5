#include "maps/tiled/document.hpp"

#include "maps/parsing/files.hpp"
#include "maps/text/lines.hpp"

#include <pugixml.hpp>

#include <map>

namespace taut::maps::tiled {
namespace {

// Converts the "x,y x,y ..." of an XML polygon or polyline.
Json points_from(std::string text) {
    std::ranges::replace(text, ',', ' ');
    Json points = Json::array();
    for (std::string_view rest = trimmed(text); !rest.empty();) {
        check_vertex_count(points.size());
        const double x = number_for("a point's x", take_word(rest));
        points.push_back({{"x", x}, {"y", number_for("a point's y", take_word(rest))}});
    }
    return points;
}

// The cells in `holder`, which is the <data> element or one of its <chunk>s. Encoded cells stay as
// text, for chunks.cpp to decode. With no encoding, each cell is a <tile> element.
Json cells_from(pugi::xml_node holder, pugi::xml_node data) {
    if (*data.attribute("encoding").value() != '\0') return holder.text().get();
    Json cells = Json::array();
    for (const pugi::xml_node tile : holder.children("tile"))
        cells.push_back(tile.attribute("gid").as_uint());
    return cells;
}

Json attributes_of(pugi::xml_node element) {
    Json object = Json::object();
    for (const pugi::xml_attribute attribute : element.attributes())
        object[attribute.name()] = attribute.value();
    return object;
}

void add_data(Json& layer, pugi::xml_node data) {
    layer.update(attributes_of(data));
    Json chunks = Json::array();
    for (const pugi::xml_node chunk : data.children("chunk")) {
        chunks.push_back(attributes_of(chunk));
        chunks.back()["data"] = cells_from(chunk, data);
    }
    if (chunks.empty())
        layer["data"] = cells_from(data, data);
    else
        layer["chunks"] = std::move(chunks);
}

void add_to_list(Json& holder, const char* key, Json item) {
    if (!holder[key].is_array()) holder[key] = Json::array();
    holder[key].push_back(std::move(item));
}

// A map gives a property's value as "value", or as text if it has several lines. An object types
// file gives it as "default".
void add_property(Json& holder, pugi::xml_node property) {
    const char* const value = property.attribute("value").as_string(
        property.attribute("default").as_string(property.text().get()));
    add_to_list(holder, "properties",
                {{"name", property.attribute("name").value()}, {"value", value}});
}

Json from_element(pugi::xml_node element, std::size_t depth);

// Stores an XML element in `object` where Tiled's JSON would have it. `parent` is the name of the
// element that `object` came from. Elements that do not affect the level are dropped.
void add_child(Json& object, std::string_view parent, pugi::xml_node child, std::size_t depth) {
    const std::string name = child.name();
    if (name == "data") {
        if (parent == "layer") add_data(object, child);
    } else if (name == "properties") {
        for (const pugi::xml_node property : child.children("property"))
            add_property(object, property);
    } else if (name == "property") {
        add_property(object, child);
    } else if (name == "polygon" || name == "polyline") {
        object[name] = points_from(child.attribute("points").value());
    } else if (name == "ellipse" || name == "point" || name == "capsule" || name == "text") {
        object[name] = true;
    } else if (name == "image") {
        object["imagewidth"] = child.attribute("width").as_double();
        object["imageheight"] = child.attribute("height").as_double();
    } else if (parent == "template" || parent == "tile" || name == "tileoffset" || name == "grid") {
        object[name] = from_element(child, depth);
    } else if (name == "tileset" || name == "tile" || name == "object" || name == "objecttype") {
        add_to_list(object, (name + "s").c_str(), from_element(child, depth));
    } else if (name == "layer" || name == "objectgroup" || name == "group") {
        Json layer = from_element(child, depth);
        layer["type"] = name == "layer" ? "tilelayer" : name;
        add_to_list(object, "layers", std::move(layer));
    }
}

Json from_element(pugi::xml_node element, std::size_t depth) {
    if (depth > limits::json_depth)
        throw InputError("the XML is nested deeper than the limit of {}", limits::json_depth);
    Json object = attributes_of(element);
    for (const pugi::xml_node child : element.children()) {
        if (child.type() == pugi::node_element) add_child(object, element.name(), child, depth + 1);
    }
    return object;
}

} // namespace

Json parse_document(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos || text[first] != '<') return parse_json(text);
    if (static_cast<std::size_t>(std::ranges::count(text, '<')) > limits::json_values)
        throw InputError("the XML has more than the limit of {} tags", limits::json_values);
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
    if (!result) {
        const std::string_view before = text.substr(0, static_cast<std::size_t>(result.offset));
        throw InputError("line {}: bad XML: {}", 1 + std::ranges::count(before, '\n'),
                         result.description());
    }
    return from_element(document.document_element(), 0);
}

double number_in(const Json& holder, std::string_view key, double fallback) {
    const Json* const value = member(holder, key);
    return value == nullptr ? fallback : checked_coordinate(number_for(quote(key), value));
}

std::string text_in(const Json& holder, std::string_view key) {
    const Json* const value = member(holder, key);
    return value == nullptr ? "" : text_for(quote(key), value);
}

std::span<const Json> list_in(const Json& holder, std::string_view key) {
    const Json* const value = member(holder, key);
    return value == nullptr ? std::span<const Json>() : array_for(quote(key), value);
}

std::int64_t integer_in(const Json& holder, std::string_view key, std::int64_t min,
                        std::int64_t max) {
    return integer_for(quote(key), fmt::to_string(number_for(quote(key), member(holder, key))), min,
                       max);
}

bool is_true(const Json* value) { return value != nullptr && as_flag(*value).value_or(false); }

std::string class_of(const Json& holder) {
    const std::string given = text_in(holder, "class");
    return lower_case(given.empty() ? text_in(holder, "type") : given);
}

Json properties_from(const Json* saved) {
    Json properties = Json::object();
    if (saved != nullptr && saved->is_object()) {
        for (const auto& [name, value] : saved->items())
            properties[lower_case(trimmed(name))] = value;
    } else if (saved != nullptr) {
        for (const Json& entry : array_for("\"properties\"", saved)) {
            if (const Json* const value = member(entry, "value"))
                properties[lower_case(text_in(entry, "name"))] = *value;
        }
    }
    return properties;
}

} // namespace taut::maps::tiled
