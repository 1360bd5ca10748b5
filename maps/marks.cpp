#include "maps/marks.hpp"

#include "maps/input.hpp"
#include "maps/lines.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>

namespace taut::maps {

void append(Marks& marks, const Marks& more) {
    const auto add = [](auto& list, const auto& others) {
        list.insert(list.end(), others.begin(), others.end());
    };
    add(marks.regions, more.regions);
    add(marks.doors, more.doors);
    add(marks.links, more.links);
    add(marks.nodes, more.nodes);
    add(marks.paints, more.paints);
}

double rate_from(std::string_view text) {
    const std::string word = lower_case(text);
    if (word == "impassable" || word == "inf") return std::numeric_limits<double>::infinity();
    const auto rate = as_number(text);
    if (!rate || *rate < 1e-6 || *rate > 1e6)
        throw InputError("a rate must be from 1e-6 to 1e6, or impassable, not {}", quote(text));
    return *rate;
}

std::string checked_name(std::string name) {
    if (name.size() > limits::name_bytes)
        throw InputError("the name {} is longer than the limit of {} bytes", quote(name),
                         limits::name_bytes);
    if (std::ranges::any_of(name, [](unsigned char letter) { return letter < 0x20; }))
        throw InputError("the name {} has a control character", quote(name));
    try {
        static_cast<void>(nlohmann::json(name).dump());
    } catch (const nlohmann::json::type_error&) {
        throw InputError("the name {} is not UTF-8", quote(name));
    }
    return name;
}

} // namespace taut::maps
