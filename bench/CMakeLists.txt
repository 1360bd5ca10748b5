add_library(taut_compare STATIC
    baseline.cpp
    binding_case.cpp
    compare_bakes.cpp
    compare_crowds.cpp
    compare_queries.cpp
    compare_rebuilds.cpp
    crowds.cpp
    detour_crowd.cpp
    detour_peer.cpp
    features.cpp
    html_report.cpp
    level_set.cpp
    open_levels.cpp
    plot.cpp
    queries.cpp
    random_marks.cpp
    run.cpp
    stock_recast.cpp
    table.cpp
    town.cpp)
taut_unite_folders(taut_compare)
foreach(recipe small corners sprawl)
    set(file ${PROJECT_SOURCE_DIR}/maps/recipes/${recipe}.toml)
    file(READ ${file} ${recipe})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
file(READ game_set.toml game_set)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS game_set.toml)
configure_file(recipes.hpp.in made/bench/recipes.hpp @ONLY)
target_include_directories(taut_compare SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/made)
target_link_libraries(taut_compare PUBLIC taut_tools PRIVATE recast::DetourCrowd recast::Detour recast::Recast)

add_executable(taut-bench main.cpp)
target_link_libraries(taut-bench PRIVATE taut_compare)

find_package(benchmark REQUIRED)
add_executable(taut-micro crowd_timing.cpp micro.cpp siege.cpp)
target_link_libraries(taut-micro PRIVATE taut_compare benchmark::benchmark)
