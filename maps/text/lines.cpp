#include "maps/text/lines.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace taut::maps {
namespace {

constexpr std::string_view blanks = " \t";

} // namespace

std::optional<std::string_view> LineReader::next() {
    while (!rest_.empty()) {
        ++number_;
        line_ = rest_.substr(0, rest_.find_first_of("\r\n"));
        rest_.remove_prefix(line_.size());
        rest_.remove_prefix(std::min<std::size_t>(rest_.size(), rest_.starts_with("\r\n") ? 2 : 1));
        if (!trimmed(line_).empty()) return trimmed(line_);
    }
    return std::nullopt;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view take_word(std::string_view& line) {
    line = trimmed(line);
    const std::string_view word = line.substr(0, line.find_first_of(blanks));
    line = trimmed(line.substr(word.size()));
    return word;
}

std::optional<double> as_number(std::string_view word) {
    // std::from_chars does not accept a leading plus sign.
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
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
