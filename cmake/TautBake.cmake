# taut_bake(<target> LEVELS <file>... [MARKS <file>...] [CONFIG <file>]
#           [OUTPUT_DIRECTORY <folder>] [OPTIONS <flag>...])
#
# Bakes each level into <folder>/<its name>.taut as part of building <target>, and again whenever a
# file that the bake read changes. The target is made, as part of `all`, if there is none yet. Call it
# again with the same target for levels that have other marks or settings.
#
# It runs TAUT_EXECUTABLE if that is set, or else Taut's own `taut::taut`, or else `taut` from the path.
function(taut_bake target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "CONFIG;OUTPUT_DIRECTORY" "LEVELS;MARKS;OPTIONS")
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_LEVELS)
        message(FATAL_ERROR "taut_bake takes LEVELS, and then any of MARKS, CONFIG, OUTPUT_DIRECTORY and OPTIONS")
    endif()
    if(NOT TAUT_EXECUTABLE AND TARGET taut::taut AND NOT CMAKE_CROSSCOMPILING)
        set(baker $<TARGET_FILE:taut::taut>)
    else()
        find_program(TAUT_EXECUTABLE taut DOC "The Taut baker")
        if(NOT TAUT_EXECUTABLE)
            message(FATAL_ERROR "taut_bake needs the baker: install it, or set TAUT_EXECUTABLE or TAUT_BAKER")
        endif()
        set(baker ${TAUT_EXECUTABLE})
    endif()

    set(flags ${arg_OPTIONS})
    set(inputs)
    foreach(kind MARKS CONFIG)
        string(TOLOWER ${kind} flag)
        foreach(file IN LISTS arg_${kind})
            cmake_path(ABSOLUTE_PATH file NORMALIZE)
            list(APPEND flags --${flag} "${file}")
            list(APPEND inputs "${file}")
        endforeach()
    endforeach()
    cmake_path(APPEND CMAKE_CURRENT_BINARY_DIR "${arg_OUTPUT_DIRECTORY}" OUTPUT_VARIABLE folder)
    if(NOT TARGET ${target})
        add_custom_target(${target} ALL)
    endif()
    # A command joins only a target of its own directory, and this may be called from any.
    string(MD5 part "${CMAKE_CURRENT_BINARY_DIR}")
    string(SUBSTRING "${part}" 0 8 part)
    set(part ${target}-${part})
    if(NOT TARGET ${part})
        add_custom_target(${part})
        add_dependencies(${target} ${part})
    endif()

    foreach(level IN LISTS arg_LEVELS)
        cmake_path(ABSOLUTE_PATH level NORMALIZE)
        cmake_path(GET level STEM LAST_ONLY name)
        cmake_path(APPEND folder "${name}.taut" OUTPUT_VARIABLE map)
        cmake_path(NORMAL_PATH map)
        # Depfiles stay out of the folder, which is often shipped as it is.
        string(MD5 key "${map}")
        set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/taut-${key}.d")
        add_custom_command(OUTPUT "${map}"
            COMMAND ${CMAKE_COMMAND} -E make_directory "${folder}"
            COMMAND ${baker} bake "${level}" -o "${map}" --depfile "${depfile}" --quiet ${flags}
            DEPENDS "${level}" ${inputs} ${baker}
            DEPFILE "${depfile}"
            COMMENT "Baking ${name}.taut"
            VERBATIM)
        target_sources(${part} PRIVATE "${map}")
    endforeach()
endfunction()
