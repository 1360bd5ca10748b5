#include "maps/scenes/query_file.hpp"

#include "maps/parsing/fields.hpp"
#include "maps/scenes/query_columns.hpp"
#include "maps/text/lines.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <span>

namespace taut::maps {
namespace {

// Reads four or six coordinates, and adds `offset` to each.
QueryEnds query_from(std::span<const std::string> fields, double offset) {
    assert(fields.size() == 4 || fields.size() == 6);
    std::array<double, 6> values{};
    for (std::size_t i = 0; i < fields.size(); ++i) {
        if (fields[i].find(',') != std::string::npos) {
            throw InputError("{} has a comma in it; write numbers with a decimal point",
                             quote(fields[i]));
        }
        values[i] = number_for("a coordinate", fields[i]) + offset;
    }
    if (fields.size() == 4) return {{values[0], values[1]}, {values[2], values[3]}};
    return {{values[0], values[1], values[2]}, {values[3], values[4], values[5]}};
}

// A scenario's columns are the bucket, the map, its width and height, the start, the goal and the
// path's length. The map's name may hold spaces, so columns are counted from the end.
QueryEnds scenario_query(std::string_view row) {
    const Fields fields = split_at_blanks(row);
    if (fields.size() < 9) throw InputError("a scenario row has 9 columns, not {}", fields.size());
    // A grid's scenario names cells, and the query runs between their centres. A mesh's scenario
    // names points.
    const bool names_cells = !lower_case(fields[fields.size() - 8]).ends_with(".mesh");
    return query_from(std::span(fields).last(5).first(4), names_cells ? 0.5 : 0);
}

bool has_query_columns(const Fields& fields) { return fields.size() == 4 || fields.size() == 6; }

// A row that starts with # is a comment, unless it is a query whose first cell is a spreadsheet's
// error value, such as #N/A or #DIV/0!. That row must be refused, not silently skipped.
bool is_comment(std::string_view row) {
    if (!row.starts_with('#')) return false;
    const Fields fields = fields_of(row);
    const bool is_error_value =
        fields[0] == "#N/A" || fields[0].ends_with('!') || fields[0].ends_with('?');
    return !is_error_value || !has_query_columns(fields);
}

// Columns whose names are not known are read by position, so refuse a header row that shows them in
// another order. A column's name passes if it has the expected axis letter, or no axis letter at
// all.
void check_header_row(const Fields& names) {
    if (!has_query_columns(names)) return;
    bool is_in_order = true;
    for (std::size_t column = 0; column < names.size(); ++column) {
        const std::string name = lower_case(names[column]);
        const char wanted = "xyz"[column % (names.size() / 2)];
        is_in_order =
            is_in_order && (name.find(wanted) != std::string::npos ||
                            name.find_first_of("xyz", 0, names.size() / 2) == std::string::npos);
    }
    const std::string first = lower_case(names[0]);
    const bool goal_first =
        first.starts_with("to") || first.starts_with("goal") || first.starts_with("end");
    if (goal_first || !is_in_order) {
        throw InputError("the columns must be in the order start x, start y, goal x, goal y, with "
                         "any z after its y; or be named start_x, start_y, goal_x and goal_y");
    }
}

// Whether a row is a header row or a title: it has no number, not even one with a decimal comma at
// its start.
bool is_heading(const Fields& fields) {
    return std::ranges::none_of(
               fields, [](const std::string& field) { return as_number(field).has_value(); }) &&
           !as_number(fields[0].substr(0, fields[0].find(',')));
}

struct QueryFileReader {
    std::vector<QueryEnds> queries{};
    std::optional<QueryColumns> columns{}; // Set if a header row has named them.
    bool is_scenario = false;

    // NumPy and gnuplot write the header row as a comment, and a column of row numbers may be
    // called "#". Any other comment that names the columns has words that are not columns.
    void read_comment(std::string_view row) {
        if (columns || !queries.empty()) return;
        const bool is_column = row.find_first_of(",;\t") == 1;
        const auto named = QueryColumns::named_in(is_column ? row : row.substr(1));
        if (named && (is_column || !named->has_others())) columns = named;
    }

    // Returns whether a row above the first query is a heading of any sort.
    bool read_heading(std::string_view row, const Fields& fields) {
        if (lower_case(fields[0]) == "version") {
            is_scenario = true;
        } else if (const auto named = QueryColumns::named_in(row)) {
            columns = named;
        } else if (!is_heading(fields)) {
            return false;
        } else if (!columns) {
            check_header_row(fields);
        }
        return true;
    }

    void read_row(std::string_view untrimmed_row) {
        const std::string_view row = trimmed(untrimmed_row);
        if (is_comment(row)) return read_comment(row);
        if (is_scenario) return queries.push_back(scenario_query(row));
        const Fields fields = columns ? columns->fields_in(untrimmed_row) : fields_of(row);
        if (fields.empty() || (queries.empty() && read_heading(untrimmed_row, fields))) return;
        if (columns) return queries.push_back(query_from(columns->coordinates_in(fields), 0));
        if (!has_query_columns(fields) ||
            (!queries.empty() && queries[0].from.z.has_value() != (fields.size() == 6)))
            throw InputError("a row is 4 numbers (start x, start y, goal x, goal y), or every row "
                             "is 6 with z, not {}: {}. Other columns need a header row that names "
                             "start_x, start_y, goal_x and goal_y",
                             fields.size(), quote(row));
        queries.push_back(query_from(fields, 0));
    }
};

} // namespace

std::vector<QueryEnds> parse_query_file(std::string_view text) {
    LineReader lines(text);
    QueryFileReader reader;
    lines.with_line_numbers([&] {
        while (lines.next()) reader.read_row(lines.untrimmed());
    });
    if (reader.queries.empty()) throw InputError("there are no queries in it");
    return std::move(reader.queries);
}

std::optional<Position> as_position(std::string_view text) {
    const Fields fields = split_at_commas(text);
    const auto is_number = [](const std::string& field) { return as_number(field).has_value(); };
    if ((fields.size() != 2 && fields.size() != 3) || !std::ranges::all_of(fields, is_number))
        return std::nullopt;
    return Position{number_for("x", fields[0]), number_for("y", fields[1]),
                    fields.size() == 3 ? as_number(fields[2]) : std::nullopt};
}

} // namespace taut::maps
