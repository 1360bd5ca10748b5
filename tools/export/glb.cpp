#include "tools/export/glb.hpp"

#include "tools/ground/ground_faces.hpp"
#include "tools/pictures/pens.hpp"

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <map>
#include <sstream>

namespace taut::tools {
namespace {

// Builds a model of nodes that each hold one list of triangles or of lines.
class GlbBuilder {
public:
    // Vertices are floats, so they are given relative to `origin`, where every node is put.
    explicit GlbBuilder(Place origin) : origin_(from_z_up(origin, Up::y)) {
        model_.asset.generator = "Taut";
        model_.buffers.emplace_back();
        model_.scenes.emplace_back();
        model_.defaultScene = 0;
    }

    int add_material(const std::string& name, std::uint32_t colour, double opacity) {
        // glTF's colours are linear.
        const auto channel = [&](int shift) {
            return std::pow(((colour >> shift) & 0xFFU) / 255.0, 2.2);
        };
        tinygltf::Material& material = model_.materials.emplace_back();
        material.name = name;
        material.pbrMetallicRoughness.baseColorFactor = {channel(16), channel(8), channel(0),
                                                         opacity};
        material.pbrMetallicRoughness.metallicFactor = 0;
        material.alphaMode = opacity < 1 ? "BLEND" : "OPAQUE";
        return last_of(model_.materials);
    }

    void add_node(const std::string& name, std::span<const Place> corners, int mode, int material) {
        tinygltf::Primitive& primitive = model_.meshes.emplace_back().primitives.emplace_back();
        primitive.attributes["POSITION"] = add_positions(corners);
        primitive.mode = mode;
        primitive.material = material;
        tinygltf::Node& node = model_.nodes.emplace_back();
        node.name = model_.meshes.back().name = name;
        node.mesh = last_of(model_.meshes);
        node.translation = {origin_.x, origin_.y, origin_.z};
        model_.scenes[0].nodes.push_back(last_of(model_.nodes));
    }

    std::string bytes() {
        std::ostringstream out;
        if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&model_, out, false, true))
            throw std::runtime_error("cannot write the glTF file");
        return std::move(out).str();
    }

private:
    static int last_of(const auto& list) { return static_cast<int>(list.size()) - 1; }

    int add_positions(std::span<const Place> places) {
        std::vector<unsigned char>& data = model_.buffers[0].data;
        tinygltf::BufferView& view = model_.bufferViews.emplace_back();
        view.buffer = 0;
        view.byteOffset = data.size();
        view.target = TINYGLTF_TARGET_ARRAY_BUFFER;
        tinygltf::Accessor& accessor = model_.accessors.emplace_back();
        accessor.bufferView = last_of(model_.bufferViews);
        accessor.componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
        accessor.type = TINYGLTF_TYPE_VEC3;
        accessor.count = places.size();
        accessor.minValues.assign(3, std::numeric_limits<double>::infinity());
        accessor.maxValues.assign(3, -std::numeric_limits<double>::infinity());
        for (const Place place : places) {
            const auto [x, y, z] = from_z_up(place, Up::y) - origin_;
            const std::array numbers{static_cast<float>(x), static_cast<float>(y),
                                     static_cast<float>(z)};
            for (std::size_t axis = 0; axis < 3; ++axis) {
                accessor.minValues[axis] =
                    std::min<double>(accessor.minValues[axis], numbers[axis]);
                accessor.maxValues[axis] =
                    std::max<double>(accessor.maxValues[axis], numbers[axis]);
            }
            std::ranges::copy(std::bit_cast<std::array<unsigned char, sizeof(numbers)>>(numbers),
                              std::back_inserter(data));
        }
        view.byteLength = data.size() - view.byteOffset;
        return last_of(model_.accessors);
    }

    Vec3 origin_;
    tinygltf::Model model_;
};

// Gathers the links' lines from `paint_level`, by their inks.
struct LinkLines final : Painter {
    explicit LinkLines(Up level_up) : up(level_up) {}

    void triangle(Vec3 /*a*/, Vec3 /*b*/, Vec3 /*c*/, Ink /*ink*/) override {}
    void disc(Vec3 /*centre*/, double /*radius*/, Ink /*ink*/) override {}
    void line(Vec3 a, Vec3 b, Ink ink) override {
        if (is_link(ink)) ends[ink].insert(ends[ink].end(), {to_z_up(a, up), to_z_up(b, up)});
    }

    Up up;
    std::map<Ink, std::vector<Place>> ends;
};

} // namespace

std::string export_glb(const Profile& profile) {
    // The most faces for one mesh triangle. It trades the file's size against accuracy on rough
    // ground.
    constexpr std::size_t max_faces_each = 1024;
    constexpr std::uint32_t ground_colour = 0x2FB8C9;
    constexpr double ground_opacity = 0.6;
    const auto [low, high] = profile.bounds();
    GlbBuilder glb(to_z_up((low + high) / 2, profile.up()));

    std::vector<std::vector<Place>> islands(profile.counts().islands);
    for (const GroundFace& face : ground_faces_of(profile.data(), max_faces_each))
        std::ranges::copy(face.corners, std::back_inserter(islands[face.island]));
    const int ground = glb.add_material("ground", ground_colour, ground_opacity);
    for (std::size_t island = 0; island < islands.size(); ++island)
        glb.add_node(fmt::format("island_{}", island), islands[island], TINYGLTF_MODE_TRIANGLES,
                     ground);

    LinkLines lines(profile.up());
    paint_level(profile, lines, {.mesh = false, .network = false});
    for (const auto& [ink, ends] : lines.ends) {
        const std::string name = ink == Ink::drop ? "drops" : ink == Ink::jump ? "jumps" : "links";
        glb.add_node(name, ends, TINYGLTF_MODE_LINE,
                     glb.add_material(name, pen_for(ink).colour, 1));
    }
    return glb.bytes();
}

} // namespace taut::tools
