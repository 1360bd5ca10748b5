#include "maps/grids/moving_ai.hpp"

#include "maps/grids/cells.hpp"
#include "maps/text/lines.hpp"

#include <algorithm>

namespace taut::maps {
namespace {

struct MovingAiHeader {
    std::size_t width = 0;
    std::size_t height = 0;
};

// Reads up to and including the line "map". The "type" line is ignored.
MovingAiHeader read_header(LineReader& lines) {
    MovingAiHeader size;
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
            throw InputError("a Moving AI grid's header has type, height, width and map, not {}",
                             quote(word));
        }
    }
    throw InputError("the file ends before the line \"map\"");
}

} // namespace

Level parse_moving_ai(std::string_view text) {
    LineReader lines(text);
    std::vector<std::string_view> rows;
    lines.with_line_numbers([&] {
        const MovingAiHeader size = read_header(lines);
        for (std::size_t y = 0; y < size.height; ++y) {
            const auto row = lines.next();
            if (!row)
                throw InputError("the file ends after {} rows, but the height is {}", y,
                                 size.height);
            if (row->size() != size.width) {
                throw InputError("the row has {} cells, but the width is {}", row->size(),
                                 size.width);
            }
            if (const std::size_t x = row->find_first_not_of(".GSgs@OTWotw");
                x != std::string_view::npos)
                throw InputError("column {}: {} is not one of the cells . G S @ O T W", x + 1,
                                 quote(row->substr(x, 1)));
            rows.push_back(*row);
        }
        if (lines.next())
            throw InputError("there are more rows than the height of {}", size.height);
    });
    const auto cells_of = [&](std::string_view letters) {
        return rectangles_where(rows[0].size(), rows.size(), [&](std::size_t x, std::size_t y) {
            return std::ranges::count(letters, rows[y][x]) > 0;
        });
    };
    Level level{cells_of(".GSgs")};
    level.is_y_down = true;
    std::vector<Polygon> swamp = cells_of("Ss");
    if (level.floors.empty()) throw InputError("no cell is ground");
    if (!swamp.empty()) level.marks.paints.push_back({"swamp", std::move(swamp)});
    return level;
}

} // namespace taut::maps
