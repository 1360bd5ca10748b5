// The panel on the left of the window, with the save buttons, tools, layers, settings and warnings.
// The error banner and the question on quitting are here too.

#include "tools/viewer/window/parts.hpp"

namespace taut::view {
namespace {

// The tools and the layers are each laid out in a grid, whose columns are this many pixels wide.
constexpr int grid_columns = 3;
constexpr float grid_column_width = 100.0F;

void show_error_text(const std::string& text) {
    constexpr std::uint32_t error_colour = 0xB3221C;
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui_colour(error_colour));
    show_text(text);
    ImGui::PopStyleColor();
}

// Shows a collapsible heading, and returns whether its section is open.
bool show_section_header(const char* title) {
    return ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen);
}

// Shows the top row of buttons, and the state of the bake.
void show_toolbar(Viewer& viewer, bool& shows_tree) {
    const Project& project = viewer.project;
    if (ImGui::Button("Fit")) viewer.fit();
    ImGui::SameLine();
    ImGui::BeginDisabled(!project.is_unsaved());
    if (ImGui::Button("Save")) viewer.try_action([&] { viewer.project.save(); });
    ImGui::SameLine();
    if (ImGui::Button("Revert")) ImGui::OpenPopup("revert");
    ImGui::EndDisabled();
    if (ImGui::BeginPopup("revert")) {
        if (ImGui::Selectable("Drop all unsaved edits"))
            viewer.try_action([&] { viewer.project.revert(); });
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    ImGui::Checkbox("Tactics", &shows_tree);
    if (project.is_baking())
        ImGui::TextUnformatted("Baking...");
    else if (project.error())
        ImGui::TextUnformatted("Not baked");
    else
        ImGui::Text("Baked in %.2f s", project.sandbox()->snapshot().seconds);
}

// Shows the editable properties of the selected node or link.
void show_pin(Viewer& viewer, const Pin& pin) {
    const auto set_property = [&](const char* key, const maps::Json& value) {
        viewer.project.change_marks(
            [&](MarksDraft& marks) { marks.set_property(pin, key, value); });
    };
    const maps::Json* const name_property = viewer.project.marks().property(pin, "name");
    std::string name = name_property == nullptr     ? ""
                       : name_property->is_string() ? name_property->get<std::string>()
                                                    : name_property->dump();
    ImGui::PushID(static_cast<int>(pin.feature));
    if (ImGui::InputText("name", &name)) set_property("name", name);
    const char* const key = pin.end ? "one_way" : "required";
    const maps::Json* const flag = viewer.project.marks().property(pin, key);
    if (bool is_set = flag != nullptr && maps::as_flag(*flag).value_or(false);
        ImGui::Checkbox(key, &is_set))
        set_property(key, is_set);
    ImGui::SameLine();
    if (ImGui::Button("Remove")) viewer.remove_selected_pin();
    ImGui::PopID();
}

void show_tools(Viewer& viewer) {
    // Each tool's name and hint, in the order of `PointerTool`.
    constexpr std::array<std::pair<const char*, const char*>, 8> tools{{
        {"Path", "Click its start, and then its goal."},
        {"Crate", "Click to drop one, or to take one away."},
        {"Door", "Click a door or a link to open or close it."},
        {"Agent", "Click to spawn or select one, then click its goal."},
        {"Reach", "Click to see where one can get to from there."},
        {"Box", "Click to bake one in, or drag one."},
        {"Node", "Click to place one, or drag one."},
        {"Link", "Click its two ends, or drag an end."},
    }};
    for (std::size_t i = 0; i < tools.size(); ++i) {
        if (i % grid_columns != 0)
            ImGui::SameLine(grid_column_width * static_cast<float>(i % grid_columns));
        if (ImGui::RadioButton(tools[i].first, viewer.tool() == static_cast<PointerTool>(i)))
            viewer.select_tool(static_cast<PointerTool>(i));
    }
    show_text(tools[static_cast<std::size_t>(viewer.tool())].second);
    if (int pass = static_cast<int>(viewer.crate_pass);
        viewer.tool() == PointerTool::crate && ImGui::Combo("pass", &pass, "around\0vault\0push\0"))
        viewer.crate_pass = static_cast<Pass>(pass);
    if (viewer.tool() == PointerTool::agent) {
        ImGui::Checkbox("Send all as a group", &viewer.sends_group);
        show_tooltip("One click sends every agent, and the group keeps its shape.");
    }
    if (Sandbox* const sandbox = viewer.project.sandbox();
        viewer.tool() == PointerTool::reach && sandbox != nullptr && ImGui::Button("Hide"))
        sandbox->show_reach_from(std::nullopt);
    if (viewer.tool() == PointerTool::box && viewer.has_selected_box() && ImGui::Button("Remove"))
        viewer.remove_selected_box();
    if (const auto pin = viewer.selected_pin(); pin && viewer.tool() >= PointerTool::node)
        show_pin(viewer, *pin);
}

void show_bookmark_buttons(Viewer& viewer, Sandbox& sandbox) {
    WorldError error = WorldError::no_error;
    if (ImGui::Button("Bookmark")) error = sandbox.set_bookmark();
    ImGui::SameLine();
    ImGui::BeginDisabled(!sandbox.has_bookmark());
    if (ImGui::Button("Rewind")) error = sandbox.rewind();
    ImGui::EndDisabled();
    if (error != WorldError::no_error) viewer.message = describe(error);
}

// Shows the clicked path's result, the simulation's controls, and a box for each game-defined
// requirement.
void show_sandbox(Viewer& viewer, Sandbox& sandbox) {
    if (const auto& clicked_path = sandbox.clicked_path()) {
        show_text(clicked_path->status == Status::found
                      ? fmt::format("length {:.5g}, cost {:.5g}, in {:.1f} us",
                                    clicked_path->length, clicked_path->cost,
                                    clicked_path->microseconds)
                      : fmt::format("no path: {}", name(clicked_path->status)));
    }
    if (ImGui::Button(viewer.is_playing ? "Pause" : "Play")) viewer.is_playing = !viewer.is_playing;
    ImGui::SameLine();
    if (ImGui::Button("Step")) viewer.step();
    ImGui::SameLine();
    if (ImGui::Button("Clear agents and crates")) sandbox.clear();
    show_bookmark_buttons(viewer, sandbox);
    if (const auto state = sandbox.world().state_of(sandbox.selected().value_or(AgentId{}))) {
        ImGui::SameLine();
        ImGui::Text("agent: %s", name(state->activity));
    }
    for (const std::string& name : sandbox.requirements()) {
        bool is_true = sandbox.requirement_stub.true_requirements.contains(name);
        if (ImGui::Checkbox(name.c_str(), &is_true) &&
            !sandbox.requirement_stub.true_requirements.insert(name).second)
            sandbox.requirement_stub.true_requirements.erase(name);
        show_tooltip("The game would answer this requirement.");
    }
}

void show_notices(Viewer& viewer, const std::vector<Notice>& notices) {
    // ImGui takes the id from after "###", so the section stays open or shut as the count changes.
    if (!show_section_header(fmt::format("Warnings ({})###warnings", notices.size()).c_str()))
        return;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(notices.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Notice& notice = notices[static_cast<std::size_t>(i)];
            ImGui::PushID(i);
            if (selectable_text(notice.text) && notice.position) viewer.go_to(*notice.position);
            show_tooltip(notice.text);
            ImGui::PopID();
        }
    }
}

} // namespace

