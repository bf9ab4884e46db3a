add_subdirectory(spec)
add_subdirectory(driver)
add_subdirectory(support)

add_library(attngen SHARED
  jit/arc4random.cpp
  jit/compile.cpp
  jit/get_kernel.cpp
  launch/launch.cpp
  launch/tensors.cpp)
target_compile_definitions(attngen PRIVATE ATTNGEN_VERSION="${PROJECT_VERSION}")
target_include_directories(attngen PUBLIC include)
target_link_libraries(attngen PRIVATE attngen_codegen attngen_driver attngen_spec attngen_support
                      fmt::fmt-header-only)
target_link_options(attngen PRIVATE -Wl,--no-undefined
                    -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
