// The settings section of the side panel. There is one overload of `edit` for each type of setting,
// and the panel visits every setting, so a new setting needs no code here.

#include "bake/settings/read_settings.hpp"
#include "maps/text/lines.hpp"
#include "tools/viewer/window/parts.hpp"

namespace taut::view {
namespace {

using bake::Setting;

// Shows an empty text box, and returns its text in the frame in which the user presses Enter.
std::optional<std::string> input_new_entry(const char* label, const char* hint) {
    std::string text;
    const bool is_entered =
        ImGui::InputTextWithHint(label, hint, &text, ImGuiInputTextFlags_EnterReturnsTrue);
    return is_entered && !text.empty() ? std::optional(text) : std::nullopt;
}

// Shows one entry of a list with a button to remove it, and returns whether that was clicked.
bool show_removable_entry(const std::string& entry) {
    ImGui::PushID(entry.c_str());
    const bool is_clicked = ImGui::SmallButton("x");
    ImGui::PopID();
    ImGui::SameLine();
    show_text(entry);
    return is_clicked;
}

template <class T> void edit(Setting<T>& setting) {
    double value = setting.value;
    if (edit_number(setting.key, value, setting.min, setting.max)) {
        setting.value = static_cast<T>(value);
        setting.is_given = true;
    }
    show_tooltip(setting.help);
}

void edit(Setting<std::string>& setting) {
    edit_word(setting.key, setting.value, setting.words);
    show_tooltip(setting.help);
}

void edit(Setting<bake::Names>& setting) {
    const auto name = input_new_entry(setting.key, "add a name");
    show_tooltip(setting.help);
    std::erase_if(setting.value, show_removable_entry);
    if (name) setting.value.push_back(*name);
}

template <class T> void edit(Setting<bake::Table<T>>& setting) {
    const auto entry = input_new_entry(setting.key, "add name=value");
    show_tooltip(setting.help);
    std::erase_if(setting.value, [](const auto& each) {
        return show_removable_entry(fmt::format("{} = {}", each.first, each.second));
    });
    if (entry) bake::set_entry(setting.value, *entry);
}

// These settings have no widget here: the tree has its own editor, and the requirements belong to
// the game.
template <class T> void edit(bake::FileSetting<T>& /*setting*/) {}

} // namespace

bool edit_number(const char* label, double& value, double min, double max) {
    // Dragging by one pixel changes the value by a hundredth of its size. The minimum size lets a
    // value move away from 0.
    constexpr double min_drag_size = 0.5;
    constexpr int drag_divisor = 100;
    const double before = value;
    ImGui::DragScalar(label, ImGuiDataType_Double, &value,
                      static_cast<float>(std::max(std::abs(value), min_drag_size) / drag_divisor),
                      &min, &max, "%.15g");
    // Round a dragged value to four significant digits, or it would have a long tail of them.
    if (value != before && ImGui::IsMouseDown(ImGuiMouseButton_Left))
        value = maps::as_number(fmt::format("{:.4g}", value)).value_or(before);
    value = std::isnan(value) ? before : std::clamp(value, min, max);
    return value != before;
}

bool edit_word(const char* label, std::string& value, const std::vector<std::string>& words) {
    const std::string before = value;
    if (!ImGui::BeginCombo(label, value.c_str())) return false;
    for (const std::string& word : words) {
        if (selectable_text(word, word == before)) value = word;
    }
    ImGui::EndCombo();
    return value != before;
}

void show_settings(Viewer& viewer) {
    Project& project = viewer.project;
    std::vector<std::string> names;
    for (const bake::Settings& profile : project.settings_draft().profiles())
        names.push_back(profile.name);
    if (std::string name = project.settings().name;
        names.size() > 1 && edit_word("profile", name, names))
        project.show_profile(
            static_cast<std::size_t>(std::ranges::find(names, name) - names.begin()));

    bake::Settings settings = project.settings();
    // Until the user gives a radius, the default depends on the level. Show the radius that was
    // really baked, and put the stored value back afterwards so that this does not count as an
    // edit.
    const double stored_radius = settings.radius.value;
    if (!settings.radius.is_given && project.sandbox() != nullptr)
        settings.radius.value = project.sandbox()->profile().radius();
    for_each_setting(settings, [&](auto& setting) {
        ImGui::PushID(setting.key);
        try {
            edit(setting);
        } catch (const maps::InputError& error) {
            viewer.message = error.what();
        }
        ImGui::PopID();
    });
    if (!settings.radius.is_given) settings.radius.value = stored_radius;
    project.change_settings(settings);
    if (ImGui::Button("Save settings")) viewer.try_action([&] { project.save_settings(); });
    show_tooltip(project.settings_draft().file().string());
}

} // namespace taut::view
