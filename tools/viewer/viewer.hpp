#pragma once

// The state and the actions of `taut-view`: the open project, the camera, the current tool, and
// what each click does. It draws nothing and needs no window, so tests can drive it directly. The
// code in window/ displays it and passes it the user's input.

#include "tools/viewer/project.hpp"

namespace taut::view {

// What a left click on the level does. The side panel lists the tools in this order.
enum class PointerTool : std::uint8_t { path, crate, door, agent, reach, box, node, link };

// Pixels count from the window's top left, and positions are in the level's coordinates.
class Viewer {
public:
    explicit Viewer(Project opened) : project(std::move(opened)) {}

    // Polls the project and, unless paused, advances the simulation by `seconds`. Call it once a
    // frame. The two pixels bound the part of the window in which the level is shown.
    void update(double seconds, Vec2 top_left, Vec2 bottom_right);
    // Pauses the simulation, and advances it by one fixed step.
    void step();
    // Moves the camera to show the whole level.
    void fit();
    // Centres the camera on a position, zooms in if need be, and highlights it until the next
    // click.
    void go_to(Vec3 position);

    [[nodiscard]] PointerTool tool() const { return tool_; }
    void select_tool(PointerTool tool);
    // These three follow the left mouse button. A press uses the current tool, or starts dragging a
    // pin or a box.
    void press(Vec2 pixel);
    void drag(Vec2 pixel);
    void release() { is_dragging_ = false; }

    // Returns the node or link end that was last placed or pressed, if it still exists.
    [[nodiscard]] std::optional<Pin> selected_pin() const;
    void remove_selected_pin();
    // Whether a box was last placed or pressed, and still exists.
    [[nodiscard]] bool has_selected_box() const { return selected_box_ < project.boxes().size(); }
    void remove_selected_box();

    // Runs an action. If that throws std::runtime_error, this puts the text in `message` and
    // returns false.
    bool try_action(const std::function<void()>& action);
    // Sets `has_quit` or, if there are unsaved edits, sets `is_asking_to_quit` so that the window
    // asks first.
    void ask_to_quit();

    // Builds the draw list of everything that may change between frames: the sandbox's contents,
    // the pins and the highlights.
    [[nodiscard]] DrawList overlay() const;
    // Returns two flags for the tactics node of this name: whether the selected agent's last
    // decision reached it, and whether it is the move that the agent is carrying out.
    [[nodiscard]] std::pair<bool, bool> node_activity(std::string_view node) const;

    Project project;
    Camera camera;
    // Whether each layer is visible, indexed by `ViewLayer`.
    std::array<bool, layer_names.size()> visible_layers{true, true, true, false, false, true, true};
    Pass crate_pass = Pass::around; // How agents get past the next crate that is dropped.
    bool sends_group = false;       // Whether a click of the Agent tool sends all the agents.
    bool is_playing = true;
    bool is_asking_to_quit = false;
    bool has_quit = false;
    std::string message; // The latest error to show the user, or empty.

private:
    // These helpers may be called only once there is a sandbox.
    [[nodiscard]] std::optional<Vec3> ground_at(Vec2 pixel) const;
    [[nodiscard]] std::optional<Pin> pin_at(Vec2 pixel) const;
    [[nodiscard]] maps::Position rounded_for_file(Vec3 position) const;
    void use_tool(Vec3 position);
    bool press_box(Vec2 pixel);
    void drag_box(Vec2 pixel);
    void add_mark(Vec3 from, Vec3 to);

    PointerTool tool_ = PointerTool::path;
    Vec2 viewport_size_;              // In pixels.
    std::optional<Vec3> first_click_; // The start of a two-click action that is under way.
    std::optional<Vec3> highlight_;   // The position that `go_to` last went to.
    std::optional<Pin> selected_pin_;
    std::size_t selected_box_ = none;
    bool is_dragging_ = false;
};

} // namespace taut::view
