// An FBX file lists objects, and then the connections between them. The chain that matters here
// runs from a shape, to the channel that holds its weight, to a deformer, to a geometry, to a node.

#include "maps/models/fbx_blend_shapes.hpp"

#include "maps/parsing/bytes.hpp"
#include "maps/text/lines.hpp"

#include <algorithm>
#include <cmath>

namespace taut::maps {
namespace {

using FbxValues = std::vector<std::string>;

struct FbxObject {
    std::string name;
    double deform_percent = 0;
    // The ids of the objects that it is connected to, in the file's order.
    std::vector<std::string> parents{};
    std::vector<std::string> children{};
};

struct FbxObjects {
    std::map<std::string, FbxObject> by_id;
    std::vector<std::string> channels;

    static bool needs(std::string_view record) {
        return record == "Model" || record == "Geometry" || record == "Deformer" ||
               record == "DeformPercent" || record == "C";
    }

    void add(std::string_view record, const FbxValues& values) {
        if (record == "DeformPercent" && !values.empty() && !channels.empty())
            by_id[channels.back()].deform_percent = number_for("DeformPercent", values[0]);
        if (values.size() < 3) return;
        if (record != "C") {
            by_id[values[0]].name = values[1];
            if (values[2] == "BlendShapeChannel") channels.push_back(values[0]);
        } else if (values[0] == "OO") {
            by_id[values[1]].parents.push_back(values[2]);
            by_id[values[2]].children.push_back(values[1]);
        }
    }

    // The names of the geometries and the nodes that a channel deforms.
    std::vector<std::string> owners_of(const FbxObject& channel) {
        std::vector<std::string> names;
        for (const std::string& deformer : channel.parents) {
            for (const std::string& geometry : by_id[deformer].parents) {
                names.push_back(by_id[geometry].name);
                for (const std::string& node : by_id[geometry].parents)
                    names.push_back(by_id[node].name);
            }
        }
        return names;
    }
};

// Stops at the first value that is not an id, a number or a text.
FbxValues binary_fbx_values(BinaryCursor bytes) {
    FbxValues values;
    while (!bytes.empty()) {
        const char type = bytes.number<char>();
        if (type == 'L') {
            values.push_back(fmt::to_string(bytes.number<std::int64_t>()));
        } else if (type == 'D') {
            values.push_back(fmt::to_string(bytes.number<double>()));
        } else if (type == 'S') {
            // An object's class comes after its name and a zero byte.
            const std::string_view text = bytes.take(bytes.number<std::uint32_t>(), "a name");
            values.emplace_back(text.substr(0, text.find('\0')));
        } else {
            break;
        }
    }
    return values;
}

void read_binary_fbx(std::string_view file, FbxObjects& objects) {
    constexpr std::size_t magic_bytes = 23;
    constexpr std::uint32_t first_wide_version = 7500; // From here on, sizes have 64 bits.
    BinaryCursor bytes(file);
    bytes.take(magic_bytes, "the header");
    const bool is_wide = bytes.number<std::uint32_t>() >= first_wide_version;
    const auto size = [&]() -> std::uint64_t {
        return is_wide ? bytes.number<std::uint64_t>() : bytes.number<std::uint32_t>();
    };
    // A record's children follow it directly. A record of zeros ends each list, and the file.
    for (int depth = 0; depth >= 0 && !bytes.empty();) {
        const std::uint64_t end = size();
        size(); // The number of values.
        const std::uint64_t value_bytes = size();
        const std::string_view name = bytes.take(bytes.number<std::uint8_t>(), "a name");
        const std::string_view values = bytes.take(value_bytes, "a record");
        if (FbxObjects::needs(name)) objects.add(name, binary_fbx_values(BinaryCursor(values)));
        if (end == 0) --depth;
        if (end > static_cast<std::size_t>(values.data() - file.data()) + values.size()) ++depth;
    }
}

// Splits a row such as `12, "Model::door", "Mesh" {`.
FbxValues text_fbx_values(std::string_view row) {
    FbxValues values;
    while (!(row = trimmed(row)).empty()) {
        const bool is_quoted = row.starts_with('"');
        if (is_quoted) row.remove_prefix(1);
        std::string_view value = row.substr(0, row.find_first_of(is_quoted ? "\"" : ",{"));
        row.remove_prefix(std::min(row.find(',', value.size()), row.size() - 1) + 1);
        // An object's class comes before its name and two colons.
        if (const std::size_t colons = value.find("::"); colons != std::string_view::npos)
            value.remove_prefix(colons + 2);
        values.emplace_back(is_quoted ? value : trimmed(value));
    }
    return values;
}

void read_text_fbx(std::string_view file, FbxObjects& objects) {
    LineReader lines(file);
    while (const auto row = lines.next()) {
        const std::size_t colon = row->find(':');
        if (colon != std::string_view::npos && FbxObjects::needs(row->substr(0, colon)))
            objects.add(row->substr(0, colon), text_fbx_values(row->substr(colon + 1)));
    }
}

// A channel with several shapes passes through each in turn as its percentage rises. They are taken
// to be evenly spaced.
double weight_of_shape(double percent, std::size_t shape, std::size_t shape_count) {
    const double progress = percent / 100 * static_cast<double>(shape_count);
    if (shape_count == 1) return progress;
    return std::max(0.0, 1 - std::abs(progress - static_cast<double>(shape + 1)));
}

} // namespace

BlendShapeWeights parse_blend_shape_weights(std::string_view bytes) {
    FbxObjects objects;
    if (bytes.starts_with("Kaydara FBX Binary"))
        read_binary_fbx(bytes, objects);
    else
        read_text_fbx(bytes, objects);
    BlendShapeWeights weights;
    for (const std::string& id : objects.channels) {
        const FbxObject& channel = objects.by_id[id];
        const std::vector<std::string>& shapes = channel.children;
        for (const std::string& owner : objects.owners_of(channel)) {
            for (std::size_t i = 0; i < shapes.size(); ++i)
                weights[{owner, objects.by_id[shapes[i]].name}] =
                    weight_of_shape(channel.deform_percent, i, shapes.size());
        }
    }
    return weights;
}

} // namespace taut::maps
