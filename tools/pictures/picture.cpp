#include "tools/pictures/picture.hpp"

#include "runtime/internal/map.hpp"
#include "tools/pictures/angled_view.hpp"
#include "tools/pictures/plan_view.hpp"

namespace taut::tools {

std::string render_picture(const Profile& profile, const PictureOptions& options,
                           const std::function<void(Painter&)>& paint) {
    return options.is_angled_for(profile) ? render_angled_view(profile, options, paint)
                                          : render_plan_view(profile, options, paint);
}

void paint_link_taken(const Profile& profile, LinkId link, Painter& painter) {
    const Marks marks = profile.marks();
    if (marks[link].kind == LinkKind::authored) return;
    for_each_arc_piece(marks, link, [&](Vec3 from, Vec3 to) { painter.line(from, to, Ink::path); });
}

} // namespace taut::tools
