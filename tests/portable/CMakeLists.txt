# It needs only the runtime, so it can be built for any processor.
find_package(Threads REQUIRED)
add_executable(taut-hash hash.cpp ../fuzz/random_game.cpp)
target_include_directories(taut-hash PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(taut-hash PRIVATE taut::runtime Threads::Threads)
