# These need only the runtime and the builder, so they can be built for any platform.
if(MINGW)
    enable_language(RC)
    set(utf8_paths ${PROJECT_SOURCE_DIR}/examples/windows/utf8.rc)
endif()

find_package(Threads REQUIRED)
add_executable(taut-hash hash.cpp ../fuzz/random_game.cpp ${utf8_paths})
target_include_directories(taut-hash PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(taut-hash PRIVATE taut::runtime Threads::Threads)

if(TARGET taut::builder)
    add_executable(taut-bake-parts bake.cpp ${utf8_paths})
    target_link_libraries(taut-bake-parts PRIVATE taut::builder)
endif()
