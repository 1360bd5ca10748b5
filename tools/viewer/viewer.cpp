#include "tools/viewer/viewer.hpp"

#include "bake/common/position.hpp"
#include "maps/geojson/write.hpp"

#include <cassert>

namespace taut::view {
namespace {

// How near a click must be to a pin to pick it up, in pixels.
constexpr double pin_pick_radius = 10;
// The reach of the Door tool and the radius of the highlight from `go_to`, in pixels.
constexpr double gate_pick_radius = 3 * pin_pick_radius;
constexpr double highlight_radius = 3 * pin_pick_radius;

// Converts a position from the marks file. Unlike `position_on` it never throws, so a pin with no
// height can still be drawn and dragged.
Vec3 to_level_position(const maps::Position& position, const Profile& profile) {
    return {position.x, position.y, profile.is_flat() ? 0 : position.z.value_or(0)};
}

} // namespace

void Viewer::update(double seconds, Vec2 top_left, Vec2 bottom_right) {
    camera.focus_pixel = (top_left + bottom_right) / 2;
    viewport_size_ = bottom_right - top_left;
    const bool had_no_map = project.sandbox() == nullptr;
    if (project.poll() && had_no_map) {
        // A flat level opens from straight above, and a 3D level at these angles, in radians.
        constexpr double initial_yaw = 0.5;
        constexpr double initial_tilt = 0.9;
        const bool is_flat = project.sandbox()->profile().is_flat();
        camera.is_y_down = project.sandbox()->snapshot().is_y_down;
        camera.yaw = is_flat ? 0 : initial_yaw;
        camera.tilt = is_flat ? 0 : initial_tilt;
        fit();
    }
    // In seconds. After a slow frame the simulation falls behind, so that agents do not jump.
    constexpr double max_frame_seconds = 0.1;
    if (is_playing && project.sandbox() != nullptr)
        project.sandbox()->step(std::min(seconds, max_frame_seconds));
}

void Viewer::step() {
    constexpr double step_seconds = 1.0 / 30;
    is_playing = false;
    if (project.sandbox() != nullptr) project.sandbox()->step(step_seconds);
}

void Viewer::fit() {
    if (project.sandbox() == nullptr) return;
    const Profile& profile = project.sandbox()->profile();
    camera.fit(to_z_up(profile.bounds().low, profile.up()),
               to_z_up(profile.bounds().high, profile.up()), viewport_size_);
}

void Viewer::go_to(Vec3 position) {
    if (project.sandbox() == nullptr) return;
    const Profile& profile = project.sandbox()->profile();
    // Zoom in until an agent's radius covers at least this many pixels.
    constexpr double min_radius_pixels = 20;
    camera.focus = to_z_up(position, profile.up());
    if (profile.radius() > 0)
        camera.scale = std::max(camera.scale, min_radius_pixels / profile.radius());
    highlight_ = position;
}

void Viewer::select_tool(PointerTool tool) {
    tool_ = tool;
    first_click_.reset();
}

std::optional<Vec3> Viewer::ground_at(Vec2 pixel) const {
    assert(project.sandbox() != nullptr);
    const Sandbox& sandbox = *project.sandbox();
    const auto place = sandbox.profile().is_flat()
                           ? camera.place_at(pixel)
                           : pick(sandbox.snapshot().draw_lists[ViewLayer::ground], camera, pixel);
    return place ? std::optional(from_z_up(*place, sandbox.profile().up())) : std::nullopt;
}

std::optional<Pin> Viewer::pin_at(Vec2 pixel) const {
    assert(project.sandbox() != nullptr);
    const Profile& profile = project.sandbox()->profile();
    for (const Pin& pin : project.marks().pins()) {
        const Place place =
            to_z_up(to_level_position(project.marks().position_of(pin), profile), profile.up());
        if (distance(camera.pixel_of(place), pixel) < pin_pick_radius) return pin;
    }
    return std::nullopt;
}

// Rounds a position to the decimal place that resolves a tenth of a pixel, so that the marks file
// does not fill with long tails of digits.
maps::Position Viewer::rounded_for_file(Vec3 position) const {
    assert(project.sandbox() != nullptr);
    const double steps_per_unit = std::pow(10, std::ceil(std::log10(10 * camera.scale)));
    const auto rounded = [&](double value) {
        return std::round(value * steps_per_unit) / steps_per_unit;
    };
    return {rounded(position.x), rounded(position.y),
            project.sandbox()->profile().is_flat() ? std::nullopt
                                                   : std::optional(rounded(position.z))};
}

// Adds a node at `to` or a link from `from` to `to`, according to the tool, and names it with the
// first free number.
void Viewer::add_mark(Vec3 from, Vec3 to) {
    assert(project.sandbox() != nullptr);
    const Marks baked = project.sandbox()->profile().marks();
    const std::vector<Pin> pins = project.marks().pins();
    const auto is_taken = [&](const std::string& name) {
        return baked.find_node(name) || baked.find_gate(name) ||
               std::ranges::any_of(pins, [&](const Pin& pin) {
                   const maps::Json* const pin_name = project.marks().property(pin, "name");
                   return pin_name != nullptr && *pin_name == name;
               });
    };
    std::string name;
    for (int number = 1; name.empty() || is_taken(name); ++number)
        name = fmt::format("{} {}", tool_ == PointerTool::node ? "node" : "link", number);
    project.change_marks([&](MarksDraft& marks) {
        selected_pin_ =
            marks.add(tool_ == PointerTool::node
                          ? maps::feature_of(maps::NodeMark{"", name, rounded_for_file(to)})
                          : maps::feature_of(maps::LinkMark{"", name, rounded_for_file(from),
                                                            rounded_for_file(to)}));
    });
}

// The Crate, Door, Reach and Node tools act on one click. The Path, Agent and Link tools take two,
// except that one click sends a group.
void Viewer::use_tool(Vec3 position) {
    assert(project.sandbox() != nullptr);
    Sandbox& sandbox = *project.sandbox();
    const std::optional<Vec3> first = std::exchange(first_click_, std::nullopt);
    WorldError error = WorldError::no_error;
    if (tool_ == PointerTool::crate) {
        error = sandbox.toggle_crate(position, crate_pass);
    } else if (tool_ == PointerTool::door) {
        if (const auto gate = sandbox.gate_near(position, gate_pick_radius / camera.scale))
            sandbox.toggle_gate(*gate);
    } else if (tool_ == PointerTool::reach) {
        sandbox.show_reach_from(position);
    } else if (tool_ == PointerTool::node) {
        add_mark(position, position);
    } else if (tool_ == PointerTool::agent && sends_group) {
        error = sandbox.send_group(position);
    } else if (!first) {
        if (tool_ == PointerTool::agent && !sandbox.select_at(position))
            error = sandbox.spawn_agent(position);
        if (error == WorldError::no_error) first_click_ = position;
    } else if (tool_ == PointerTool::agent) {
        error = sandbox.send_selected(position);
    } else if (tool_ == PointerTool::link) {
        add_mark(*first, position);
    } else {
        sandbox.find_path(*first, position);
    }
    if (error != WorldError::no_error) message = describe(error);
}

// Picks up the box under the pixel, or else stands a new one there. Returns false if there is
// neither a box nor ground.
bool Viewer::press_box(Vec2 pixel) {
    const auto hit = std::ranges::find_if(project.boxes(), [&](const TrialBox& box) {
        return distance(camera.pixel_of(box.centre()), pixel) <
               std::max(pin_pick_radius, box.half_width() * camera.scale);
    });
    selected_box_ = static_cast<std::size_t>(hit - project.boxes().begin());
    if (has_selected_box()) return true;
    const auto position = ground_at(pixel);
    if (!position) return false;
    const Profile& profile = project.sandbox()->profile();
    constexpr double half_width_radii = 3;
    const double half_width =
        profile.radius() > 0 ? half_width_radii * profile.radius() : pin_pick_radius / camera.scale;
    project.change_boxes([&](std::vector<TrialBox>& boxes) {
        boxes.emplace_back(to_z_up(*position, profile.up()), half_width, profile.up());
    });
    return true;
}

// There is no ground under the box itself, so where none is hit, it slides at its own height.
void Viewer::drag_box(Vec2 pixel) {
    const Up up = project.sandbox()->profile().up();
    const TrialBox box = project.boxes()[selected_box_];
    if (distance(camera.pixel_of(box.centre()), pixel) < 1) return;
    Camera at_its_height = camera;
    at_its_height.focus = box.centre();
    at_its_height.focus_pixel = camera.pixel_of(box.centre());
    const auto position = ground_at(pixel);
    const Place centre = position ? to_z_up(*position, up) : at_its_height.place_at(pixel);
    project.change_boxes([&](std::vector<TrialBox>& boxes) {
        boxes[selected_box_] = {centre, box.half_width(), up};
    });
}

void Viewer::remove_selected_box() {
    if (has_selected_box())
        project.change_boxes([&](std::vector<TrialBox>& boxes) {
            boxes.erase(boxes.begin() + static_cast<std::ptrdiff_t>(selected_box_));
        });
    selected_box_ = none;
}

void Viewer::press(Vec2 pixel) {
    if (project.sandbox() == nullptr) return;
    message.clear();
    highlight_.reset();
    if (tool_ == PointerTool::box && press_box(pixel)) {
        is_dragging_ = true;
    } else if (const auto pin =
                   (tool_ == PointerTool::node || tool_ == PointerTool::link) && !first_click_
                       ? pin_at(pixel)
                       : std::nullopt) {
        selected_pin_ = pin;
        is_dragging_ = true;
    } else if (const auto position = ground_at(pixel)) {
        use_tool(*position);
    } else {
        message = "there is no ground there";
    }
}

void Viewer::drag(Vec2 pixel) {
    if (tool_ == PointerTool::box) {
        if (is_dragging_ && has_selected_box()) drag_box(pixel);
        return;
    }
    const auto position = is_dragging_ && selected_pin() ? ground_at(pixel) : std::nullopt;
    if (position && rounded_for_file(*position) != project.marks().position_of(*selected_pin_))
        project.change_marks(
            [&](MarksDraft& marks) { marks.move(*selected_pin_, rounded_for_file(*position)); });
}

std::optional<Pin> Viewer::selected_pin() const {
    // The marks file may have been reloaded since the pin was selected.
    return selected_pin_ && std::ranges::count(project.marks().pins(), *selected_pin_) > 0
               ? selected_pin_
               : std::nullopt;
}

void Viewer::remove_selected_pin() {
    if (selected_pin())
        project.change_marks([&](MarksDraft& marks) { marks.remove(*selected_pin_); });
    selected_pin_.reset();
}

bool Viewer::try_action(const std::function<void()>& action) {
    message.clear();
    try {
        action();
    } catch (const std::runtime_error& error) {
        message = error.what();
    }
    return message.empty();
}

void Viewer::ask_to_quit() { (project.is_unsaved() ? is_asking_to_quit : has_quit) = true; }

DrawList Viewer::overlay() const {
    DrawList list{camera.focus};
    if (project.sandbox() == nullptr) return list;
    const Profile& profile = project.sandbox()->profile();
    DrawListPainter painter(list, profile.up());
    project.sandbox()->paint(painter);
    // Pins are drawn from the draft and not from the map, so that they show even when they are what
    // keeps the level from baking.
    const auto position_of = [&](const Pin& pin) {
        return to_level_position(project.marks().position_of(pin), profile);
    };
    for (const Pin& pin : project.marks().pins()) {
        if (pin.end == 1) painter.line(position_of({pin.feature, 0}), position_of(pin), Ink::link);
        painter.disc(position_of(pin), 0,
                     pin == selected_pin_ ? Ink::start
                     : pin.end            ? Ink::link
                                          : Ink::place);
    }
    for (std::size_t number = 0; number < project.boxes().size(); ++number) {
        const auto& corners = project.boxes()[number].corners();
        for (std::size_t i = 0; i < corners.size(); ++i)
            painter.line(corners[i], corners[(i + 1) % corners.size()],
                         number == selected_box_ ? Ink::start : Ink::place);
    }
    if (first_click_) painter.disc(*first_click_, 0, Ink::start);
    if (highlight_) painter.disc(*highlight_, highlight_radius / camera.scale, Ink::blind);
    return list;
}

std::pair<bool, bool> Viewer::node_activity(std::string_view node) const {
    const Sandbox* const sandbox = project.sandbox();
    const auto decision =
        sandbox != nullptr ? sandbox->world().decision_of(sandbox->selected().value_or(AgentId{}))
                           : std::nullopt;
    if (!decision || decision->reached == 0) return {};
    const auto nodes = sandbox->profile().tactics();
    const auto number = static_cast<std::size_t>(
        std::ranges::find(nodes, node, &TacticsNode::name) - nodes.begin());
    return {number < nodes.size() && (decision->reached >> number & 1U) != 0,
            number == decision->move};
}

} // namespace taut::view
