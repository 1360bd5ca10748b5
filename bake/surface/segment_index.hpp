#pragma once

#include "bake/surface/outline.hpp"

#include <memory>
#include <vector>

namespace taut::bake {

// Finds segments by place. A point is a segment with equal ends.
class SegmentIndex {
public:
    explicit SegmentIndex(const std::vector<Segment>& segments);
    SegmentIndex(const SegmentIndex&) = delete;
    SegmentIndex& operator=(const SegmentIndex&) = delete;
    ~SegmentIndex();

    // The indices, rising, of those whose boxes come within `reach` of this one's.
    [[nodiscard]] std::vector<std::uint32_t> near(const Segment& segment, double reach) const;

private:
    struct Tree;
    std::unique_ptr<Tree> tree_;
};

} // namespace taut::bake
