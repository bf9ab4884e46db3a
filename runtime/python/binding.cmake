# Defines attngen-python. From Python 3.12 on it uses the stable ABI, and so serves later ones too.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module
             ${SKBUILD_SABI_COMPONENT})
if(NOT TARGET Python::SABIModule) # CMake finds it only from 3.26 on, and on Linux it links nothing.
  add_library(Python::SABIModule INTERFACE IMPORTED)
  set(Python_SOSABI abi3)
endif()
if(NOT nanobind_ROOT)
  execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
find_package(nanobind CONFIG REQUIRED)

set(sources call.cpp checks.cpp device_kernel.cpp module.cpp tensor.cpp)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
nanobind_add_module(attngen-python STABLE_ABI NB_SUPPRESS_WARNINGS NOMINSIZE ${sources})
target_link_libraries(attngen-python PRIVATE attngen attngen_driver fmt::fmt-header-only)
set_target_properties(attngen-python PROPERTIES OUTPUT_NAME _native)
