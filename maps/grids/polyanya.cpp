// The file holds the word "mesh", the version, the numbers of vertices and faces, then the
// vertices, then the faces. A face is its number of vertices, their indices, and a neighbour for
// each side.
//
// Version 2 counts from 0, and a neighbour of -1 is a wall. Each vertex also lists the faces round
// it, and every face is walkable. Version 3 counts from 1, and a neighbour of 0 or less is a wall.
// Each face starts with a flag that says whether it is walkable.

#include "maps/grids/polyanya.hpp"

#include "maps/text/lines.hpp"

#include <algorithm>
#include <set>

namespace taut::maps {
namespace {

// Reads the file as a stream of words, since line ends mean nothing in this format. `what` names
// the expected value in an error.
struct WordReader {
    LineReader lines;
    std::string_view line{}; // What is left of the current line.

    bool at_end() {
        if (line.empty()) line = lines.next().value_or("");
        return line.empty();
    }

    std::string_view next(std::string_view what) {
        if (at_end()) throw InputError("the file ends where {} should be", what);
        return take_word(line);
    }

    std::int64_t integer(std::string_view what, std::int64_t min, std::int64_t max) {
        return integer_for(what, next(what), min, max);
    }

    double coordinate() {
        return checked_coordinate(number_for("a coordinate", next("a coordinate")));
    }
};

struct PolyanyaHeader {
    bool is_version_2 = false;
    std::int64_t vertices = 0;
    std::int64_t faces = 0;
};

// A side of a face, as two vertex indices in the order that the face lists them.
using DirectedSide = std::pair<std::size_t, std::size_t>;

struct WalkableFaces {
    std::vector<Polygon> floors;
    std::vector<DirectedSide> sides; // Every side of every walkable face.
    std::vector<DirectedSide> walls; // The sides that cannot be crossed.
};

PolyanyaHeader read_header(WordReader& words) {
    if (lower_case(words.next("the word \"mesh\"")) != "mesh") {
        throw InputError("a Polyanya mesh starts with the word \"mesh\"");
    }
    const std::string_view word = words.next("the version");
    const double version = as_number(word).value_or(0);
    if (version != 2 && version != 3)
        throw InputError(
            "the version is {}, and only versions 2 and 3 of Polyanya's format are read",
            quote(word));
    constexpr auto max_count = static_cast<std::int64_t>(limits::vertices);
    return {version == 2, words.integer("the number of vertices", 3, max_count),
            words.integer("the number of faces", 1, max_count)};
}

Position read_vertex(WordReader& words, const PolyanyaHeader& header) {
    const Position position{words.coordinate(), words.coordinate()};
    if (header.is_version_2) {
        auto face_count = words.integer("the number of faces at a vertex", 0, 2 * header.faces);
        while (face_count-- > 0) words.integer("a face's index", -1, header.faces - 1);
    }
    return position;
}

void read_face(WordReader& words, const PolyanyaHeader& header,
               const std::vector<Position>& vertices, WalkableFaces& faces) {
    const bool walkable = header.is_version_2 || words.integer("the walkable flag", 0, 1) == 1;
    const auto count = words.integer("the number of a face's vertices", 3, header.vertices);
    const std::int64_t first_index = header.is_version_2 ? 0 : 1;
    std::vector<std::size_t> corners;
    for (std::int64_t i = 0; i < count; ++i) {
        const auto index =
            words.integer("a vertex's index", first_index, header.vertices - 1 + first_index);
        corners.push_back(static_cast<std::size_t>(index - first_index));
    }
    Ring ring;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const auto neighbour =
            words.integer("a neighbour's index", header.is_version_2 ? -1 : -header.faces,
                          header.faces - 1 + first_index);
        if (!walkable) continue;
        ring.push_back(vertices[corners[i]]);
        // Neighbour i lies across the side that ends at corner i.
        faces.sides.emplace_back(corners[(i + corners.size() - 1) % corners.size()], corners[i]);
        if (neighbour < first_index) faces.walls.push_back(faces.sides.back());
    }
    if (walkable) faces.floors.push_back({std::move(ring)});
    check_vertex_count(faces.sides.size());
}

// A wall with ground on both sides would vanish when the floors unite, so it is kept as a line
// obstacle. Such a wall is one whose reverse is also a side of a walkable face.
Obstacle thin_walls(WalkableFaces& faces, const std::vector<Position>& vertices) {
    std::ranges::sort(faces.sides);
    std::set<DirectedSide> shared;
    for (const auto& [from, to] : faces.walls) {
        if (std::ranges::binary_search(faces.sides, DirectedSide{to, from}))
            shared.insert(std::minmax(from, to));
    }
    Obstacle walls;
    for (const auto& [from, to] : shared) walls.lines.push_back({vertices[from], vertices[to]});
    return walls;
}

} // namespace

Level parse_polyanya(std::string_view text) {
    WordReader words{LineReader(text)};
    std::vector<Position> vertices;
    WalkableFaces faces;
    words.lines.with_line_numbers([&] {
        const PolyanyaHeader header = read_header(words);
        while (std::ssize(vertices) < header.vertices)
            vertices.push_back(read_vertex(words, header));
        for (std::int64_t i = 0; i < header.faces; ++i) read_face(words, header, vertices, faces);
        if (!words.at_end())
            throw InputError("there is more after the last of {} faces", header.faces);
    });
    if (faces.floors.empty()) throw InputError("no face is walkable");
    Obstacle walls = thin_walls(faces, vertices);
    Level level{std::move(faces.floors), {}};
    if (!walls.lines.empty()) level.obstacles.push_back(std::move(walls));
    return level;
}

} // namespace taut::maps
