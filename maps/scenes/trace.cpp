#include "maps/scenes/trace.hpp"

#include "maps/parsing/fields.hpp"
#include "maps/text/lines.hpp"

#include <fmt/format.h>

#include <map>

namespace taut::maps {

std::vector<Line> parse_trace(std::string_view text) {
    constexpr std::int64_t max_agent_number = 1'000'000'000;
    LineReader lines(text);
    std::map<std::int64_t, Line> by_agent;
    lines.with_line_numbers([&] {
        const Fields names = fields_of(lines.next().value_or(""));
        const std::string header_row = lower_case(fmt::to_string(fmt::join(names, ",")));
        const bool has_z = names.size() == 5 && header_row == fmt::format("{},z", trace_header);
        if (!has_z && (names.size() != 4 || header_row != trace_header)) {
            throw InputError("a trace starts with the heading {0} or {0},z", trace_header);
        }
        while (const auto row = lines.next()) {
            const Fields fields = fields_of(*row);
            if (fields.empty()) continue;
            if (fields.size() != names.size())
                throw InputError("the row has {} columns, not {}", fields.size(), names.size());
            by_agent[integer_for("the agent", fields[1], 0, max_agent_number)].push_back(
                {checked_coordinate(number_for("x", fields[2])),
                 checked_coordinate(number_for("y", fields[3])),
                 has_z ? std::optional(checked_coordinate(number_for("z", fields[4])))
                       : std::nullopt});
        }
    });
    std::vector<Line> trails;
    trails.reserve(by_agent.size());
    for (auto& [agent, trail] : by_agent) trails.push_back(std::move(trail));
    return trails;
}

} // namespace taut::maps
