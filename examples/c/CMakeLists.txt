taut_bake(levels LEVELS ../levels/cellar.geojson)

add_executable(find-path main.c ${utf8_paths})
target_link_libraries(find-path PRIVATE taut::runtime)
add_test(NAME find-path COMMAND find-path cellar.taut)
