# Builds only the Python binding, for the stable ABI, against a finished build of the library. A
# bundle then serves its host's Python without everything being compiled a second time.
cmake_minimum_required(VERSION 3.25)
project(attngen-binding CXX)

set(CMAKE_CXX_STANDARD 20)
set(root ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
include_directories(${root} ${root}/runtime/include)
find_package(fmt REQUIRED)

add_library(attngen SHARED IMPORTED)
set_target_properties(attngen PROPERTIES IMPORTED_LOCATION ${ATTNGEN_BUILD_DIR}/lib/libattngen.so)
add_subdirectory(${root}/runtime/driver driver)
set_target_properties(attngen_driver PROPERTIES POSITION_INDEPENDENT_CODE ON)
include(${root}/runtime/python/binding.cmake)
