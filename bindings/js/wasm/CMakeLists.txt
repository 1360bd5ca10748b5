# The runtime and the builder as two WebAssembly modules, so that a game which only loads maps
# downloads no builder. They stand alone: the package has its own loader, and none of Emscripten's.

# Links a module that exports every function of a C header, and those of `source`.
function(taut_add_module name source header library)
    file(READ ${header} text)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    string(REGEX MATCHALL "taut_[a-z_]+\\(" functions "${text}")
    list(TRANSFORM functions REPLACE "(.*)\\(" "_\\1")
    list(JOIN functions "," functions)
    add_executable(${name}-wasm ${source})
    target_link_libraries(${name}-wasm PRIVATE ${library})
    target_link_options(${name}-wasm PRIVATE --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0
        -sALLOW_MEMORY_GROWTH -sABORTING_MALLOC=0 -sSTACK_SIZE=2MB -sWASM_BIGINT
        -sEXPORTED_FUNCTIONS=${functions},_malloc,_free)
    set_target_properties(${name}-wasm PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm)
endfunction()

taut_add_module(runtime callbacks.cpp ${PROJECT_SOURCE_DIR}/runtime/include/taut/taut.h taut::runtime)
taut_add_module(builder progress.cpp ${PROJECT_SOURCE_DIR}/bake/builder/include/taut/builder.h taut::builder)
target_include_directories(builder-wasm PRIVATE ${PROJECT_SOURCE_DIR})
add_custom_target(taut-wasm DEPENDS runtime-wasm builder-wasm)
