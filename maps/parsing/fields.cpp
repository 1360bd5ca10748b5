#include "maps/parsing/fields.hpp"

#include "maps/text/lines.hpp"

#include <boost/tokenizer.hpp>

#include <algorithm>

namespace taut::maps {
namespace {

// Splitting stops here, so that a huge line costs little. No valid row has this many fields.
constexpr std::size_t max_fields = 1024;

Fields split(std::string_view row, const std::string& separators,
             boost::empty_token_policy empties) {
    using Separator = boost::escaped_list_separator<char>;
    const boost::tokenizer<Separator, std::string_view::const_iterator> tokens(
        row, Separator("", separators, "\""));
    Fields fields;
    for (auto token = tokens.begin(); token != tokens.end() && fields.size() < max_fields;
         ++token) {
        const std::string_view field = trimmed(*token);
        if (!field.empty() || empties == boost::keep_empty_tokens) fields.emplace_back(field);
    }
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
    return fields;
}

} // namespace

Fields split_at_commas(std::string_view row) { return split(row, ",", boost::keep_empty_tokens); }

Fields split_at_blanks(std::string_view row) { return split(row, " \t", boost::drop_empty_tokens); }

Fields split_at(std::string_view row, char separator) {
    return separator == ' ' ? split_at_blanks(row)
                            : split(row, {separator}, boost::keep_empty_tokens);
}

Fields fields_of(std::string_view row) {
    if (row.find(';') != std::string_view::npos) return split(row, ";", boost::keep_empty_tokens);
    Fields by_commas = split_at_commas(row);
    const auto is_one_word = [](const std::string& field) {
        return field.find_first_of(" \t") == std::string::npos;
    };
    const auto is_number = [](const std::string& field) { return as_number(field).has_value(); };
    // Commas are the separator if they leave one word in each field, or if this is a header row,
    // whose column names may have blanks in them.
    const bool is_header_row = by_commas.size() > 1 && std::ranges::none_of(by_commas, is_number);
    if (is_header_row || std::ranges::all_of(by_commas, is_one_word)) return by_commas;
    const Fields by_blanks = split_at_blanks(row);
    // "1,2 3,4" is two positions, written as the command line takes them, so split it at both.
    return by_blanks.size() == 2 ? split(row, " \t,", boost::drop_empty_tokens) : by_blanks;
}

} // namespace taut::maps
