#include "maps/text/lines.hpp"

#include <algorithm>
#include <cmath>
#include <fast_float/fast_float.h>

namespace taut::maps {
namespace {

constexpr auto is_blank = [](char letter) { return letter == ' ' || letter == '\t'; };
constexpr auto is_line_end = [](char letter) { return letter == '\r' || letter == '\n'; };

// The text before the first letter that passes a test. `find_first_of` would do, but it calls
// `memchr` for every letter, which was a large part of reading a model.
std::string_view text_before(std::string_view text, auto test) {
    return {text.begin(), std::ranges::find_if(text, test)};
}

} // namespace

std::optional<std::string_view> LineReader::next() {
    while (!rest_.empty()) {
        ++number_;
        line_ = text_before(rest_, is_line_end);
        rest_.remove_prefix(line_.size());
        rest_.remove_prefix(std::min<std::size_t>(rest_.size(), rest_.starts_with("\r\n") ? 2 : 1));
        if (!trimmed(line_).empty()) return trimmed(line_);
    }
    return std::nullopt;
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::string_view take_word(std::string_view& line) {
    line = trimmed(line);
    const std::string_view word = text_before(line, is_blank);
    line = trimmed(line.substr(word.size()));
    return word;
}

std::optional<double> as_number(std::string_view word) {
    // libc++ has no std::from_chars for doubles. Like that, this takes no leading plus sign.
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    double value = 0;
    const auto [end, error] = fast_float::from_chars(word.data(), word.data() + word.size(), value);
    const bool whole_word = error == std::errc{} && end == word.data() + word.size();
    return whole_word && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

double number_for(std::string_view what, std::string_view word) {
    if (const auto value = as_number(word)) return *value;
    throw InputError("{} must be a number, not {}", what, quote(word));
}

std::int64_t integer_for(std::string_view what, std::string_view word, std::int64_t min,
                         std::int64_t max) {
    const double value = number_for(what, word);
    if (value != std::floor(value) || value < static_cast<double>(min) ||
        value > static_cast<double>(max)) {
        throw InputError("{} must be a whole number from {} to the limit of {}, not {}", what, min,
                         max, quote(word));
    }
    return static_cast<std::int64_t>(value);
}

} // namespace taut::maps
