#pragma once

// How the readers, the baker and the tools report bad input. The code that finds a fault throws
// `InputError` with the cause. Each caller on the way out adds its part of the location, so that
// the user sees, for example, "keep.geojson: feature 2: a node must be a point".

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace taut::maps {

// A fault in the user's input, as opposed to a bug. The constructor takes a format string.
class InputError : public std::runtime_error {
public:
    template <class... Values>
    explicit InputError(fmt::format_string<Values...> message, Values&&... values)
        : std::runtime_error(fmt::format(message, std::forward<Values>(values)...)) {}
};

// Runs `action` and returns its result. If it throws an InputError, the error is thrown again with
// `source_location` in front of its message, unless that is empty.
template <class Action> auto with_error_context(std::string_view source_location, Action action) {
    try {
        return action();
    } catch (const InputError& error) {
        if (source_location.empty()) throw;
        throw InputError("{}: {}", source_location, error.what());
    }
}

// Puts the user's text in quotes for a message, escaped and cut short so that it is safe to print.
std::string quote(std::string_view text);

// A message that says that there is no `kind` called `name`, and lists the `known` names.
std::string unknown_name_message(std::string_view kind, std::string_view name,
                                 const std::vector<std::string>& known);

std::string lower_case(std::string_view text);

} // namespace taut::maps
