#pragma once

// A fixture that writes 3D files and reads them back, and measures of what was read.

#include "maps/formats.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/models.hpp"

#include <nlohmann/json.hpp>

#include <cstring>

namespace taut::test {

template <class T> std::string bytes_of(const std::vector<T>& values) {
    std::string bytes(values.size() * sizeof(T), '\0');
    std::memcpy(bytes.data(), values.data(), bytes.size());
    return bytes;
}

class Models : public testing::Test {
protected:
    [[nodiscard]] maps::Model read(std::string_view name, std::string_view bytes,
                                   const maps::PartFilter& parts = {}) const {
        folder.write(name, bytes);
        return std::get<maps::Model>(maps::read_level(folder / name, nullptr, {.parts = parts}));
    }

    [[nodiscard]] std::string error_from(std::string_view name, std::string_view bytes) const {
        return complaint_of([&] { std::ignore = read(name, bytes); });
    }

    // A glTF document with one node and one mesh. Its buffer is written to data.bin in the folder.
    [[nodiscard]] nlohmann::json gltf_of(const maps::Model& model) const {
        std::vector<float> positions;
        std::vector<std::uint32_t> indices;
        for (const maps::ModelFace& face : model.faces) {
            for (const maps::Xyz& corner : face.corners) {
                indices.push_back(static_cast<std::uint32_t>(indices.size()));
                for (const double value : corner) positions.push_back(static_cast<float>(value));
            }
        }
        folder.write("data.bin", bytes_of(positions) + bytes_of(indices));
        const std::size_t count = indices.size();
        nlohmann::json gltf = nlohmann::json::parse(
            R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}], "materials": [{}]})");
        gltf["buffers"] = {{{"uri", "data.bin"}, {"byteLength", 16 * count}}};
        gltf["bufferViews"] = {
            {{"buffer", 0}, {"byteLength", 12 * count}},
            {{"buffer", 0}, {"byteOffset", 12 * count}, {"byteLength", 4 * count}}};
        gltf["accessors"] = {
            {{"bufferView", 0}, {"componentType", 5126}, {"type", "VEC3"}, {"count", count}},
            {{"bufferView", 1}, {"componentType", 5125}, {"type", "SCALAR"}, {"count", count}}};
        return gltf;
    }

    // Packs a document from `gltf_of`, and its buffer, into the bytes of a GLB file.
    [[nodiscard]] std::string glb_of(nlohmann::json gltf) const {
        gltf["buffers"][0].erase("uri");
        std::string text = gltf.dump();
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const std::string data = folder.read("data.bin");
        const auto word = [](std::size_t value) {
            return bytes_of(std::vector{static_cast<std::uint32_t>(value)});
        };
        return "glTF" + word(2) + word(28 + text.size() + data.size()) + word(text.size()) +
               "JSON" + text + word(data.size()) + std::string("BIN\0", 4) + data;
    }

    Folder folder;
    const maps::Model square = ModelMaker().ramp({}, {4, 0, 4}).model;
};

inline Map map_of(const maps::Model& model) { return bake::bake(model, settings_for(0.5)).map; }

// The area as seen from above, with y up. A face that points down counts against it.
inline double area_facing_up(const maps::Model& model) {
    double area = 0;
    for (const maps::ModelFace& face : model.faces) {
        const auto& [a, b, c] = face.corners;
        area += ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
    }
    return area;
}

// Matches a model whose bounding box has these corners.
inline auto has_bounds(maps::Xyz low, maps::Xyz high, double tolerance = 1e-5) {
    const auto bounds_of = [](const maps::Model& model) {
        std::vector<double> bounds{1e30, 1e30, 1e30, -1e30, -1e30, -1e30};
        for (const maps::ModelFace& face : model.faces) {
            for (const maps::Xyz& corner : face.corners) {
                for (std::size_t axis = 0; axis < 3; ++axis) {
                    bounds[axis] = std::min(bounds[axis], corner[axis]);
                    bounds[axis + 3] = std::max(bounds[axis + 3], corner[axis]);
                }
            }
        }
        return bounds;
    };
    const std::vector expected{low[0], low[1], low[2], high[0], high[1], high[2]};
    return testing::ResultOf(bounds_of,
                             testing::Pointwise(testing::DoubleNear(tolerance), expected));
}

} // namespace taut::test
