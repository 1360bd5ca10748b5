add_library(taut_compare STATIC
    compare.cpp
    compare_bakes.cpp
    compare_crowds.cpp
    crates.cpp
    crowds.cpp
    detour_crowd.cpp
    detour_peer.cpp
    marked.cpp
    queries.cpp
    stock_recast.cpp
    town.cpp)
taut_unite_folders(taut_compare)
target_link_libraries(taut_compare PUBLIC taut_stages PRIVATE recast::DetourCrowd recast::Detour recast::Recast)

add_executable(taut-bench main.cpp table.cpp)
target_link_libraries(taut-bench PRIVATE taut_compare taut_flags)

find_package(benchmark REQUIRED)
add_executable(taut-micro micro.cpp)
target_link_libraries(taut-micro PRIVATE taut_compare benchmark::benchmark)
