# It needs only the runtime, so it can be built for any processor.
find_package(Threads REQUIRED)
add_executable(taut-hash hash.cpp)
target_link_libraries(taut-hash PRIVATE taut::runtime Threads::Threads)
