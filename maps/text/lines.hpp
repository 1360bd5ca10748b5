#pragma once

// Reads plain text line by line and word by word, and converts words to numbers. The readers of
// grids, Polyanya meshes, OBJ files, query files and traces are built on this. Numbers are read the
// same way in every locale.

#include "maps/level/limits.hpp"

#include <cstdint>
#include <optional>
#include <string_view>

namespace taut::maps {

// Steps through the lines of a text that it does not own, and skips the blank ones. Lines may end
// in LF, CR or CRLF.
class LineReader {
public:
    explicit LineReader(std::string_view text) : rest_(text) {}

    // Returns the next line, trimmed, or nothing at the end of the text.
    std::optional<std::string_view> next();

    // The line that `next` last returned, with the blanks at its ends. Those may be separators.
    [[nodiscard]] std::string_view untrimmed() const { return line_; }

    // Runs `action`, and puts the current line's number in front of any InputError that it throws.
    template <class Action> auto with_line_numbers(Action action) {
        try {
            return action();
        } catch (const InputError& error) {
            throw InputError("line {}: {}", number_, error.what());
        }
    }

private:
    std::string_view rest_;
    std::string_view line_;
    std::size_t number_ = 0;
};

// Drops spaces and tabs from both ends.
std::string_view trimmed(std::string_view text);

// Removes the first word from `line` and returns it. The result is empty if no word is left.
std::string_view take_word(std::string_view& line);

// Returns nothing unless the whole word is a finite number.
std::optional<double> as_number(std::string_view word);

// These two throw InputError for a word that is not a valid number. `what` names the value in the
// message, such as "the width". The range includes both of its ends.
double number_for(std::string_view what, std::string_view word);
std::int64_t integer_for(std::string_view what, std::string_view word, std::int64_t min,
                         std::int64_t max);

} // namespace taut::maps
