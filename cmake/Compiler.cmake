# How all of Taut's own code is compiled. None of it reaches a project that uses Taut.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${TAUT_WERROR})
# Engines put static libraries into plug-ins, and the baker's go into a shared library.
if(NOT EMSCRIPTEN)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# MinGW's DLLs get the names that MSVC's would, which are the ones that C# looks for.
if(MINGW)
    set(CMAKE_SHARED_LIBRARY_PREFIX "")
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # A fused multiply-add rounds differently, and results must be the same on every processor.
    add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wconversion)
endif()
if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
    # Every browser has had these since 2023. Emscripten maps SSE2 onto WebAssembly's own SIMD.
    add_compile_options(-msimd128 -msse2 -mbulk-memory -mnontrapping-fptoint)
endif()
if(TAUT_SANITIZE OR TAUT_FUZZ)
    add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    # Preconditions are asserted here whatever the build type.
    add_compile_options(-UNDEBUG)
    add_compile_definitions(_GLIBCXX_ASSERTIONS TAUT_SANITIZE)
    add_link_options(-fsanitize=address,undefined)
endif()
if(TAUT_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# With TAUT_UNITY, each folder of a target is one file, which is several times as quick to
# build and to lint. So the files of a folder must not give two private things one name.
# With WITH_SUBFOLDERS, each top folder and all that is under it is one file.
function(taut_unite_folders target)
    cmake_parse_arguments(unite WITH_SUBFOLDERS "" "" ${ARGN})
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        if(unite_WITH_SUBFOLDERS)
            string(REGEX REPLACE "/.*" "" folder "${folder}")
        endif()
        string(MAKE_C_IDENTIFIER "in_${folder}" group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${TAUT_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()
