#include "tools/viewer/marks_draft.hpp"

#include "maps/formats.hpp"
#include "maps/geojson/features.hpp"
#include "maps/geojson/write.hpp"
#include "maps/parsing/files.hpp"
#include "maps/text/lines.hpp"
#include "tools/common/output_file.hpp"

#include <cassert>

namespace taut::view {
namespace {

using maps::Json;

// Returns the member of this name, adding it if there is none. Keys are matched as the readers
// match them, ignoring letter case and surrounding spaces, so that an edit does not add a
// duplicate.
Json& find_or_add_member(Json& object, std::string_view name) {
    if (!object.is_object()) object = Json::object();
    for (const auto& entry : object.items()) {
        if (maps::lower_case(maps::trimmed(entry.key())) == name) return entry.value();
    }
    return object[std::string(name)];
}

// Returns a pin's position within its feature's coordinates. GIS tools often save one shape as a
// MultiPoint or MultiLineString with a single part, so that extra level is unwrapped.
template <class Value> Value& pin_coordinates(Value& coordinates, const Pin& pin) {
    Value& shape = coordinates.size() == 1 ? coordinates[0] : coordinates;
    return pin.end ? shape[*pin.end] : shape;
}

// Parses a file as a FeatureCollection whose list is under exactly the key "features". Empty text
// gives an empty collection, and a lone feature is wrapped in one.
Json parse_feature_collection(const std::string& text) {
    Json root = text.empty() ? Json() : maps::parse_features(text);
    if (root.is_null() || maps::member(root, "features") == nullptr)
        return {{"type", "FeatureCollection"},
                {"features", root.is_null() ? Json::array() : Json::array({root})}};
    Json collection = Json::object();
    for (const auto& entry : root.items())
        collection[maps::lower_case(maps::trimmed(entry.key())) == "features" ? "features"
                                                                              : entry.key()] =
            entry.value();
    return collection;
}

} // namespace

MarksDraft::MarksDraft(std::filesystem::path file)
    : file_(std::move(file)), saved_text_(text_on_disk()) {
    maps::with_error_context(file_.string(), [&] {
        // The result is not needed. Parsing throws if the file is not a valid marks file.
        if (!saved_text_.empty()) maps::parse_marks(saved_text_, "");
        root_ = parse_feature_collection(saved_text_);
    });
}

std::string MarksDraft::text_on_disk() const {
    return exists(file_) ? maps::parse_file(file_, [](std::string text) { return text; }) : "";
}

maps::Marks MarksDraft::marks() const {
    return maps::with_error_context(
        file_.string(), [&] { return maps::parse_marks(root_.dump(), file_.string()); });
}

std::vector<Pin> MarksDraft::pins() const {
    std::vector<Pin> pins;
    const Json& features = root_["features"];
    for (std::size_t i = 0; i < features.size(); ++i) {
        const Json* const geometry = maps::member(features[i], "geometry");
        const Json* const coordinates =
            geometry != nullptr ? maps::member(*geometry, "coordinates") : nullptr;
        if (coordinates == nullptr || coordinates->empty()) continue;
        std::string type =
            maps::lower_case(maps::text_for("\"type\"", maps::member(*geometry, "type")));
        // Treat a multi-part geometry with a single part as the plain type.
        if (type.starts_with("multi") && coordinates->size() == 1 && !coordinates->front().empty())
            type.erase(0, 5);
        if (maps::kind_of(features[i]) == maps::FeatureKind::node && type == "point")
            pins.push_back({i});
        if (maps::kind_of(features[i]) == maps::FeatureKind::link && type == "linestring")
            pins.insert(pins.end(), {{i, 0}, {i, 1}});
    }
    return pins;
}

maps::Position MarksDraft::position_of(const Pin& pin) const {
    assert(pin.feature < root_.at("features").size());
    const Json& coordinates =
        *maps::member(*maps::member(root_["features"][pin.feature], "geometry"), "coordinates");
    return maps::position_for("a position", &pin_coordinates(coordinates, pin));
}

const Json* MarksDraft::property(const Pin& pin, std::string_view name) const {
    assert(pin.feature < root_.at("features").size());
    return maps::property(root_["features"][pin.feature], name);
}

Json& MarksDraft::edit_feature(const Pin& pin) {
    assert(pin.feature < root_.at("features").size());
    is_unsaved_ = true;
    return root_["features"][pin.feature];
}

Pin MarksDraft::add(Json feature) {
    is_unsaved_ = true;
    root_["features"].push_back(std::move(feature));
    return pins().back();
}

void MarksDraft::move(const Pin& pin, const maps::Position& position) {
    Json& feature = edit_feature(pin);
    Json& geometry = find_or_add_member(feature, "geometry");
    // Moving the point could make any enclosing bounding box wrong, so they are dropped.
    for (Json* const holder : {&root_, &feature, &geometry}) holder->erase("bbox");
    Json& point = pin_coordinates(find_or_add_member(geometry, "coordinates"), pin);
    point[0] = position.x;
    point[1] = position.y;
    if (position.z) point[2] = *position.z;
}

void MarksDraft::set_property(const Pin& pin, std::string_view name, Json value) {
    find_or_add_member(find_or_add_member(edit_feature(pin), "properties"), name) =
        std::move(value);
}

void MarksDraft::remove(const Pin& pin) {
    assert(pin.feature < root_.at("features").size());
    is_unsaved_ = true;
    root_["features"].erase(pin.feature);
}

void MarksDraft::save(bool overwrites) {
    if (!overwrites && is_stale())
        throw maps::InputError("{}: another program has changed it, so it was not saved",
                               file_.string());
    // Parsing throws if the draft is invalid, so a file that would not load again is never saved.
    static_cast<void>(marks());
    const std::string text = maps::geojson_text(root_);
    tools::write_file(file_, text);
    saved_text_ = text;
    is_unsaved_ = false;
}

} // namespace taut::view
