#include "maps/models/collada.hpp"

#include "maps/level/limits.hpp"
#include "maps/text/lines.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <map>
#include <sstream>

namespace taut::maps {
namespace {

// Assimp takes these on trust. None can be larger than the file, which must hold what it counts.
std::int64_t size_attribute(pugi::xml_node element, const char* name, std::size_t file_size,
                            std::int64_t otherwise = 0) {
    const pugi::xml_attribute attribute = element.attribute(name);
    if (attribute.empty()) return otherwise;
    return integer_for(fmt::format("the {} of a <{}>", name, element.name()),
                       trimmed(attribute.value()), 0, static_cast<std::int64_t>(file_size));
}

void check_collada_source(pugi::xml_node source, std::size_t file_size) {
    const pugi::xml_node array = source.child("float_array");
    const pugi::xml_node accessor = source.child("technique_common").child("accessor");
    if (array.empty()) return;
    const std::int64_t stride = size_attribute(accessor, "stride", file_size, 1);
    const std::int64_t needed = size_attribute(accessor, "offset", file_size) +
                                size_attribute(accessor, "count", file_size) * stride;
    if (needed > size_attribute(array, "count", file_size) ||
        std::ranges::distance(accessor.children("param")) > stride)
        throw InputError("it is damaged: the source {} is cut short",
                         quote(source.attribute("id").value()));
}

// Checks an element of a mesh, if it is a source of numbers or a list of faces.
void check_collada_mesh_part(pugi::xml_node part, std::size_t file_size) {
    check_collada_source(part, file_size);
    for (const pugi::xml_node input : part.children("input"))
        size_attribute(input, "offset", file_size);
    // Assimp never gets past any other character, and fills memory with zeros.
    for (const pugi::xml_node indices : part.children("p")) {
        const std::string_view text = indices.text().get();
        if (const std::size_t at = text.find_first_not_of("0123456789+- \t\r\n");
            at != std::string_view::npos)
            throw InputError("it is damaged: a list of indices has {}", quote(text.substr(at)));
    }
    if (size_attribute(part, "count", file_size) == 0 || part.child("input").empty()) return;
    if (!part.child("ph").empty())
        throw InputError("polygons with holes are not read; export the level as triangles");
    if (part.child("p").text().empty())
        throw InputError("it is damaged: a <{}> has no indices", part.name());
}

// Finds the elements that `instance_node` can name. Assimp takes a node's name as well as its id.
class ColladaNodes final : public pugi::xml_tree_walker {
public:
    bool for_each(pugi::xml_node& element) override {
        if (static_cast<std::size_t>(depth()) > limits::node_depth)
            throw InputError("it is nested deeper than the limit of {}", limits::node_depth);
        const std::string_view tag = element.name();
        if (tag != "node" && tag != "visual_scene") return true;
        by_id_.emplace(element.attribute("id").value(), element);
        by_name_.emplace(element.attribute("name").value(), element);
        return true;
    }

    // Visits the nodes as Assimp will, which is once for each instance.
    void check_tree(pugi::xml_node node, std::size_t nesting = 0) {
        if (nesting > limits::node_depth)
            throw InputError("its nodes are in a loop, or deeper than the limit of {}",
                             limits::node_depth);
        if (++visits_ > max_visits)
            throw InputError("it has more than the limit of {} nodes", max_visits);
        for (const pugi::xml_node child : node.children("node")) check_tree(child, nesting + 1);
        for (const pugi::xml_node instance : node.children("instance_node")) {
            const std::string_view url = instance.attribute("url").value();
            const auto& index = by_id_.contains(url.substr(url.find('#') + 1)) ? by_id_ : by_name_;
            const auto found = index.find(url.substr(url.find('#') + 1));
            if (!url.starts_with('#') || found == index.end())
                throw InputError("the node {} is not in this file", quote(url));
            check_tree(found->second, nesting + 1);
        }
    }

private:
    static constexpr std::size_t max_visits = 1'000'000; // Assimp takes a kilobyte for each.

    std::map<std::string_view, pugi::xml_node> by_id_;
    std::map<std::string_view, pugi::xml_node> by_name_;
    std::size_t visits_ = 0;
};

} // namespace

ColladaShapes collada_shapes(std::string_view bytes) {
    pugi::xml_document document;
    if (const auto result = document.load_buffer(bytes.data(), bytes.size()); !result)
        throw InputError("it is damaged or cut short: bad XML at byte {}: {}", result.offset,
                         result.description());
    pugi::xml_node root = document.child("COLLADA");
    if (root.empty()) throw InputError("it is XML, but not Collada");
    for (const char* const unused : {"library_animations", "library_animation_clips",
                                     "library_cameras", "library_lights", "library_images"}) {
        while (root.remove_child(unused)) {
        }
    }
    for (const pugi::xpath_node& part : root.select_nodes("library_geometries//*"))
        check_collada_mesh_part(part.node(), bytes.size());
    ColladaNodes nodes;
    root.traverse(nodes);
    for (const pugi::xml_node library : root.children("library_visual_scenes")) {
        for (const pugi::xml_node scene : library.children("visual_scene")) nodes.check_tree(scene);
    }
    pugi::xml_node asset = root.child("asset");
    const bool is_z_up =
        std::string_view(asset.child_value("up_axis")).find("Z_UP") != std::string_view::npos;
    if (is_z_up) asset.remove_child("up_axis");
    std::ostringstream xml;
    document.save(xml, "", pugi::format_raw);
    return {std::move(xml).str(), is_z_up};
}

} // namespace taut::maps
