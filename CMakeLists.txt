cmake_minimum_required(VERSION 3.25)

# pip chooses no compiler, and the system's default may be too old.
if(SKBUILD AND NOT DEFINED ENV{CXX})
  find_program(ATTNGEN_CLANG clang++-22)
  if(ATTNGEN_CLANG)
    set(ENV{CXX} ${ATTNGEN_CLANG})
  endif()
endif()
project(attngen VERSION 0.1.0 LANGUAGES C CXX) # LLVM's package files need C.

option(ATTNGEN_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ATTNGEN_BUILD_PYTHON "Build the Python package, which needs nanobind" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON) # bin/ and lib/ can be moved together.

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/runtime/include)

find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
include(cmake/llvm.cmake)

add_subdirectory(dialect)
add_subdirectory(codegen)
add_subdirectory(runtime)
add_subdirectory(tools)
if(ATTNGEN_BUILD_PYTHON)
  add_subdirectory(runtime/python)
endif()
if(NOT SKBUILD) # A wheel has a layout of its own.
  include(cmake/install.cmake)
endif()

if(ATTNGEN_BUILD_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
