#include "maps/parsing/other_formats.hpp"

#include "maps/parsing/json.hpp"
#include "maps/text/lines.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <fstream>
#include <set>

namespace taut::maps {
namespace {

using namespace std::string_view_literals;

// What marks a file as being of a format.
enum class Clue : std::uint8_t {
    start,      // Its first bytes.
    text,       // Text anywhere near its start.
    first_word, // This and the rest are in lower case.
    json_key,   // A key of the outermost object.
    json_type,  // The outermost object's "type".
    xml_root,   // The name of the root element.
};

struct KnownFormat {
    std::string_view name;
    std::vector<std::pair<Clue, std::string_view>> clues; // Any one is enough.
    std::string_view advice{};               // What to do, if it is not a level that can be read.
    std::vector<std::string_view> endings{}; // The endings under which it can be read, if any.
};

constexpr std::string_view convert_to_geojson = "convert it to GeoJSON, as ogr2ogr does";
constexpr std::string_view export_a_model = "export it as glTF or OBJ";
constexpr std::string_view save_a_navmesh = "save a little-endian navmesh";
constexpr std::string_view bake_the_map = "bake a map that uses it";

// The first match wins, so formats with plainer clues come earlier.
std::vector<KnownFormat> known_formats() {
    using enum Clue;
    return {
        {"GeoJSON",
         {{json_type, "featurecollection"}, {json_type, "feature"}},
         {},
         {".geojson", ".json", ".geojsonl", ".geojsons", ".ndjson", ".jsonl"}},
        {"a Tiled tileset",
         {{xml_root, "tileset"}, {json_type, "tileset"}, {json_key, "tilecount"}},
         bake_the_map},
        {"a Tiled template", {{xml_root, "template"}, {json_type, "template"}}, bake_the_map},
        {"a Tiled world", {{json_type, "world"}}, "bake each of its maps"},
        {"a Tiled project", {{json_key, "propertytypes"}}, "bake each of its maps"},
        {"a Tiled map in XML", {{xml_root, "map"}}, {}, {".tmx", ".tmj"}},
        {"a Tiled map in JSON",
         {{json_key, "orientation"}, {json_key, "nextobjectid"}, {json_key, "infinite"}},
         {},
         {".tmj", ".json", ".tmx"}},
        {"TopoJSON", {{json_type, "topology"}, {json_key, "arcs"}}, convert_to_geojson},
        {"Esri JSON",
         {{json_key, "spatialreference"}, {json_key, "geometrytype"}},
         convert_to_geojson},
        {"CityJSON", {{json_type, "cityjson"}}, export_a_model},
        {"an LDtk file",
         {{json_key, "__header__"}, {json_key, "jsonversion"}, {json_key, "layerinstances"}},
         "export it from LDtk as Tiled maps"},
        {"an Ogmo Editor level", {{json_key, "ogmoversion"}}},
        {"binary glTF", {{start, "glTF"}}, {}, {".glb", ".gltf"}},
        {"glTF", {{json_key, "asset"}, {json_key, "accessors"}}, {}, {".gltf", ".glb"}},
        {"Collada", {{xml_root, "collada"}}, {}, {".dae"}},
        {"KML", {{xml_root, "kml"}}, convert_to_geojson},
        {"OpenStreetMap XML", {{xml_root, "osm"}}, convert_to_geojson},
        {"an SVG drawing", {{xml_root, "svg"}}},
        {"a web page", {{xml_root, "html"}}, "download the file itself"},
        {"a Git LFS pointer", {{start, git_lfs_signature}}, "run `git lfs pull`"},
        {"a shapefile", {{start, "\0\0\x27\x0A"sv}}, convert_to_geojson},
        {"a GeoPackage or another SQLite file", {{start, "SQLite format 3"}}, convert_to_geojson},
        {"a gzip, zip or Zstandard archive",
         {{start, "\x1F\x8B"}, {start, "PK\3\4"}, {start, "\x28\xB5\x2F\xFD"}},
         "unpack it"},
        {"a PNG or JPEG image", {{start, "\x89PNG"}, {start, "\xFF\xD8\xFF"}}},
        {"a program or a compiler's object file", {{start, "\177ELF"}, {start, "\x64\x86"}}},
        {"a Detour mesh", {{start, "TESM"}, {start, "VAND"}}, {}, {".bin"}},
        {"a big-endian Detour mesh", {{start, "MSET"}, {start, "DNAV"}}, save_a_navmesh},
        {"a Detour tile cache",
         {{start, "TEST"}, {start, "TSET"}, {start, "RLTD"}},
         save_a_navmesh},
        {"FBX", {{start, "Kaydara FBX"}, {text, "FBXHeaderExtension:"}}, {}, {".fbx"}},
        {"PLY", {{first_word, "ply"}}, {}, {".ply"}},
        {"STL", {{first_word, "solid"}}, {}, {".stl"}},
        {"a Blender project", {{start, "BLENDER"}}, export_a_model},
        {"a USD scene", {{start, "#usda"}, {start, "PXR-USDC"}}, export_a_model},
        {"a Maya scene", {{start, "//Maya ASCII"}}, export_a_model},
        {"a VRML scene", {{start, "#VRML"}}, export_a_model},
        {"a bare Draco mesh", {{start, "DRACO"}}, export_a_model},
        {"an Unreal asset", {{start, "\xC1\x83\x2A\x9E"}}, export_a_model},
        {"a Unity scene or other YAML", {{start, "%YAML"}}, export_a_model},
        {"a Moving AI grid", {{start, "type octile"}}, {}, {".map"}},
        {"a Polyanya mesh", {{first_word, "mesh"}}, {}, {".mesh"}},
        {"a Polyanya polygon map", {{first_word, "poly"}}, "convert it to a Polyanya mesh"},
        {"a Medit or MFEM mesh",
         {{first_word, "meshversionformatted"}, {first_word, "mfem"}},
         export_a_model},
        {"an Ogre mesh", {{text, "[MeshSerializer_v"}}, export_a_model},
        {"a map for Quake or a related engine", {{text, "\"worldspawn\""}}, export_a_model},
        {"OBJ", {{first_word, "v"}, {text, "\nv "}}, {}, {".obj"}},
    };
}

// The start of a file, and the clues that parsing it gives. The parsers keep what they found before
// the text was cut off.
class FileHead {
public:
    explicit FileHead(std::string_view bytes) : bytes_(bytes) {
        std::string_view line = LineReader(bytes_).next().value_or("");
        parsed_.emplace(Clue::first_word, lower_case(take_word(line)));
        pugi::xml_document document;
        document.load_buffer(bytes_.data(), bytes_.size());
        if (starts_with_a_tag())
            parsed_.emplace(Clue::xml_root, lower_case(document.document_element().name()));
        add_json_clues();
    }

