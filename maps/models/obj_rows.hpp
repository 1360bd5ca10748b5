#pragma once

// Feeds an OBJ file to tinyobjloader a row at a time, checking each on the way. The library reads a
// garbled number as zero and skips a row that it does not know, which would shift the vertices of
// every later face. It also knows nothing of capitals, continued rows or comments after data.

#include "maps/text/lines.hpp"

#include <streambuf>
#include <string>

namespace taut::maps {

// A stream of the rows that a bake needs: vertices, faces, and the names of objects, groups and
// materials. Reading a bad row throws InputError. It never reads ahead, so `lines` is always at the
// row that was last handed over.
class ObjRows final : public std::streambuf {
public:
    explicit ObjRows(LineReader& lines) : lines_(lines) {}

private:
    int_type underflow() override;
    // Puts the row in `row_` in its plain form, or returns false if it is not needed.
    bool accept(std::string_view row);

    LineReader& lines_;
    std::string row_;
    std::int64_t vertex_count_ = 0;
};

} // namespace taut::maps
