#pragma once

#include "search/network.hpp"

namespace taut {

// The network without its shortcuts, which obstacles make useless, and with each edge at both ends.
class PlainEdges {
public:
    struct Link {
        std::uint32_t node = none;
        Splay leaves = 0;
    };

    PlainEdges() = default;

    PlainEdges(const Network& network, Arena& arena)
        : starts_(arena.take<std::uint32_t>(2 * network.nodes.size() + 1)) {
        if (arena.failed()) return;
        each_link(network, [&](std::uint32_t port, Link) { ++starts_[port]; });
        for (std::size_t port = 1; port < starts_.size(); ++port)
            starts_[port] += starts_[port - 1];
        links_ = arena.take<Link>(starts_.back());
        if (arena.failed()) return;
        each_link(network, [&](std::uint32_t port, Link link) { links_[--starts_[port]] = link; });
        for (std::uint32_t port = 0; port + 1 < starts_.size(); ++port) {
            std::ranges::sort(at(port), {},
                              [](Link link) { return std::pair(link.leaves, link.node); });
        }
    }

    // By rising splay.
    [[nodiscard]] std::span<Link> at(std::uint32_t port) const {
        return links_.subspan(starts_[port], starts_[port + 1] - starts_[port]);
    }

private:
    static void each_link(const Network& network, auto visit) {
        each_edge(network, [&](std::uint32_t port, const Edge& edge, bool is_shortcut) {
            if (is_shortcut) return;
            visit(port, Link{node_of(edge.to), edge.leaves});
            visit(edge.to, Link{node_of(port), edge.arrives});
        });
    }

    std::span<std::uint32_t> starts_;
    std::span<Link> links_;
};

} // namespace taut
