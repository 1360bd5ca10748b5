#include "bake/view/settings_text.hpp"

#include "maps/lines.hpp"
#include "maps/toml.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <set>

namespace taut::view {
namespace {

// Lines and columns count from 1, and a column is a character, not a byte.
std::size_t offset_of(const std::string& text, toml::source_position position) {
    std::size_t at = 0;
    for (std::uint32_t line = 1; line < position.line; ++line)
        at = std::min(text.find('\n', at), text.size() - 1) + 1;
    const auto continues = [&] {
        return at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80;
    };
    for (std::uint32_t column = 1; column < position.column && at < text.size(); ++column) {
        ++at;
        while (continues()) ++at;
    }
    return at;
}

// As against a table or a list of them that is spread over headings or dotted keys.
bool is_one_value(const toml::node& node) {
    if (node.is_array_of_tables()) return node.as_array()->front().as_table()->is_inline();
    return !node.is_table() || node.as_table()->is_inline();
}

void add_lines_of(std::set<std::uint32_t>& lines, const toml::node& node) {
    if (is_one_value(node)) {
        for (std::uint32_t line = node.source().begin.line; line <= node.source().end.line; ++line)
            lines.insert(line);
    } else if (node.is_table()) {
        lines.insert(node.source().begin.line);
        for (const auto& entry : *node.as_table()) add_lines_of(lines, entry.second);
    } else {
        for (const toml::node& item : *node.as_array()) add_lines_of(lines, item);
    }
}

const toml::node& table_for(const toml::table& root, const std::string& profile) {
    if (profile.empty()) return root;
    return maps::Entries(maps::Entries(root).need("profiles")).need(maps::lower_case(profile));
}

// Under a profile's heading, or else under any comment that opens the file.
std::size_t place_for_a_key(const std::string& text, const std::string& profile) {
    std::size_t at = 0;
    if (profile.empty()) {
        while (at < text.size() && text[at] == '#') at = text.find('\n', at) + 1;
        return at;
    }
    const toml::table root = maps::parse_toml(text);
    const toml::source_position heading = table_for(root, profile).source().begin;
    at = offset_of(text, heading);
    if (text[at] != '[')
        throw maps::InputError("the profile {} needs a heading of its own to be changed",
                               maps::quote(profile));
    return text.find('\n', at) + 1;
}

} // namespace

std::string with_setting(std::string text, const std::string& profile, const std::string& key,
                         const std::string& value) {
    const std::string line_end = text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
    if (!text.empty() && !text.ends_with('\n')) text += line_end;
    const std::string written = boost::replace_all_copy(value, "\n", line_end);
    const toml::table root = maps::parse_toml(text);
    const toml::node* const old = maps::Entries(table_for(root, profile)).find(key);
    if (old != nullptr && is_one_value(*old)) {
        const std::size_t first = offset_of(text, old->source().begin);
        return text.replace(first, offset_of(text, old->source().end) - first, written);
    }
    std::set<std::uint32_t> lines;
    if (old != nullptr) add_lines_of(lines, *old);
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
        const std::size_t first = offset_of(text, {*line, 1});
        text.erase(first, text.find('\n', first) + 1 - first);
    }
    return text.insert(place_for_a_key(text, profile),
                       fmt::format("{} = {}{}", key, written, line_end));
}

} // namespace taut::view
