# Defines attngen::attngen. The library keeps all that it links private, so nothing else is sought.
include(${CMAKE_CURRENT_LIST_DIR}/attngen-targets.cmake)