void show_side_panel(Viewer& viewer, bool& shows_tree) {
    constexpr int label_width = 100; // The pixels left free for the label beside each widget.
    ImGui::PushItemWidth(-label_width);
    show_toolbar(viewer, shows_tree);
    if (show_section_header("Tools")) {
        show_tools(viewer);
        if (viewer.project.sandbox() != nullptr) show_sandbox(viewer, *viewer.project.sandbox());
    }
    if (show_section_header("Layers")) {
        for (std::size_t i = 0; i < layer_names.size(); ++i) {
            if (i % grid_columns != 0)
                ImGui::SameLine(grid_column_width * static_cast<float>(i % grid_columns));
            ImGui::Checkbox(layer_names[i], &viewer.visible_layers[i]);
        }
    }
    if (show_section_header("Settings")) show_settings(viewer);
    if (viewer.project.sandbox() != nullptr) {
        const BakeSnapshot& snapshot = viewer.project.sandbox()->snapshot();
        for (const std::string& note : snapshot.notes) show_text(note);
        show_notices(viewer, snapshot.notices);
    }
    ImGui::PopItemWidth();
}

// The banner floats over the level. Inside the panel it would push the buttons about as it came and
// went.
void show_error_banner(Viewer& viewer, Vec2 top_left, double width) {
    const std::optional<Notice> error = viewer.project.error();
    if (viewer.message.empty() && !error) return;
    ImGui::SetNextWindowPos(to_imgui(top_left));
    ImGui::SetNextWindowSize(to_imgui({width, 0}));
    ImGui::Begin("troubles", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    if (!viewer.message.empty()) {
        show_error_text(viewer.message);
        if (viewer.project.is_stale() && ImGui::Button("Save over the other program's changes"))
            viewer.try_action([&] { viewer.project.save(true); });
    }
    if (error) {
        show_error_text(error->text);
        if (error->position && ImGui::SmallButton("Go there")) viewer.go_to(*error->position);
    }
    ImGui::End();
}

void show_quit_question(Viewer& viewer) {
    constexpr const char* title = "There are unsaved edits";
    if (std::exchange(viewer.is_asking_to_quit, false)) ImGui::OpenPopup(title);
    if (!ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_AlwaysAutoResize)) return;
    const bool saves = ImGui::Button("Save and quit");
    if (saves) viewer.has_quit = viewer.try_action([&] { viewer.project.save(); });
    ImGui::SameLine();
    if (ImGui::Button("Quit without saving")) viewer.has_quit = true;
    ImGui::SameLine();
    if (ImGui::Button("Cancel") || saves) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

} // namespace taut::view
