#pragma once

// Draws a level from an angle, with whatever is behind the ground hidden. The level must be 3D.

#include "tools/pictures/picture.hpp"

namespace taut::tools {

// As `render_picture`.
std::string render_angled_view(const Profile& profile, const PictureOptions& options,
                               const std::function<void(Painter&)>& paint);

} // namespace taut::tools
