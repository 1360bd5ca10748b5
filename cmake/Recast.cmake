# Defines recast::Recast, recast::Detour and recast::DetourCrowd, from the first of these that is
# to be had: a CMake package, libraries laid out as Debian's are, or Recast's source.

set(TAUT_RECAST_SOURCE_DIR "" CACHE PATH
    "Recast's source, to build if it is not installed. If this is empty, a release is downloaded")

# Recast 1.6 installs this package, and so does vcpkg. GLOBAL lets the sibling folders link it too.
function(taut_find_recast_package)
    find_package(recastnavigation CONFIG QUIET GLOBAL)
    if(NOT recastnavigation_FOUND)
        return()
    endif()
    message(STATUS "Using Recast's package in ${recastnavigation_DIR}")
    foreach(part Recast Detour DetourCrowd)
        add_library(recast::${part} ALIAS RecastNavigation::${part})
    endforeach()
endfunction()

# Debian's Recast has no CMake or pkg-config files.
function(taut_find_recast_libraries)
    find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
    foreach(part Recast Detour DetourCrowd)
        find_library(${part}_LIBRARY ${part})
        if(NOT RECAST_INCLUDE_DIR OR NOT ${part}_LIBRARY)
            return()
        endif()
    endforeach()
    message(STATUS "Using Recast's libraries, with the headers in ${RECAST_INCLUDE_DIR}")
    foreach(part Recast Detour DetourCrowd)
        add_library(recast::${part} UNKNOWN IMPORTED GLOBAL)
        set_target_properties(recast::${part} PROPERTIES
            IMPORTED_LOCATION "${${part}_LIBRARY}"
            INTERFACE_INCLUDE_DIRECTORIES "${RECAST_INCLUDE_DIR}")
    endforeach()
endfunction()

# Sets `result` to the folder that holds Recast's source, downloading it if the user has named none.
function(taut_get_recast_source result)
    if(TAUT_RECAST_SOURCE_DIR)
        set(${result} "${TAUT_RECAST_SOURCE_DIR}" PARENT_SCOPE)
        return()
    endif()
    message(STATUS "Fetching Recast. To build offline, set TAUT_RECAST_SOURCE_DIR")
    include(FetchContent)
    # SOURCE_SUBDIR names a folder that does not exist, so that Recast's own CMake files are not run.
    FetchContent_Declare(taut_recast
        URL https://github.com/recastnavigation/recastnavigation/archive/refs/tags/v1.6.0.tar.gz
        URL_HASH SHA256=d48ca0121962fa0639502c0f56c4e3ae72f98e55d88727225444f500775c0074
        SOURCE_SUBDIR unused)
    FetchContent_MakeAvailable(taut_recast)
    set(${result} "${taut_recast_SOURCE_DIR}" PARENT_SCOPE)
endfunction()

# Recast's own CMake files would add its demo, its tests and its install rules to this project.
# Each library is only a folder of sources, so it is simpler to build them here.
function(taut_build_recast)
    taut_get_recast_source(root)
    message(STATUS "Building Recast from ${root}")
    foreach(part Recast Detour DetourCrowd)
        file(GLOB sources "${root}/${part}/Source/*.cpp")
        if(NOT sources)
            message(FATAL_ERROR "${root} is not Recast's source: it has no ${part}/Source/*.cpp")
        endif()
        add_library(recast_${part} STATIC EXCLUDE_FROM_ALL ${sources})
        add_library(recast::${part} ALIAS recast_${part})
        target_include_directories(recast_${part} SYSTEM PUBLIC "${root}/${part}/Include")
        # This is not Taut's code, so Taut's warnings, sanitizers and linter do not apply to it.
        set_target_properties(recast_${part} PROPERTIES
            COMPILE_OPTIONS ""
            COMPILE_WARNING_AS_ERROR OFF
            EXPORT_COMPILE_COMMANDS OFF)
    endforeach()
    target_link_libraries(recast_DetourCrowd PUBLIC recast_Detour)
endfunction()

taut_find_recast_package()
if(NOT TARGET recast::Recast)
    taut_find_recast_libraries()
endif()
if(NOT TARGET recast::Recast)
    taut_build_recast()
endif()
