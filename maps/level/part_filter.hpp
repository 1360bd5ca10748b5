#pragma once

// Applies the `exclude` and `only` settings, which leave foliage, sky and trigger volumes out of a
// 3D level. A pattern matches a whole name in any letter case. In it, `*` stands for any text and
// `?` for one character. A pattern that matches a node also takes in all that is within the node.

#include "maps/level/read_options.hpp"
#include "taut/level.hpp"

namespace taut::maps {

// Decides which labels are kept. It takes them one at a time, so that a reader need not decode the
// parts that are left out.
class PartSelector {
public:
    explicit PartSelector(PartFilter filter);

    // Takes the model's next label. Label 0, the root, is there from the start.
    void add(const Label& label);
    [[nodiscard]] bool keeps(std::uint32_t label) const;

private:
    // Whether a label, or any that it is within, matches each of the two settings.
    struct Matches {
        bool exclude = false;
        bool only = false;
    };

    PartFilter filter_;
    std::vector<Matches> matches_;
};

// Drops the faces that the filter leaves out. Their labels stay, for `unmatched_patterns`.
void drop_filtered_faces(Model& model, const PartFilter& filter);
// The same for a whole level, which must have faces left.
Model filtered(Model model, const PartFilter& filter);

// A warning for each pattern that matches none of the model's labels, and so may be misspelt.
std::vector<std::string> unmatched_patterns(const Model& model, const PartFilter& filter);

// Throws InputError if the model has no faces, and says whether the filter is to blame.
void check_faces_are_left(const Model& model, const PartFilter& filter);

} // namespace taut::maps
