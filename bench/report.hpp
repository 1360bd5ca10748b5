#pragma once

#include "bench/table.hpp"

namespace taut::bench {

// A PNG file's bytes.
std::string thumbnail_of(const Profile& profile, bool y_down);

// One page, which needs no other file. `remarks` go at the top.
std::string html_report(const std::vector<Row>& rows, const std::vector<std::string>& remarks);

} // namespace taut::bench
