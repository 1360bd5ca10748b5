# The viewer's state and actions need no window, so the tests have them in any case.
add_library(taut_viewing STATIC EXCLUDE_FROM_ALL
    draw_lists.cpp
    marks_draft.cpp
    notices.cpp
    project.cpp
    rebaker.cpp
    sandbox.cpp
    settings_draft.cpp
    settings_text.cpp
    tree_edits.cpp
    viewer.cpp)
taut_unite_folders(taut_viewing)
target_link_libraries(taut_viewing PUBLIC taut_tools)
taut_enforce_layers(taut_viewing)

if(TAUT_VIEW)
    find_package(OpenGL REQUIRED)
    find_package(SDL2 REQUIRED)
    pkg_check_modules(ImGui REQUIRED IMPORTED_TARGET imgui)
    add_executable(taut-view
        window/canvas.cpp
        window/main.cpp
        window/settings_panel.cpp
        window/side_panel.cpp
        window/tree_editor.cpp
        window/window.cpp)
    taut_unite_folders(taut-view)
    target_link_libraries(taut-view PRIVATE taut_viewing PkgConfig::ImGui SDL2::SDL2 OpenGL::GL)
    taut_enforce_layers(taut-view)
endif()
