#pragma once

// Draws a level from above. Floors that overlap are drawn in separate panels, lowest first.

#include "tools/pictures/picture.hpp"

namespace taut::tools {

// As `render_picture`.
std::string render_plan_view(const Profile& profile, const PictureOptions& options,
                             const std::function<void(Painter&)>& paint);

} // namespace taut::tools
