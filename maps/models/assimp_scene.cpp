#include "maps/models/assimp_scene.hpp"

#include "maps/level/input_error.hpp"
#include "maps/models/collada.hpp"
#include "maps/models/fbx_blend_shapes.hpp"
#include "maps/models/flattened_objects.hpp"
#include "maps/models/model_builder.hpp"
#include "maps/models/ply.hpp"
#include "maps/parsing/bytes.hpp"
#include "maps/text/lines.hpp"

#include <Eigen/Geometry>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/scene.h>

#include <algorithm>

namespace taut::maps {
namespace {

// Owns a scene that Assimp has read.
class AssimpImport {
public:
    AssimpImport(std::string_view bytes, const char* ending) {
        for (const char* const unused :
             {AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
              AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
              AI_CONFIG_IMPORT_FBX_READ_WEIGHTS})
            importer_.SetPropertyBool(unused, false);
        importer_.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
        importer_.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
        if (importer_.ReadFileFromMemory(bytes.data(), bytes.size(), 0, ending) == nullptr ||
            scene().mRootNode == nullptr)
            throw InputError("it is damaged or cut short: {:?}",
                             std::string_view(importer_.GetErrorString()).substr(0, 200));
    }

    [[nodiscard]] const aiScene& scene() const { return *importer_.GetScene(); }

private:
    Assimp::Importer importer_;
};

// The ways in which the formats differ.
struct SceneRules {
    // In place of the root node's own transform, where Assimp may put a change of axes.
    Eigen::Affine3d root_transform = Eigen::Affine3d::Identity();
    bool has_two_sided_materials = false; // Assimp calls every PLY file's material two-sided.
    bool is_from_blender = false;
    BlendShapeWeights blend_shapes{};
};

Eigen::Affine3d transform_of(const aiNode& node) {
    using Rows = Eigen::Matrix<ai_real, 4, 4, Eigen::RowMajor>;
    return Eigen::Affine3d(Eigen::Map<const Rows>(&node.mTransformation.a1).cast<double>());
}

Eigen::Vector3d to_eigen(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

// Assimp invents names, which a pattern such as "root*" must not match.
std::string_view own_name(const aiString& name) {
    const std::string_view text = name.C_Str();
    const bool is_invented =
        text == AI_DEFAULT_MATERIAL_NAME || text.find("$AssimpFbx$") != std::string_view::npos;
    return is_invented ? "" : text;
}

std::vector<Eigen::Vector3d> blended_vertices(const aiMesh& mesh, const aiNode& node,
                                              const BlendShapeWeights& weights) {
    if (!mesh.HasPositions()) return {};
    std::vector<Eigen::Vector3d> vertices(mesh.mNumVertices);
    std::ranges::transform(std::span(mesh.mVertices, mesh.mNumVertices), vertices.begin(),
                           to_eigen);
    for (const aiAnimMesh* const shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
        auto weight = weights.find({node.mName.C_Str(), shape->mName.C_Str()});
        // Assimp renames a node whose name is taken.
        if (weight == weights.end())
            weight = weights.find({mesh.mName.C_Str(), shape->mName.C_Str()});
        if (weight == weights.end() || !shape->HasPositions()) continue;
        for (unsigned i = 0; i < std::min(shape->mNumVertices, mesh.mNumVertices); ++i)
            vertices[i] +=
                weight->second * (to_eigen(shape->mVertices[i]) - to_eigen(mesh.mVertices[i]));
    }
    return vertices;
}

struct AssimpSceneReader {
    struct PlacedNode {
        const aiNode* node;
        Eigen::Affine3d transform;
        std::uint32_t label;
    };

    const aiScene& scene;
    const SceneRules& rules;
    ModelBuilder builder;

    // Returns false if the mesh is left out.
    bool begin_mesh(const aiMesh& mesh, std::uint32_t label) {
        int is_two_sided = 0;
        if (mesh.mMaterialIndex < scene.mNumMaterials) {
            const aiMaterial& material = *scene.mMaterials[mesh.mMaterialIndex];
            label = builder.add_label(own_name(material.GetName()), label);
            if (rules.has_two_sided_materials) material.Get(AI_MATKEY_TWOSIDED, is_two_sided);
        }
        builder.begin_mesh(label, is_two_sided != 0);
        return builder.keeps(label);
    }

    void add_mesh(const aiMesh& mesh, const PlacedNode& placed) {
        if (!mesh.HasFaces() || !begin_mesh(mesh, placed.label)) return;
        const auto vertices = blended_vertices(mesh, *placed.node, rules.blend_shapes);
        std::vector<Xyz> corners;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            corners.clear();
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
                if (index >= vertices.size())
                    throw InputError("it is damaged: some faces name vertices that are not there");
                const Eigen::Vector3d position = placed.transform * vertices[index];
                corners.push_back({position.x(), position.y(), position.z()});
            }
            builder.add_polygon(corners);
        }
        if (placed.transform.linear().determinant() < 0) builder.unmirror_mesh();
    }

