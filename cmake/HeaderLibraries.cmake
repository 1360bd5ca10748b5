# Finds the libraries that the builder compiles in from their headers.

set(TAUT_HEADERS_DIR "" CACHE PATH "A folder that has boost/, fast_float/, fmt/, nlohmann/ and toml++/, to use in place of packages")

if(NOT TAUT_HEADERS_DIR)
    find_package(Boost 1.74 REQUIRED)
    find_package(FastFloat REQUIRED)
    find_package(fmt 9 REQUIRED)
    find_package(nlohmann_json REQUIRED)
    find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)
    return()
endif()

# A cross compiler must not see the rest of a folder such as /usr/include, which has the host's C library.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(library boost fast_float fmt nlohmann toml++)
    if(NOT IS_DIRECTORY ${TAUT_HEADERS_DIR}/${library})
        message(FATAL_ERROR "TAUT_HEADERS_DIR has no folder ${library}")
    endif()
    file(CREATE_LINK ${TAUT_HEADERS_DIR}/${library} ${headers}/${library} SYMBOLIC)
endforeach()
foreach(target Boost::headers FastFloat::fast_float fmt::fmt-header-only nlohmann_json::nlohmann_json)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${headers})
endforeach()
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY=1)
set(TOMLPLUSPLUS_INCLUDE_DIR ${headers})