    [[nodiscard]] bool shows(Clue clue, std::string_view text) const {
        if (clue == Clue::start) return bytes_.starts_with(text);
        if (clue == Clue::text) return bytes_.find(text) != std::string_view::npos;
        return parsed_.contains({clue, std::string(text)});
    }

private:
    // pugixml skips any text before the first tag, which may be in another format's comment.
    [[nodiscard]] bool starts_with_a_tag() const {
        constexpr std::string_view blanks_and_byte_order_mark = " \t\r\n\xEF\xBB\xBF";
        return bytes_.find_first_not_of(blanks_and_byte_order_mark) == bytes_.find('<');
    }

    void add_json_clues() {
        std::string key;
        const auto visit = [&](int depth, Json::parse_event_t event, const Json& value) {
            if (depth != 1 || !value.is_string()) return true;
            const std::string text = lower_case(text_for("", &value));
            if (event == Json::parse_event_t::key)
                parsed_.emplace(Clue::json_key, key = text);
            else if (key == "type")
                parsed_.emplace(Clue::json_type, text);
            return true;
        };
        std::ignore = Json::parse(bytes_, visit, false);
    }

    std::string_view bytes_;
    std::set<std::pair<Clue, std::string>> parsed_;
};

} // namespace

std::optional<std::string> other_format_message(std::string_view head, std::string_view ending) {
    const FileHead clues(head);
    for (const KnownFormat& format : known_formats()) {
        if (std::ranges::none_of(format.clues, [&](const auto& clue) {
                return clues.shows(clue.first, clue.second);
            }))
            continue;
        if (std::ranges::count(format.endings, ending) > 0) break;
        if (!format.endings.empty())
            return fmt::format("this is {}, so its name must end in {}", format.name,
                               format.endings[0]);
        return fmt::format("this is {}, which Taut does not bake{}{}", format.name,
                           format.advice.empty() ? "" : "; ", format.advice);
    }
    return std::nullopt;
}

void refuse_other_format(const std::filesystem::path& file) {
    // A pipe cannot be read a second time.
    if (std::error_code ignored; !is_regular_file(file, ignored)) return;
    constexpr std::streamsize max_bytes = 64 << 10;
    std::string head(max_bytes, '\0');
    std::ifstream stream(file, std::ios::binary);
    head.resize(static_cast<std::size_t>(stream.read(head.data(), max_bytes).gcount()));
    if (const auto message = other_format_message(head, lower_case(file.extension().string())))
        throw InputError("{}: {}", file.string(), *message);
}

} // namespace taut::maps
