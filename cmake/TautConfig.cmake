include(${CMAKE_CURRENT_LIST_DIR}/TautTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/TautBake.cmake)
