# The tests use this too.
add_library(taut_exercise STATIC exercise.cpp)
target_include_directories(taut_exercise PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(taut_exercise PUBLIC taut_internals)

if(TAUT_FUZZ)
    # A few of the baker's files, since the whole of it would be slow to build for them.
    add_executable(taut-fuzz main.cpp ../bake/names.cpp ../bake/save.cpp ../bake/settings.cpp
        ../bake/tactics/toml.cpp ../bake/tactics/tree.cpp ../bake/tactics/vocabulary.cpp)
    target_link_libraries(taut-fuzz PRIVATE taut_exercise taut_maps)
    target_link_options(taut-fuzz PRIVATE -fsanitize=fuzzer)
endif()
