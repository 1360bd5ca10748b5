#include "maps/models/ply.hpp"

#include "maps/parsing/bytes.hpp"
#include "maps/text/lines.hpp"

#include <algorithm>
#include <map>

namespace taut::maps {
namespace {

// The sizes, in bytes, of a property in a binary file.
struct PlyProperty {
    std::size_t length_size = 0; // Of the length that comes before a list. Zero if it is no list.
    std::size_t value_size = 0;
};

// A kind of record, such as a vertex or a face.
struct PlyElement {
    std::int64_t count = 0;
    std::vector<PlyProperty> properties{};
};

struct PlyHeader {
    std::string text;
    std::string format;
    std::vector<PlyElement> elements;
};

std::size_t ply_type_size(std::string_view type) {
    static const std::map<std::string_view, std::size_t> sizes{
        {"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},  {"short", 2}, {"ushort", 2},
        {"int16", 2}, {"uint16", 2},  {"int", 4},    {"uint", 4},   {"int32", 4}, {"uint32", 4},
        {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    if (!sizes.contains(type)) throw InputError("{} is not a type of PLY", quote(type));
    return sizes.at(type);
}

void add_header_row(PlyHeader& header, std::string_view row) {
    const std::string_view whole = row;
    const std::string_view keyword = take_word(row);
    const std::string_view word = take_word(row);
    if (keyword == "format") {
        header.format = word;
    } else if (keyword == "element") {
        // Assimp would take only the first triangle of each strip.
        if (word == "tristrips") throw InputError("triangle strips are not read; export faces");
        header.elements.push_back({integer_for("a count", row, 0, 3 * limits::triangles)});
    } else if (keyword == "property" && !header.elements.empty()) {
        const std::size_t length_size = word == "list" ? ply_type_size(take_word(row)) : 0;
        header.elements.back().properties.push_back(
            {length_size, ply_type_size(word == "list" ? take_word(row) : word)});
    } else {
        return;
    }
    header.text += fmt::format("{}\n", whole);
}

void check_text_record(std::string_view row, const PlyElement& element) {
    for (const PlyProperty& property : element.properties) {
        const std::int64_t values =
            property.length_size == 0
                ? 1
                : integer_for("a list's length", take_word(row), 0, std::ssize(row));
        for (std::int64_t i = 0; i < values; ++i) {
            // Exporters write "nan" for the normal of a face that has no area.
            const std::string_view word = take_word(row);
            if (word.empty()) throw InputError("the row is cut short");
            if (!word.ends_with("nan")) number_for("a value", word);
        }
    }
    if (!row.empty()) throw InputError("the row has more values than the header says");
}

void add_text_records(std::string& text, LineReader& lines, const PlyElement& element) {
    for (std::int64_t i = 0; i < element.count; ++i) {
        const auto row = lines.next();
        if (!row) throw InputError("it is cut short: it has fewer rows than the header says");
        check_text_record(*row, element);
        text += *row;
        text += '\n';
    }
}

void skip_binary_record(BinaryCursor& bytes, const PlyElement& element, bool is_big_endian) {
    for (const PlyProperty& property : element.properties) {
        std::string digits(bytes.take(property.length_size, "a list"));
        if (!is_big_endian) std::ranges::reverse(digits);
        std::uint32_t length = digits.empty() ? 1 : 0;
        for (const char digit : digits) length = length << 8U | static_cast<std::uint8_t>(digit);
        bytes.take(length * property.value_size, "a record");
    }
}

} // namespace

std::string ply_shapes(std::string_view bytes) {
    if (lower_case(bytes.substr(0, 3)) != "ply")
        throw InputError("it is not a PLY file, which starts with \"ply\"");
    LineReader lines(bytes);
    PlyHeader header{"ply\n", {}, {}};
    std::optional<std::string_view> row;
    lines.with_line_numbers([&] {
        while ((row = lines.next()) && *row != "end_header") add_header_row(header, *row);
    });
    if (!row) throw InputError("it is cut short: it has no \"end_header\"");
    if (std::ranges::any_of(header.elements,
                            [](const auto& each) { return each.properties.empty(); }))
        throw InputError("it is damaged: an element has no properties");
    if (header.format == "ascii") {
        std::string shapes = header.text + "end_header\n";
        lines.with_line_numbers([&] {
            for (const PlyElement& element : header.elements)
                add_text_records(shapes, lines, element);
        });
        return shapes;
    }
    const bool is_big_endian = header.format == "binary_big_endian";
    if (!is_big_endian && header.format != "binary_little_endian")
        throw InputError("{} is not a format of PLY", quote(header.format));
    std::string_view body = bytes.substr(static_cast<std::size_t>(row->data() - bytes.data()));
    body.remove_prefix(std::min(body.find('\n'), body.size() - 1) + 1);
    BinaryCursor cursor(body);
    for (const PlyElement& element : header.elements) {
        for (std::int64_t i = 0; i < element.count; ++i)
            skip_binary_record(cursor, element, is_big_endian);
    }
    // Assimp skips a line feed at the start of the body, as the rest of a CRLF. It must be this
    // one.
    return (header.text + "end_header\r\n").append(body);
}

} // namespace taut::maps
