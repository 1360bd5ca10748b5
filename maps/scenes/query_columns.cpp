#include "maps/scenes/query_columns.hpp"

#include "maps/parsing/names.hpp"
#include "maps/text/lines.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace taut::maps {
namespace {

// A label's rank orders the two ends: the start has the lower. A number is its own rank, so that
// both "x0, x1" and "x1, x2" work. A bare axis is whichever end the other label leaves.
constexpr int start_rank = -1;
constexpr int bare_rank = 0;
constexpr int goal_rank = 10;

std::optional<int> rank_of_label(std::string_view label) {
    constexpr std::array starts{"start", "from",  "source", "src", "origin",
                                "orig",  "begin", "s",      "a",   "o"};
    constexpr std::array goals{"goal", "to",     "end", "target", "destination", "dest", "dst",
                               "stop", "finish", "g",   "e",      "t",           "b",    "d"};
    if (label.empty()) return bare_rank;
    if (std::ranges::count(starts, label) > 0) return start_rank;
    if (std::ranges::count(goals, label) > 0) return goal_rank;
    if (label == "0" || label == "1" || label == "2") return label[0] - '0';
    return std::nullopt;
}

struct CoordinateName {
    int rank = 0;
    std::size_t axis = 0;
};

std::optional<CoordinateName> as_coordinate_name(std::string_view name) {
    constexpr std::array fillers{"pos", "position", "point", "coord", "coordinate", "m", "px"};
    constexpr std::string_view axes = "xyz";
    std::string letters;
    // Brackets hold a unit, as in "start x (cm)".
    for (const std::string& word : words_of(name.substr(0, name.find_first_of("([")))) {
        if (std::ranges::count(fillers, word) == 0) letters += word;
    }
    if (letters.empty()) return std::nullopt;
    const bool is_axis_last = axes.find(letters.back()) != std::string_view::npos;
    const std::size_t axis = axes.find(is_axis_last ? letters.back() : letters.front());
    const auto rank = rank_of_label(letters.substr(is_axis_last ? 0 : 1, letters.size() - 1));
    if (axis == std::string_view::npos || !rank) return std::nullopt;
    return CoordinateName{*rank, axis};
}

// For each axis, the columns that name it under one label.
using EndColumns = std::array<std::vector<std::size_t>, 3>;

// The ends that have both an x and a y, from start to goal.
std::vector<EndColumns> ends_named_in(const Fields& names) {
    std::map<int, EndColumns> by_rank;
    for (std::size_t column = 0; column < names.size(); ++column) {
        if (const auto name = as_coordinate_name(names[column]))
            by_rank[name->rank][name->axis].push_back(column);
    }
    std::erase_if(by_rank,
                  [](const auto& end) { return end.second[0].empty() || end.second[1].empty(); });
    if (by_rank.contains(start_rank) && by_rank.contains(goal_rank))
        return {by_rank[start_rank], by_rank[goal_rank]};
    std::vector<EndColumns> ends;
    ends.reserve(by_rank.size());
    for (auto& [rank, end] : by_rank) ends.push_back(std::move(end));
    return ends;
}

// Lists the columns of the start and then of the goal.
std::vector<std::size_t> coordinate_columns(const std::vector<EndColumns>& ends,
                                            const Fields& names) {
    if (ends.size() > 2)
        throw InputError("the header row names more than two positions; call the ends' columns "
                         "start_x, start_y, goal_x and goal_y");
    if (ends[0][2].empty() != ends[1][2].empty())
        throw InputError("the header row names a z for only one of the start and the goal");
    std::vector<std::size_t> columns;
    for (const EndColumns& end : ends) {
        for (const std::vector<std::size_t>& axis : end) {
            if (axis.size() > 1)
                throw InputError("the columns {} and {} name the same coordinate",
                                 quote(names[axis[0]]), quote(names[axis[1]]));
            columns.insert(columns.end(), axis.begin(), axis.end());
        }
    }
    return columns;
}

} // namespace

std::optional<QueryColumns> QueryColumns::named_in(std::string_view header_row) {
    for (const char separator : {';', '\t', ',', ' '}) {
        const Fields names = split_at(header_row, separator);
        const std::vector<EndColumns> ends = ends_named_in(names);
        if (ends.size() < 2) continue;
        QueryColumns columns;
        columns.coordinates_ = coordinate_columns(ends, names);
        columns.count_ = names.size();
        columns.separator_ = separator;
        return columns;
    }
    return std::nullopt;
}

Fields QueryColumns::fields_in(std::string_view row) const {
    // Other columns may hold any text, so only a row of plain numbers can show its own separator.
    return has_others() ? split_at(row, separator_) : fields_of(trimmed(row));
}

Fields QueryColumns::coordinates_in(const Fields& fields) const {
    // Empty cells at a row's end are dropped, so a row may be short. But blanks cannot show which
    // cell is the empty one.
    const std::size_t needed = separator_ == ' ' ? count_ : std::ranges::max(coordinates_) + 1;
    if (fields.size() < needed || fields.size() > count_)
        throw InputError("the row has {} columns, but the header row has {}", fields.size(),
                         count_);
    Fields picked;
    for (const std::size_t column : coordinates_) picked.push_back(fields[column]);
    return picked;
}

} // namespace taut::maps
