#include "maps/text/toml.hpp"

#include "maps/text/lines.hpp"

#include <algorithm>
#include <cmath>

namespace taut::maps {

toml::table parse_toml(std::string_view text) {
    // toml++ recurses once for each part of a dotted key, so very many could overflow the stack.
    if (text.size() > limits::toml_bytes || std::ranges::count(text, '.') > limits::toml_dots)
        throw InputError("the TOML is past the limit of {} KiB, or of {} full stops",
                         limits::toml_bytes >> 10, limits::toml_dots);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw InputError("line {}: bad TOML: {}", error.source().begin.line, error.description());
    }
}

double number_for(std::string_view what, const toml::node& node, double min, double max) {
    if (!node.is_number()) throw InputError("{} must be a number, with no quotes", what);
    const double value =
        node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.value_or(0.0);
    if (!(value >= min && value <= max))
        throw InputError("{} must be from {} to {}, not {}", what, min, max, value);
    // Turn minus zero into zero. A zero is saved as a TOML integer, which has no sign, so minus
    // zero would not survive being saved and read again.
    return value == 0 ? 0 : value;
}

// The range is checked on a double, since toml++ casts a float to an integer before it looks at its
// size.
std::int64_t integer_for(std::string_view what, const toml::node& node, std::int64_t min,
                         std::int64_t max) {
    if (!node.is_number() || node.value_or(0.0) != std::floor(node.value_or(0.0)))
        throw InputError("{} must be a whole number, with no quotes", what);
    return static_cast<std::int64_t>(
        number_for(what, node, static_cast<double>(min), static_cast<double>(max)));
}

std::string text_for(std::string_view what, const toml::node& node) {
    if (!node.is_string()) throw InputError("{} must be text, in quotes", what);
    return std::string(trimmed(node.as_string()->get()));
}

std::size_t choice_for(std::string_view what, const toml::node& node,
                       const std::vector<std::string>& words) {
    const std::string word = text_for(what, node);
    const auto found = std::ranges::find(words, lower_case(word));
    if (found == words.end())
        throw InputError("{} must be one of {}, not {}", what, fmt::join(words, ", "), quote(word));
    return static_cast<std::size_t>(found - words.begin());
}

TomlReader::TomlReader(const toml::node& table) {
    if (!table.is_table()) throw InputError("it must be a table");
    for (const auto& [key, node] : *table.as_table()) {
        if (!entries_.try_emplace(lower_case(key.str()), &node).second)
            throw InputError("{} is set twice", quote(key.str()));
    }
}

const toml::node* TomlReader::find(const std::string& key) {
    if (std::ranges::count(asked_, key) == 0) asked_.push_back(key);
    const auto found = entries_.find(key);
    return found == entries_.end() ? nullptr : found->second;
}

const toml::node& TomlReader::need(const std::string& key) {
    if (const toml::node* const node = find(key)) return *node;
    throw InputError("{} is missing", quote(key));
}

std::vector<const toml::node*> TomlReader::list(const std::string& key) {
    const toml::node* const node = find(key);
    if (node == nullptr) return {};
    if (!node->is_array()) return {node};
    std::vector<const toml::node*> items;
    for (const toml::node& item : *node->as_array()) items.push_back(&item);
    return items;
}

std::string TomlReader::text(const std::string& key) {
    return find(key) != nullptr ? text_for(key, need(key)) : "";
}

bool TomlReader::flag(const std::string& key, bool fallback) {
    if (find(key) == nullptr) return fallback;
    if (!need(key).is_boolean()) throw InputError("{} must be true or false, with no quotes", key);
    return need(key).as_boolean()->get();
}

double TomlReader::number(const std::string& key, double fallback, double min, double max) {
    return find(key) != nullptr ? number_for(key, need(key), min, max) : fallback;
}

std::int64_t TomlReader::whole(const std::string& key, std::int64_t fallback, std::int64_t min,
                               std::int64_t max) {
    return find(key) != nullptr ? integer_for(key, need(key), min, max) : fallback;
}

std::size_t TomlReader::choice(const std::string& key, const std::vector<std::string>& words) {
    return find(key) != nullptr ? choice_for(key, need(key), words) : 0;
}

void TomlReader::finish() const {
    for (const auto& [key, node] : entries_) {
        if (std::ranges::count(asked_, key) == 0)
            throw InputError("{}", unknown_name_message("key", key, asked_));
    }
}

} // namespace taut::maps
