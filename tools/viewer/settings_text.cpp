// The text is edited at the source positions that toml++ records. A value written after its key is
// replaced where it stands. A value spread over headings or dotted keys has its lines deleted, and
// is then added as a new "key = value" line, as is a key that the file does not have yet.

#include "tools/viewer/settings_text.hpp"

#include "bake/settings/write_toml.hpp"
#include "maps/text/toml.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <set>

namespace taut::view {
namespace {

// Converts a toml++ position to a byte offset. Lines and columns count from 1, and a column counts
// UTF-8 characters, not bytes.
std::size_t offset_of(const std::string& text, toml::source_position position) {
    std::size_t at = 0;
    for (std::uint32_t line = 1; line < position.line; ++line)
        at = std::min(text.find('\n', at), text.size() - 1) + 1;
    const auto is_continuation_byte = [&] {
        return at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80;
    };
    for (std::uint32_t column = 1; column < position.column && at < text.size(); ++column) {
        ++at;
        while (is_continuation_byte()) ++at;
    }
    return at;
}

// Returns whether a value is written in one piece after its key. The alternative is a table, or a
// list of tables, that is spread over headings or dotted keys.
bool is_inline_value(const toml::node& node) {
    if (node.is_array_of_tables()) return node.as_array()->front().as_table()->is_inline();
    return !node.is_table() || node.as_table()->is_inline();
}

// Line numbers in descending order, so that erasing one line does not renumber those still to be
// erased.
using LineNumbers = std::set<std::uint32_t, std::greater<>>;

// Adds every line that holds part of a value, including its headings.
void collect_lines(LineNumbers& lines, const toml::node& node) {
    if (is_inline_value(node)) {
        for (std::uint32_t line = node.source().begin.line; line <= node.source().end.line; ++line)
            lines.insert(line);
    } else if (node.is_table()) {
        lines.insert(node.source().begin.line);
        for (const auto& entry : *node.as_table()) collect_lines(lines, entry.second);
    } else {
        for (const toml::node& item : *node.as_array()) collect_lines(lines, item);
    }
}

const toml::node& table_for(const toml::table& root, const std::string& profile) {
    if (profile.empty()) return root;
    return maps::TomlReader(maps::TomlReader(root).need("profiles"))
        .need(maps::lower_case(profile));
}

// Returns the comments in some TOML, each on a line of its own. The text must start outside any
// string, so that a '#' within quotes can be told from a comment.
std::string extract_comments(std::string_view text, const std::string& line_end) {
    std::string comments;
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (quote != 0) {
            if (text[at] == quote) quote = 0;
            if (text[at] == '\\' && quote == '"') ++at;
        } else if (text[at] == '"' || text[at] == '\'') {
            quote = text[at];
        } else if (text[at] == '#') {
            const std::string_view comment = text.substr(at, text.find_first_of("\r\n", at) - at);
            comments += fmt::format("{}{}", comment, line_end);
            at += comment.size();
        }
    }
    return comments;
}

// Returns the offset at which to insert a top-level key. That is after the file's opening comment
// if a blank line or the end of the file follows it, and otherwise at the very start.
std::size_t top_level_insert_offset(const std::string& text) {
    std::size_t at = 0;
    while (at < text.size() && text[at] == '#') at = text.find('\n', at) + 1;
    if (at == text.size()) return at;
    return text[at] == '\r' || text[at] == '\n' ? text.find('\n', at) + 1 : 0;
}

// Inserts whole lines at the start of a profile's table, adding a heading for the profile if it has
// none.
std::string insert_lines(std::string text, const std::string& profile, const std::string& lines,
                         const std::string& line_end) {
    if (profile.empty()) return text.insert(top_level_insert_offset(text), lines);
    const toml::table root = maps::parse_toml(text);
    if (maps::TomlReader(root).find("profiles") != nullptr &&
        maps::TomlReader(maps::TomlReader(root).need("profiles")).find(maps::lower_case(profile)) !=
            nullptr) {
        const std::size_t start = offset_of(text, table_for(root, profile).source().begin);
        const std::size_t end = text.find('\n', start) + 1;
        if (text[start] != '[')
            throw maps::InputError("the profile {} needs a heading of its own to be changed",
                                   maps::quote(profile));
        // The heading may be that of a sub-table, such as [profiles.a.costs]. Parsed alone, only
        // the profile's own heading gives an empty table.
        if (table_for(maps::parse_toml(text.substr(start, end - start)), profile)
                .as_table()
                ->empty())
            return text.insert(end, lines);
        return text.insert(
            start, fmt::format("[profiles.{}]{}{}", bake::toml_string(profile), line_end, lines));
    }
    return text + fmt::format("[profiles.{}]{}{}", bake::toml_string(profile), line_end, lines);
}

} // namespace

std::string with_setting(std::string text, const std::string& profile, const std::string& key,
                         const std::string& value) {
    const std::string line_end = text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
    if (!text.empty() && !text.ends_with('\n')) text += line_end;
    const std::string written = boost::replace_all_copy(value, "\n", line_end);
    const toml::table root = maps::parse_toml(text);
    const toml::node* const old = maps::TomlReader(table_for(root, profile)).find(key);
    if (old != nullptr && is_inline_value(*old)) {
        const std::size_t first = offset_of(text, old->source().begin);
        const std::size_t size = offset_of(text, old->source().end) - first;
        const std::string comments = extract_comments(text.substr(first, size), line_end);
        return text.replace(first, size, written)
            .insert(offset_of(text, {old->source().begin.line, 1}), comments);
    }
    LineNumbers lines;
    if (old != nullptr) collect_lines(lines, *old);
    std::string removed;
    for (const std::uint32_t line : lines) {
        const std::size_t first = offset_of(text, {line, 1});
        const std::size_t size = text.find('\n', first) + 1 - first;
        removed.insert(0, text, first, size);
        text.erase(first, size);
    }
    return insert_lines(
        text, profile,
        fmt::format("{}{} = {}{}", extract_comments(removed, line_end), key, written, line_end),
        line_end);
}

} // namespace taut::view
