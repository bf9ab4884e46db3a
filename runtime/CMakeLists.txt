add_subdirectory(cache)
add_subdirectory(expression)
add_subdirectory(indices)
add_subdirectory(model)
add_subdirectory(spec)
add_subdirectory(driver)
add_subdirectory(support)
add_subdirectory(tune)

add_library(attngen SHARED
  c_api/c_api.cpp
  c_api/named_launch.cpp
  jit/cache_key.cpp
  jit/code_cache.cpp
  jit/compile.cpp
  jit/get_kernel.cpp
  jit/old_hosts.cpp
  jit/precompile.cpp
  jit/serialize.cpp
  launch/attention.cpp
  launch/cache_writes.cpp
  launch/check_contents.cpp
  launch/launch.cpp
  launch/named_inputs.cpp
  launch/plan.cpp launch/shared_prefix.cpp
  launch/tensors.cpp
  signature/signature.cpp
  signature/tensors.cpp)
target_compile_definitions(attngen PRIVATE ATTNGEN_VERSION="${PROJECT_VERSION}")
add_library(attngen::attngen ALIAS attngen)
# Until 1.0, each minor version may change the C++ ABI.
set_target_properties(attngen PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(attngen PUBLIC cxx_std_20)
target_include_directories(attngen PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(attngen PRIVATE attngen_cache attngen_codegen attngen_driver attngen_expression
                      attngen_indices attngen_model attngen_process attngen_spec attngen_support attngen_tune
                      attngen_text fmt::fmt-header-only)
# Cache keys hold the build ID. LLVM's weak references must not bind to the host's LLVM.
target_link_options(attngen PRIVATE -Wl,--no-undefined -Wl,--build-id=sha1
                    -Wl,-z,nodynamic-undefined-weak
                    -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
