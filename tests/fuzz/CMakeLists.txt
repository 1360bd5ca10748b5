# The tests use this too.
add_library(taut_exercise STATIC exercise.cpp random_game.cpp)
target_link_libraries(taut_exercise PUBLIC taut_runtime_internal)

if(TAUT_FUZZ)
    add_executable(taut-fuzz main.cpp)
    target_link_libraries(taut-fuzz PRIVATE taut_exercise taut_maps taut_pipeline)
    target_compile_definitions(taut-fuzz PRIVATE TAUT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_options(taut-fuzz PRIVATE -fsanitize=fuzzer)
endif()
