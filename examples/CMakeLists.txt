# A project of its own, as yours would be:
#     cmake -S examples -B out && cmake --build out && ctest --test-dir out --verbose
cmake_minimum_required(VERSION 3.25)
project(TautExamples LANGUAGES C CXX)

set(TAUT_REPOSITORY "" CACHE STRING "A git URL to fetch Taut from, in place of an installed copy")
if(TAUT_REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(Taut GIT_REPOSITORY ${TAUT_REPOSITORY} GIT_TAG main)
    FetchContent_MakeAvailable(Taut)
else()
    find_package(Taut REQUIRED)
endif()

# With this among its sources, a program on Windows can open a path that has any letters.
if(MINGW)
    enable_language(RC)
    set(utf8_paths ${PROJECT_SOURCE_DIR}/windows/utf8.rc)
elseif(MSVC)
    set(utf8_paths ${PROJECT_SOURCE_DIR}/windows/utf8.manifest)
endif()

enable_testing()
taut_bake(levels LEVELS levels/hall.geojson MARKS levels/hall.marks.geojson OPTIONS --radius 0.5)
taut_bake(levels LEVELS levels/fort.geojson OPTIONS --radius 0.5)
add_subdirectory(c)

add_executable(game game/main.cpp ${utf8_paths})
target_link_libraries(game PRIVATE taut::runtime)
add_test(NAME game COMMAND game hall.taut)

add_executable(action action/main.cpp ${utf8_paths})
target_link_libraries(action PRIVATE taut::runtime)
add_test(NAME action COMMAND action fort.taut)

# A fetched Taut has the builder only with -DTAUT_BUILDER=ON.
if(TARGET taut::builder)
    find_package(Threads REQUIRED)
    foreach(name strategy streaming)
        add_executable(${name} ${name}/main.cpp)
        target_link_libraries(${name} PRIVATE taut::builder Threads::Threads)
        add_test(NAME ${name} COMMAND ${name})
    endforeach()
endif()

# A fetched Taut has the baker only with -DTAUT_BAKER=ON.
if(TARGET taut::bake)
    add_executable(procedural procedural/main.cpp)
    target_link_libraries(procedural PRIVATE taut::bake taut::runtime)
    add_test(NAME procedural COMMAND procedural)
endif()
