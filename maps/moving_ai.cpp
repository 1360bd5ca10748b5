#include "maps/formats.hpp"
#include "maps/lines.hpp"

#include <map>

namespace taut::maps {
namespace {

struct Size {
    std::size_t width = 0;
    std::size_t height = 0;
};

Size read_header(Lines& lines) {
    Size size;
    while (auto line = lines.next()) {
        const std::string_view word = take_word(*line);
        const std::string key = lower_case(word);
        if (key == "map") {
            if (size.width == 0 || size.height == 0) {
                throw InputError("the width and the height must come before \"map\"");
            }
            return size;
        }
        if (key == "width" || key == "height") {
            (key == "width" ? size.width : size.height) =
                static_cast<std::size_t>(integer_for("the " + key, *line, 1, limits::grid_side));
        } else if (key != "type") {
            throw InputError("expected type, height, width or map, not {}", quote(word));
        }
    }
    throw InputError("the file ends before the line \"map\"");
}

bool is_ground(std::string_view row, std::size_t x) {
    if (std::string_view(".GSgs").find(row[x]) != std::string_view::npos) return true;
    if (std::string_view("@OTWotw").find(row[x]) != std::string_view::npos) return false;
    throw InputError("column {}: {} is not one of the cells . G S @ O T W", x + 1,
                     quote(row.substr(x, 1)));
}

bool is_swamp(std::string_view row, std::size_t x) { return row[x] == 'S' || row[x] == 's'; }

// From each run's first and last edge to the rectangle that it became.
using Runs = std::map<std::pair<std::size_t, std::size_t>, std::size_t>;

// Each run of such cells is a rectangle, or one more row of an equal run's rectangle just above.
Runs add_row(std::vector<Polygon>& rectangles, decltype(is_ground) counts, std::string_view row,
             double y, const Runs& above) {
    Runs runs;
    for (std::size_t x = 0; x < row.size(); ++x) {
        const std::size_t first = x;
        while (x < row.size() && counts(row, x)) ++x;
        if (x == first) continue;
        if (const auto same = above.find({first, x}); same != above.end()) {
            Ring& ring = rectangles[same->second][0];
            ring[2].y = ring[3].y = y + 1;
            runs.insert(*same);
        } else {
            runs[{first, x}] = rectangles.size();
            rectangles.push_back(
                rectangle({static_cast<double>(first), y}, {static_cast<double>(x), y + 1}));
        }
    }
    check_vertex_count(4 * rectangles.size());
    return runs;
}

} // namespace

Level parse_moving_ai(std::string_view text) {
    Lines lines(text);
    Level level;
    std::vector<Polygon> swamp;
    lines.numbering([&] {
        const Size size = read_header(lines);
        Runs runs;
        Runs swamp_runs;
        for (std::size_t y = 0; y < size.height; ++y) {
            const auto row = lines.next();
            if (!row)
                throw InputError("the file ends after {} rows, but the height is {}", y,
                                 size.height);
            if (row->size() != size.width) {
                throw InputError("the row has {} cells, but the width is {}", row->size(),
                                 size.width);
            }
            runs = add_row(level.floors, is_ground, *row, static_cast<double>(y), runs);
            swamp_runs = add_row(swamp, is_swamp, *row, static_cast<double>(y), swamp_runs);
        }
        if (lines.next())
            throw InputError("there are more rows than the height of {}", size.height);
    });
    if (level.floors.empty()) throw InputError("no cell is ground");
    if (!swamp.empty()) level.marks.paints.push_back({"swamp", std::move(swamp)});
    return level;
}

} // namespace taut::maps
