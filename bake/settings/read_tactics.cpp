#include "bake/settings/read_tactics.hpp"

#include "maps/text/rates.hpp"

namespace taut::bake {
namespace {

// The largest magnitude that a numeric attribute may have.
constexpr double max_attribute = 1e9;
// The largest magnitude of a node's position in the tree editor, in pixels.
constexpr double max_editor_position = 1e6;
// The keys that any node may have. Every other key is an attribute of its requirement or move.
constexpr std::array<std::string_view, 7> reserved_node_keys{"name", "test",     "move", "yes",
                                                             "no",   "priority", "at"};

AuthoredNode read_node(const toml::node& table) {
    maps::TomlReader entries(table);
    if (entries.text("test").empty() == entries.text("move").empty())
        throw maps::InputError("it needs a test or a move, and not both");
    // One of `test` and `move` is empty, so joining them gives the other.
    AuthoredNode node{entries.text("name"),
                      maps::lower_case(entries.text("test") + entries.text("move")),
                      entries.text("yes"), entries.text("no"),
                      static_cast<int>(entries.whole("priority", 0, 0, max_priority))};
    if (const auto at = entries.list("at"); at.size() == 2)
        node.at = {maps::number_for("at", *at[0], -max_editor_position, max_editor_position),
                   maps::number_for("at", *at[1], -max_editor_position, max_editor_position)};
    else if (!at.empty())
        throw maps::InputError("at must be two numbers");
    for (const auto& [given, value] : *table.as_table()) {
        const std::string key = maps::lower_case(given.str());
        if (std::ranges::count(reserved_node_keys, key) > 0) continue;
        if (value.is_string())
            node.attributes[key] = maps::text_for(key, value);
        else
            node.attributes[key] = maps::number_for(key, value, -max_attribute, max_attribute);
    }
    return node;
}

// Returns the name of a requirement or an attribute in lower case. Such names are written back as
// bare TOML keys, so only letters, digits and underscores are allowed.
std::string checked_identifier(std::string_view given) {
    std::string word = maps::lower_case(given);
    if (word.empty() ||
        word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos)
        throw maps::InputError("a name must be letters, digits and underscores");
    return maps::checked_name(std::move(word));
}

AttributeDeclaration read_attribute(std::string_view key, const toml::node& table) {
    maps::TomlReader entries(table);
    AttributeDeclaration declared{checked_identifier(key)};
    if (std::ranges::count(reserved_node_keys, declared.key) > 0)
        throw maps::InputError("a node has a key of that name already");
    declared.min = entries.number("min", -max_attribute, -max_attribute, max_attribute);
    declared.max = entries.number("max", max_attribute, declared.min, max_attribute);
    declared.default_value =
        maps::number_for("default", entries.need("default"), declared.min, declared.max);
    declared.help = entries.text("help");
    entries.finish();
    return declared;
}

// In a requirement's table, every key other than `help` declares an attribute.
TacticDeclaration read_requirement(std::string_view name, const toml::node& table) {
    TacticDeclaration declared{checked_identifier(name), Tactic::game_defined,
                               maps::TomlReader(table).text("help")};
    for (const auto& entry : *table.as_table()) {
        if (maps::lower_case(entry.first.str()) == "help") continue;
        declared.attributes.push_back(maps::with_error_context(maps::quote(entry.first.str()), [&] {
            return read_attribute(entry.first.str(), entry.second);
        }));
    }
    std::ranges::sort(declared.attributes, {}, &AttributeDeclaration::key);
    return declared;
}

} // namespace

AuthoredTree read_tactics_tree(const toml::node& list) {
    if (!list.is_array()) throw maps::InputError("tactics must be a list of nodes");
    AuthoredTree tree;
    for (const toml::node& table : *list.as_array()) {
        // Errors call a node by its name, or else by its place in the list.
        const std::string name = table.at_path("name").value_or(fmt::to_string(tree.size() + 1));
        tree.push_back(maps::with_error_context("tactics: node " + maps::quote(name),
                                                [&] { return read_node(table); }));
    }
    return tree;
}

TacticDeclarations read_requirements(const toml::node& table) {
    if (!table.is_table())
        throw maps::InputError("requirements must be a table, such as [requirements.hurt]");
    TacticDeclarations requirements;
    for (const auto& entry : *table.as_table()) {
        maps::with_error_context("the requirement " + maps::quote(entry.first.str()), [&] {
            if (find_declaration(vocabulary_with(requirements), entry.first.str()) != nullptr)
                throw maps::InputError("that name is taken");
            requirements.push_back(read_requirement(entry.first.str(), entry.second));
        });
    }
    std::ranges::sort(requirements, {}, &TacticDeclaration::name);
    return requirements;
}

} // namespace taut::bake
