// Draws the level behind the panels, with fixed-function OpenGL, and turns mouse input over it into
// calls on the `Viewer` and its camera.

#include "tools/viewer/window/parts.hpp"

#include <SDL_opengl.h>

namespace taut::view {
namespace {

// Loads the model-view matrix for vertices that are relative to `origin`. The camera is affine, so
// the matrix's columns are the projections of the three axes and of the origin. `depth_bias` brings
// everything nearer to the eye, in level units.
void load_camera(const Camera& camera, Place origin, double depth_bias) {
    const Vec3 start = camera.project(origin);
    // The axes are measured over a step of one pixel's length.
    const double step = 1 / camera.scale;
    std::array<double, 16> matrix{};
    const std::array<Place, 3> axes{{{{step, 0}, 0}, {{0, step}, 0}, {{0, 0}, step}}};
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec3 column =
            i == 3 ? start - Vec3{0, 0, depth_bias}
                   : (camera.project({origin.xy + axes[i].xy, origin.height + axes[i].height}) -
                      start) /
                         step;
        std::ranges::copy(std::array{column.x, column.y, -column.z, i == 3 ? 1.0 : 0.0},
                          &matrix[4 * i]);
    }
    glLoadMatrixd(matrix.data());
}

void draw_shapes(GLenum kind, const std::vector<DrawVertex>& vertices) {
    if (vertices.empty()) return;
    glVertexPointer(3, GL_FLOAT, sizeof(DrawVertex), vertices[0].offset.data());
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(DrawVertex), vertices[0].colour.data());
    glDrawArrays(kind, 0, static_cast<GLsizei>(vertices.size()));
}

// The baked ground lies on the source geometry or a little under it, so it is drawn `depth_bias`
// nearer than it is. Lines and dots are brought nearer still, to show on top of the ground. Widths
// and sizes are in pixels.
void draw_list(const DrawList& list, const Camera& camera, double depth_bias, float line_width,
               float dot_size) {
    constexpr int line_bias_factor = 3;
    load_camera(camera, list.origin, depth_bias);
    draw_shapes(GL_TRIANGLES, list.triangles);
    load_camera(camera, list.origin, line_bias_factor * depth_bias);
    glLineWidth(line_width);
    glPointSize(dot_size);
    draw_shapes(GL_LINES, list.lines);
    draw_shapes(GL_POINTS, list.dots);
}

} // namespace

void draw_level(const Viewer& viewer) {
    // The clipping planes are this many of the level's diagonals from the focus, on either side.
    constexpr int depth_range_diagonals = 20;
    // The depth bias is half the climb, plus the agent's height divided by this in case the climb
    // is 0.
    constexpr int bias_height_divisor = 50;
    // Line widths and dot sizes, in pixels. Marks and the overlay are bolder than the rest.
    constexpr float line_width = 1;
    constexpr float dot_size = 4;
    constexpr float mark_line_width = 2;
    constexpr float mark_dot_size = 9;
    constexpr float overlay_line_width = 2.5;
    constexpr float overlay_dot_size = 11;

    glClearColor(0.17F, 0.2F, 0.27F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (viewer.project.sandbox() == nullptr) return;
    const BakeSnapshot& snapshot = viewer.project.sandbox()->snapshot();
    const Profile& profile = snapshot.profile;
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const double depth =
        depth_range_diagonals * distance(profile.bounds().low, profile.bounds().high);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(0, size.x, size.y, 0, -depth, depth);
    glMatrixMode(GL_MODELVIEW);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glDisable(GL_TEXTURE_2D);
    glEnable(GL_BLEND);
    glEnable(GL_LINE_SMOOTH);
    glEnable(GL_POINT_SMOOTH);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    if (!profile.is_flat()) glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    for (std::size_t i = 0; i < layer_names.size(); ++i) {
        const auto layer = static_cast<ViewLayer>(i);
        const double depth_bias =
            layer == ViewLayer::source
                ? 0
                : profile.climb() / 2 + profile.height() / bias_height_divisor;
        if (viewer.visible_layers[i])
            draw_list(snapshot.draw_lists[layer], viewer.camera, depth_bias,
                      layer == ViewLayer::marks ? mark_line_width : line_width,
                      layer == ViewLayer::marks ? mark_dot_size : dot_size);
        if (layer == ViewLayer::islands)
            draw_list(viewer.project.sandbox()->reach(), viewer.camera, depth_bias, line_width,
                      dot_size);
    }
    // The overlay shows through the level, so that agents and paths are never hidden.
    glDisable(GL_DEPTH_TEST);
    draw_list(viewer.overlay(), viewer.camera, 0, overlay_line_width, overlay_dot_size);
    glDisableClientState(GL_COLOR_ARRAY);
    glDisableClientState(GL_VERTEX_ARRAY);
    glPopAttrib();
}

void draw_labels(const Viewer& viewer) {
    // If more labels than this are in view they would hide the level, so none is drawn.
    constexpr std::size_t max_shown = 60;
    constexpr Vec2 label_offset{7, 2}; // In pixels, to clear the mark's dot.
    if (viewer.project.sandbox() == nullptr ||
        !viewer.visible_layers[static_cast<std::size_t>(ViewLayer::marks)])
        return;
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    std::vector<std::pair<Vec2, const DrawLabel*>> shown;
    for (const DrawLabel& label :
         viewer.project.sandbox()->snapshot().draw_lists[ViewLayer::marks].labels) {
        const Vec2 pixel = viewer.camera.pixel_of(label.place);
        if (pixel.x > 0 && pixel.y > 0 && pixel.x < size.x && pixel.y < size.y)
            shown.emplace_back(pixel, &label);
        if (shown.size() > max_shown) return;
    }
    for (const auto& [pixel, label] : shown)
        ImGui::GetBackgroundDrawList()->AddText(
            to_imgui(pixel + label_offset), to_imgui_colour(label->colour), label->text.c_str());
}

void handle_mouse(Viewer& viewer) {
    constexpr double zoom_per_notch = 1.2; // The factor for one notch of the wheel.
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left)) viewer.release();
    if (io.WantCaptureMouse || viewer.project.sandbox() == nullptr || !ImGui::IsMousePosValid())
        return;
    const Vec2 pixel = to_vec(io.MousePos);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) viewer.press(pixel);
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) viewer.drag(pixel);
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Right) && !io.KeyShift &&
        !viewer.project.sandbox()->profile().is_flat())
        viewer.camera.orbit(to_vec(io.MouseDelta));
    else if (ImGui::IsMouseDragging(ImGuiMouseButton_Right) ||
             ImGui::IsMouseDragging(ImGuiMouseButton_Middle))
        viewer.camera.pan(to_vec(io.MouseDelta));
    if (io.MouseWheel != 0) viewer.camera.zoom(std::pow(zoom_per_notch, io.MouseWheel), pixel);
}

} // namespace taut::view