    Model read() && {
        // The root is the scene itself, and has no label.
        std::vector<PlacedNode> pending{{scene.mRootNode, rules.root_transform, 0}};
        while (!pending.empty()) {
            const PlacedNode placed = pending.back();
            const aiNode& node = *placed.node;
            pending.pop_back();
            with_error_context("node " + quote(node.mName.C_Str()), [&] {
                for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
                    if (mesh >= scene.mNumMeshes) throw InputError("its mesh is not there");
                    add_mesh(*scene.mMeshes[mesh], placed);
                }
            });
            for (const aiNode* const child : std::span(node.mChildren, node.mNumChildren)) {
                Eigen::Affine3d local = transform_of(*child);
                if (rules.is_from_blender) local.linear() = with_rotation_restored(local.linear());
                pending.push_back({child, placed.transform * local,
                                   builder.add_label(own_name(child->mName), placed.label)});
            }
        }
        return std::move(builder).finish();
    }
};

Model model_of(const aiScene& scene, const SceneRules& rules, const PartFilter& filter) {
    return AssimpSceneReader{scene, rules, ModelBuilder(filter)}.read();
}

// One of an FBX file's global settings. Versions of Assimp differ in the types that they give them.
double fbx_setting(const aiScene& fbx, const char* key, double otherwise) {
    if (fbx.mMetaData == nullptr) return otherwise;
    if (std::int32_t value = 0; fbx.mMetaData->Get(key, value)) return value;
    if (float value = 0; fbx.mMetaData->Get(key, value)) return value;
    fbx.mMetaData->Get(key, otherwise);
    return otherwise;
}

bool has_blend_shapes(const aiScene& scene) {
    return std::ranges::any_of(std::span(scene.mMeshes, scene.mNumMeshes),
                               [](const aiMesh* mesh) { return mesh->mNumAnimMeshes > 0; });
}

// The version of an FBX file, such as 7400 for 7.4.
std::optional<double> fbx_version(std::string_view bytes) {
    constexpr std::size_t offset_in_binary_file = 23;
    if (bytes.starts_with("Kaydara FBX Binary"))
        return BinaryCursor(bytes.substr(std::min(offset_in_binary_file, bytes.size())))
            .number<std::uint32_t>();
    constexpr std::string_view key = "FBXVersion:";
    const std::size_t at = bytes.find(key);
    if (at == std::string_view::npos) return std::nullopt;
    const std::string_view digits = trimmed(bytes.substr(at + key.size())).substr(0, 4);
    return digits.size() == 4 ? as_number(digits) : std::nullopt;
}

} // namespace

Model parse_fbx(std::string_view bytes, const PartFilter& filter) {
    constexpr double oldest_version = 7100; // FBX 2011, which is the oldest that Assimp reads.
    if (const auto version = fbx_version(bytes); version && *version < oldest_version)
        throw InputError("it is FBX version {:.1f}; export it as FBX 2011 (7.1) or later",
                         *version / 1000);
    const AssimpImport fbx(bytes, "fbx");
    const aiScene& scene = fbx.scene();
    const double up_axis = fbx_setting(scene, "UpAxis", 1);
    if ((up_axis != 1 && up_axis != 2) || fbx_setting(scene, "UpAxisSign", 1) < 0)
        throw InputError("its up axis must be +y or +z; export it again with one of those");
    constexpr double centimetres_per_metre = 100;
    SceneRules rules;
    rules.root_transform.scale(fbx_setting(scene, "UnitScaleFactor", 1) / centimetres_per_metre);
    rules.is_from_blender = bytes.find("Blender (stable FBX IO)") != std::string_view::npos;
    if (has_blend_shapes(scene)) rules.blend_shapes = parse_blend_shape_weights(bytes);
    Model model = model_of(scene, rules, filter);
    model.is_z_up = up_axis == 2;
    return model;
}

Model parse_collada(std::string_view bytes, const PartFilter& filter) {
    const ColladaShapes shapes = collada_shapes(bytes);
    const AssimpImport collada(shapes.xml, "dae");
    // The root's transform holds the file's unit, and turns a level whose x is up so that y is.
    Model model = model_of(collada.scene(),
                           {.root_transform = transform_of(*collada.scene().mRootNode),
                            .has_two_sided_materials = true},
                           filter);
    model.is_z_up = shapes.is_z_up;
    return model;
}

Model parse_stl(std::string_view bytes, const PartFilter& filter) {
    // Assimp takes a text file that stops short for a whole one. In a binary file, the 80 bytes of
    // the header may say anything, and the count of triangles after them has a zero byte.
    if (bytes.find('\0') == std::string_view::npos) {
        const std::string_view text = bytes.substr(0, bytes.find_last_not_of(" \t\r\n") + 1);
        if (!trimmed(text.substr(text.find_last_of("\r\n") + 1)).starts_with("endsolid"))
            throw InputError("it is cut short, or is not STL: its last row is not \"endsolid\"");
    }
    return model_of(AssimpImport(bytes, "stl").scene(), {}, filter);
}

Model parse_ply(std::string_view bytes, const PartFilter& filter) {
    return model_of(AssimpImport(ply_shapes(bytes), "ply").scene(), {}, filter);
}

} // namespace taut::maps
