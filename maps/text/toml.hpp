#pragma once

// Parses TOML within limits, and reads typed values from it. Settings, tactics trees, dungeon
// recipes and benchmark sets all use these functions. Failures throw InputError.

#include "maps/level/limits.hpp"

#include <toml++/toml.h>

#include <map>
#include <span>
#include <string_view>

namespace taut::maps {

toml::table parse_toml(std::string_view text);

// Each `..._for` function converts a node or throws. `what` names the value in the error, and a
// range includes both of its ends.
double number_for(std::string_view what, const toml::node& node, double min, double max);
std::int64_t integer_for(std::string_view what, const toml::node& node, std::int64_t min,
                         std::int64_t max);
std::string text_for(std::string_view what, const toml::node& node);
// Returns the index of the node's text in `words`, which are in lower case. The text may be in any
// case.
std::size_t choice_for(std::string_view what, const toml::node& node,
                       const std::vector<std::string>& words);

// Reads a table's values by key. Keys are asked for in lower case, and match in any case. The
// reader remembers which keys were asked for, so that `finish` can report the rest. The table must
// outlive it.
class TomlReader {
public:
    explicit TomlReader(const toml::node& table);

    // Returns nullptr if the key is absent.
    const toml::node* find(const std::string& key);
    // Throws if the key is absent.
    const toml::node& need(const std::string& key);

    // A lone value counts as a list of one, and an absent key as an empty list.
    std::vector<const toml::node*> list(const std::string& key);
    // Returns empty text if the key is absent.
    std::string text(const std::string& key);
    // These three return `fallback` if the key is absent.
    bool flag(const std::string& key, bool fallback);
    double number(const std::string& key, double fallback, double min, double max);
    std::int64_t whole(const std::string& key, std::int64_t fallback, std::int64_t min,
                       std::int64_t max);
    // Returns an index into `words`. The first word is the default.
    std::size_t choice(const std::string& key, const std::vector<std::string>& words);

    // Throws for any key that has not been asked for, since it is most likely misspelt. Call this
    // after reading everything else.
    void finish() const;

private:
    std::map<std::string, const toml::node*> entries_;
    std::vector<std::string> asked_;
};

} // namespace taut::maps
