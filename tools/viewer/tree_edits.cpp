#include "tools/viewer/tree_edits.hpp"

#include "maps/parsing/files.hpp"
#include "maps/text/lines.hpp"
#include "maps/text/rates.hpp"

#include <cassert>

namespace taut::view {
namespace {

// Makes every branch that leads to the node named `from` lead to `to`.
void redirect(AuthoredTree& tree, const std::string& from, const std::string& to) {
    for (bake::AuthoredNode& node : tree) {
        for (std::string* const branch : {&node.yes, &node.no}) {
            if (is_same_name(*branch, from)) *branch = to;
        }
    }
}

// Places nodes depth first. A "yes" branch goes one column to the right, and a "no" branch starts a
// new row.
struct TreeLayout {
    AuthoredTree& tree;
    std::vector<bool> is_placed = std::vector<bool>(tree.size());
    int row = 0;

    void place(std::size_t node, int column) {
        // These are in pixels. Each row is indented a little further than the one above.
        constexpr int left_margin = 10;
        constexpr int top_margin = 15;
        constexpr double column_width = 195.0;
        constexpr double row_height = 72.0;
        constexpr double row_indent = 12.0;
        is_placed[node] = true;
        if (!tree[node].at)
            tree[node].at = {left_margin + column_width * column + row_indent * row,
                             top_margin + row_height * row};
        if (const auto yes = find_node(tree, tree[node].yes); yes && !is_placed[*yes])
            place(*yes, column + 1);
        if (const auto no = find_node(tree, tree[node].no); no && !is_placed[*no]) {
            ++row;
            place(*no, column);
        }
    }
};

} // namespace

AuthoredTree with_layout(AuthoredTree tree) {
    TreeLayout layout{tree};
    for (std::size_t node = 0; node < tree.size(); ++node) {
        if (layout.is_placed[node]) continue;
        layout.place(node, 0);
        ++layout.row;
    }
    return tree;
}

AuthoredTree with_node(AuthoredTree tree, const bake::TacticDeclaration& declared,
                       std::array<double, 2> at) {
    std::string name = declared.name;
    for (int number = 2; find_node(tree, name); ++number)
        name = fmt::format("{} {}", declared.name, number);
    tree.push_back({.name = name, .what = declared.name, .at = at});
    return tree;
}

AuthoredTree without_node(AuthoredTree tree, std::size_t node) {
    assert(node < tree.size());
    const bake::AuthoredNode removed = tree[node];
    tree.erase(tree.begin() + static_cast<std::ptrdiff_t>(node));
    redirect(tree, removed.name, removed.no);
    const auto successor = find_node(tree, removed.no);
    return node == 0 && successor ? with_root(tree, *successor) : tree;
}

AuthoredTree with_root(AuthoredTree tree, std::size_t node) {
    assert(node < tree.size());
    const auto chosen = tree.begin() + static_cast<std::ptrdiff_t>(node);
    std::rotate(tree.begin(), chosen, chosen + 1);
    return tree;
}

AuthoredTree with_branch(AuthoredTree tree, std::size_t from, bool is_yes, std::size_t to) {
    assert(from < tree.size() && to < tree.size());
    (is_yes ? tree[from].yes : tree[from].no) = tree[to].name;
    // `in_order` throws if the root leads to a cycle. Any new cycle goes through the new branch, so
    // it is enough to start from `from`.
    topological_order(with_root(tree, from));
    return tree;
}

AuthoredTree with_name(AuthoredTree tree, std::size_t node, const std::string& name) {
    assert(node < tree.size());
    const std::string wanted = maps::checked_name(std::string(maps::trimmed(name)));
    if (wanted.empty() || find_node(tree, wanted).value_or(node) != node)
        throw maps::InputError("a node needs a name of its own");
    redirect(tree, std::exchange(tree[node].name, wanted), wanted);
    return tree;
}

} // namespace taut::view
